"""Finds cases in which the two sides of a comparison are equal or just beside each other."""

import math
from typing import Any

from ..values.numbers import Number, is_number
from .case_pool import CasePool, TriedCase

Limit = tuple[int, Any]  # the number of a comparison's site, and its constant if it has one
_MOST_LIMITS = 60


def add_cases_at_limits(pool: CasePool) -> None:
    """Takes the cases nearest to each limit, and moves their numbers until they meet it."""
    distances: dict[Limit, list[tuple[float, TriedCase]]] = {}
    for case in pool.cases.values():
        for limit, gap in _gaps_to_limits(pool, case).items():
            distances.setdefault(limit, []).append((abs(gap) + case.cost / 1000, case))
    for limit, cases in list(distances.items())[:_MOST_LIMITS]:
        cases.sort(key=lambda pair: pair[0])
        for number, (_, case) in enumerate(cases[:8]):
            if number and _is_met(pool, limit):
                break
            sources = [one for one in case.values if isinstance(one, Number) and not one.is_menu]
            places = [(one, at) for one in sources for at in range(min(len(case.values[one]), 3))]
            for source, at in places[:6]:
                _move_to_limit(pool, case, source, at, limit)


def _is_met(pool: CasePool, limit: Limit) -> bool:
    """Returns whether some case has made the two sides of this comparison equal."""
    site = pool.solution.sites[limit[0]]
    goal = ("limit", *limit, 0) if site.is_ordering else ("branch", limit[0], site.operator == "Eq")
    return goal in pool.goals_reached


def _gaps_to_limits(pool: CasePool, case: TriedCase) -> dict[Limit, float]:
    """Returns for each limit the smallest difference between its two sides in this case."""
    gaps: dict[Limit, float] = {}
    for number, left, right in case.trace.comparisons:
        are_numbers = is_number(left) and is_number(right) and abs(left) + abs(right) < 1e15
        if are_numbers and pool.solution.sites[number].is_rule:
            limit = number, right if pool.log.is_constant(number, 1) else None
            gaps[limit] = min(gaps.get(limit, math.inf), left - right, key=abs)
    return gaps


def _move_to_limit(pool: CasePool, start: TriedCase, source: Number, at: int, limit: Limit) -> None:
    """Changes one number of a case by the secant method, until the limit's two sides are equal.

    The number is the source's value at position `at`. Every usable case on the way is kept.
    """

    def gap_with(value: float) -> float | None:
        if not source.could_give(value):
            return None
        values = start.values[source]
        case = pool.try_new_case(start.values | {source: [*values[:at], value, *values[at + 1 :]]})
        pool.keep_if_usable(case)
        return _gaps_to_limits(pool, case).get(limit) if case else None

    # Whole numbers read best, unless all values are small or the limit itself has decimals.
    digits = source.decimals if source.high < 3 or (limit[1] or 0) % 1 else 0
    step = 10**-digits
    old, old_gap = start.values[source][at], _gaps_to_limits(pool, start)[limit]
    above = source.rounded(old + step)
    new = above if source.could_give(above) else source.rounded(old - step)
    for _ in range(6):
        if (gap := gap_with(new)) is None:
            return
        # Where rounding hides a small step, a longer one may show the slope.
        move = 8 * (new - old) if gap == old_gap else -gap * (new - old) / (gap - old_gap)
        root = source.rounded(round(new + (move if gap else 0), digits))
        if root == new:
            break
        old, old_gap, new = new, gap, root
    for beside in (new - step, new + step):
        gap_with(source.rounded(beside))
