"""Makes one input larger where that keeps a program's results above zero, as a payment must be."""

from ..values.numbers import Number
from .case_pool import CasePool, TriedCase

_FACTORS = (10, 100, 1000)
_CASES_TRIED = 8


def scale_up_if_below_zero(pool: CasePool) -> None:
    """Widens the first number that, ten times as large or more, ends most negative results."""
    cases = [case for case in pool.cases.values() if case.is_typical][:_CASES_TRIED]
    numbers = [one for one in pool.sources if isinstance(one, Number) and not one.is_menu]
    if pool.maker.kind == "calls" or not numbers[1:] or 2 * _count_below_zero(cases) <= len(cases):
        return
    for factor in _FACTORS:
        for number in (one for one in numbers if one.could_give(one.high * factor)):
            scaled = [_with_scaled(pool, case, number, factor) for case in cases]
            usable = [case for case in scaled if case and pool.is_usable(case)]
            if len(usable) - _count_below_zero(usable) > len(cases) * 2 / 3:
                number.low, number.high = number.low * factor, number.high * factor
                return


def _count_below_zero(cases: list[TriedCase]) -> int:
    return sum(case.goes_below_zero for case in cases)


def _with_scaled(pool: CasePool, case: TriedCase, number: Number, factor: int) -> TriedCase | None:
    larger = [number.rounded(value * factor) for value in case.values.get(number, [])]
    return pool.try_new_case(case.values | {number: larger})
