"""Takes the points from a check unless the checks that it needs have passed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ..judging.vocabulary.check import Check
from ..results import CheckResult, Status


def with_needs(own: Iterable[CheckResult], checks: Mapping[str, Check]) -> list[CheckResult]:
    """Applies `needs` to results, which list each check after those that it needs."""
    results: dict[str, CheckResult] = {}
    for result in own:
        needs = checks[result.id].needs if result.id in checks else ()
        unmet = [other for other in needs if results[other].status != Status.PASSED]
        results[result.id] = _failed_for_unmet_needs(result, unmet) if unmet else result
    return list(results.values())


def _failed_for_unmet_needs(result: CheckResult, unmet: list[str]) -> CheckResult:
    passes_alone = result.status == Status.PASSED
    status = Status.FAILED if passes_alone else result.status
    return replace(result, status=status, unmet=tuple(unmet), passes_alone=passes_alone)
