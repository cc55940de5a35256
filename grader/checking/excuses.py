"""One mistake costs once: decides which checks failed only through another lost function."""

from collections.abc import Callable, Mapping

from .attempt import Attempt

Retry = Callable[[str, frozenset[str]], Attempt]


def settle(
    first: Mapping[str, Attempt], subjects: Mapping[str, frozenset[str]], retry: Retry
) -> dict[str, Attempt]:
    """The attempt that counts for each check.

    `subjects` gives the functions that each check calls. A check that calls just one is that
    function's own check. `retry` runs a check again with stand-ins for the functions given.
    """
    failed = [check for check, tried in first.items() if tried.failure]

    def helpers(lost: list[str], check: str) -> frozenset[str]:
        owned = (subjects[other] for other in lost if _can_stand_in(first[other], subjects[other]))
        return frozenset().union(*owned) - subjects[check]

    def again(check: str, lost: list[str]) -> Attempt:
        failure, stand_ins = first[check].failure, helpers(lost, check)
        if not stand_ins or (failure and failure.final):
            return first[check]
        second = retry(check, stand_ins)
        return second if _tells_more(second, first[check]) else first[check]

    # With every doubtful helper replaced, what still fails is wrong in itself.
    hopeful = {check: again(check, failed) for check in failed}
    needs = {check: hopeful[check].evidence.stand_ins_used for check in failed}
    leans_on = {
        check: [other for other in failed if helpers([other], check) & needs[check]]
        for check in failed
        if hopeful[check].passed
    }
    lost = [check for check in failed if check not in leans_on or _in_circle(check, leans_on)]

    final = dict(first)
    for check in failed:
        if check in lost:
            final[check] = first[check] if hopeful[check].passed else hopeful[check]
        elif needs[check] <= helpers(lost, check):
            final[check] = hopeful[check]
        else:  # it leaned on a helper that keeps its points, and so must do with the real one
            final[check] = again(check, lost)
    return final


def _can_stand_in(tried: Attempt, subjects: frozenset[str]) -> bool:
    # Lending dice to a program that draws none would pass one that has rolled nothing.
    return len(subjects) == 1 and not (tried.failure and tried.failure.mistake == "no_draw")


def _tells_more(second: Attempt, first: Attempt) -> bool:
    if not second.evidence.stand_ins_used:
        return False
    if second.failure is None or first.failure is None:
        return True
    return bool(second.failure.behaviour) or second.failure.status != first.failure.status


def _in_circle(start: str, leans_on: Mapping[str, list[str]]) -> bool:
    """Functions that pass only thanks to one another have no lost helper to blame."""
    seen: set[str] = set()
    pending = list(leans_on[start])
    while pending:
        check = pending.pop()
        if check not in seen:
            seen.add(check)
            pending += leans_on.get(check, [])
    return start in seen
