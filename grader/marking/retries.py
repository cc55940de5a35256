"""Makes one mistake cost once, by finding the checks that failed only through a wrong helper."""

from collections.abc import Callable, Mapping

from .attempt import Attempt

Retry = Callable[[str, frozenset[str]], Attempt]


def settle(
    first: Mapping[str, Attempt], functions_called: Mapping[str, frozenset[str]], retry: Retry
) -> dict[str, Attempt]:
    """Returns the attempt that counts for each check.

    `functions_called` lists the functions that each check calls. A check that calls just one is
    that function's own check. `retry` runs a check again with stand-ins for the functions given.
    """
    failed = [check for check, tried in first.items() if tried.failure]

    def helpers(lost: list[str], check: str) -> frozenset[str]:
        owned = (
            functions_called[other]
            for other in lost
            if _can_stand_in(first[other], functions_called[other])
        )
        return frozenset().union(*owned) - functions_called[check]

    def again(check: str, lost: list[str]) -> Attempt:
        failure, stand_ins = first[check].failure, helpers(lost, check)
        if not stand_ins or (failure and failure.final):
            return first[check]
        second = retry(check, stand_ins)
        return second if _tells_more(second, first[check]) else first[check]

    # With every doubtful helper replaced, what still fails is wrong in itself.
    retried = {check: again(check, failed) for check in failed}
    lost = [check for check in failed if not retried[check].passed]
    needs = {check: retried[check].evidence.stand_ins_used for check in failed}

    def with_lost_helpers(check: str) -> Attempt:
        if check in lost or needs[check] <= helpers(lost, check):
            return retried[check]
        return again(check, lost)

    final = dict(first) | {check: with_lost_helpers(check) for check in failed}

    # The checks that are left pass only with stand-ins for helpers that are not lost either.
    left = [check for check in failed if check not in lost and not final[check].passed]
    depends_on = {c: [other for other in left if helpers([other], c) & needs[c]] for c in left}
    circles = [check for check in left if _in_circle(check, depends_on)]
    if circles:
        final |= {check: again(check, lost + circles) for check in left if check not in circles}
    return final


def _can_stand_in(tried: Attempt, functions_called: frozenset[str]) -> bool:
    # Lending dice to a program that draws none would pass one that has rolled nothing.
    return len(functions_called) == 1 and not (tried.failure and tried.failure.mistake == "no_draw")


def _tells_more(second: Attempt, first: Attempt) -> bool:
    """Returns whether a retry used a stand-in, and passed, earned more or failed more clearly."""
    if not second.evidence.stand_ins_used:
        return False
    if second.failure is None or first.failure is None:
        return True
    if second.cases_right != first.cases_right:
        return second.cases_right > first.cases_right
    return bool(second.failure.behaviour) or second.failure.status != first.failure.status


def _in_circle(start: str, depends_on: Mapping[str, list[str]]) -> bool:
    """Returns whether a check depends on itself, so that there is no other helper to blame."""
    seen: set[str] = set()
    pending = list(depends_on[start])
    while pending:
        check = pending.pop()
        if check not in seen:
            seen.add(check)
            pending += depends_on[check]
    return start in seen
