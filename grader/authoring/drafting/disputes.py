"""Tries a check on the class, and looks at the cases that many miss who otherwise agree."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ...sandbox.program import Program
from ..cases.case import Case
from ..cases.comparer import Comparer
from .draft import Draft

# Of those who agree on the rest. In real classes, a common bug is rarely more frequent than this.
_MANY = 1 / 3
_FEWEST = 2


@dataclass(frozen=True)
class Dispute:
    """Says how many of the students who agree on most cases differ on one."""

    check: str
    case: Case
    differing: int
    students: int
    stays: bool  # The solution has a branch for it.


def wrong_cases(
    draft: Draft, comparer: Comparer, programs: Iterable[Program]
) -> list[set[Case] | None]:
    """Returns the cases that each program gets wrong, or None if it lacks the function or class."""
    cases, found = [*draft.public, *draft.hidden], list[set[Case] | None]()
    agreement = draft.agreement(cases)
    for program in programs:
        with comparer.session(program) as session:
            wrong = comparer.wrong_cases(agreement, session)
        found.append(None if wrong is None else {cases[number] for number in wrong})
    return found


def mostly_agreeing(draft: Draft, wrong: Sequence[set[Case]]) -> list[set[Case]]:
    """Keeps the wrong cases of those students who have at least half of the cases right."""
    return [own for own in wrong if len(own) * 2 <= len(draft.public) + len(draft.hidden)]


def settle_disputes(draft: Draft, comparer: Comparer, near: Sequence[set[Case]]) -> list[Dispute]:
    """Sets aside each disputed case for which the solution has no branch."""
    found = list(disputes_among(draft.id, [*draft.public, *draft.hidden], near))
    aside = {d.case: f"{d.differing} of {d.students} students differ" for d in found if not d.stays}
    public = [case for case in draft.public if case not in aside]
    if not public or comparer.objection(draft.agreement(public)):
        return [replace(dispute, stays=True) for dispute in found]
    draft.public, draft.set_aside = public, draft.set_aside | aside
    draft.keep_hidden([case for case in draft.hidden if case not in aside], comparer)
    return found


def disputes_among(
    check: str, cases: Sequence[Case], near: Sequence[set[Case]]
) -> Iterator[Dispute]:
    """Yields each case that many students miss. `near` has each student's wrong cases."""
    counts = Counter(case for own in near for case in own)
    disputed = [
        case for case in cases if counts[case] >= _FEWEST and counts[case] > _MANY * len(near)
    ]
    agreed = {branch for case in cases if case not in disputed for branch in case.branches}
    for case in disputed:
        yield Dispute(check, case, counts[case], len(near), not case.branches <= agreed)
