"""Looks for cases that catch the planted bugs which an assignment's checks let pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..marking.worker import Worker
from ..sandbox.program import Program
from .cases.case import Case
from .cases.existing import fewest_covering, more_cases_for
from .mutants import Mutant


@dataclass(frozen=True)
class Offer:
    """Holds a case for a check's `on=`, and the bugs that the check would then catch."""

    check: str
    case: str
    bugs: list[Mutant]


def offers_for(
    bugs: Sequence[Mutant], worker: Worker, file: str, with_bug: Callable[[Mutant], Program]
) -> tuple[list[Offer], list[Mutant]]:
    """Returns few cases that catch bugs, and the bugs that were run and that no case catches."""
    caught: dict[tuple[str, str], set[int]] = {}  # by the check and the case
    reached: set[int] = set()
    for more in more_cases_for(worker, file, bugs):
        comparer, shown = more.comparer, more.found.bugs
        usable = more.usable(dict.fromkeys(case for own in shown.values() for case in own))
        offered: list[Case] = []
        for number, cases in shown.items():
            reached.add(number)
            with comparer.session(with_bug(bugs[number])) as session:
                # The explorer sees any change of a screen, and `agree` only one that counts.
                for case in [*offered, *filter(usable.__contains__, cases)] if cases else ():
                    if not comparer.passes(more.with_cases([case]), session):
                        offered += [] if case in offered else [case]
                        caught.setdefault((more.check.id, case.expression), set()).add(number)
                        break
    keys = list(caught)
    offers = [
        Offer(*keys[at], [bugs[number] for number in sorted(numbers)])
        for at, numbers in fewest_covering(dict(enumerate(caught.values()))).items()
    ]
    return offers, [bugs[number] for number in sorted(reached.difference(*caught.values()))]
