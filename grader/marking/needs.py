"""A check earns nothing unless those that it needs have passed."""

from collections.abc import Mapping
from dataclasses import replace

from ..results import CheckResult, Status
from ..text import listed
from ..vocabulary.check import Check


def with_needs(own: Mapping[str, CheckResult], checks: Mapping[str, Check]) -> list[CheckResult]:
    """`own` has each check's result by itself. A check comes after those that it needs."""
    results: dict[str, CheckResult] = {}
    for name, result in own.items():
        unmet = [other for other in checks[name].needs if results[other].status != Status.PASSED]
        results[name] = _unearned(result, tuple(unmet)) if unmet else result
    return list(results.values())


def _unearned(result: CheckResult, unmet: tuple[str, ...]) -> CheckResult:
    rule = f"This check earns nothing until {listed(unmet)} {'pass' if unmet[1:] else 'passes'}."
    result = replace(result, unmet=unmet)
    if result.status == Status.PASSED:
        message = f"{rule} Otherwise it would have passed."
        return replace(result, status=Status.FAILED, message=message)
    return replace(result, message=f"{rule} It would not have passed anyway:\n{result.message}")
