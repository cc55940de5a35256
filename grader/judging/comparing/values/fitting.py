"""Rates how well what a student shows at one place fits a value of the solution's."""

import itertools
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import IntEnum

from ..screens.lines import Kind, Token, tokens_in, values_of
from ..screens.moments import Moment
from ..screens.numbers import decimals
from ..screens.units import is_percentage
from ..screens.words import singular_of
from .appearance import has_the_form, run_together
from .value import Value

_DIGITS_BEYOND_CHANCE = 4


class Fit(IntEnum):
    """Says how well a value fits. Smaller is better."""

    SAME = 0
    FEWER_DECIMALS = 1
    OTHER_ORDER = 2
    OTHER_FORM = 3
    WRONG = 4


def shown_places(tokens: Sequence[Token]) -> int:
    return max((decimals(t.value) for t in tokens if isinstance(t.value, Decimal)), default=0)


def fit_at(value: Value, moment: Moment, got: Sequence[Token], places: int) -> Fit:
    """Returns how well `got` fits at one moment. `places` are the most decimals it ever has."""
    due = value.due[moment]
    is_in_pieces = run_together(got) == run_together(due)
    if not value.is_list and len(set(values_of(got))) == 1 and not is_in_pieces:
        got = got[:1]  # such as the largest, shown twice for a tie
    fit = items_fit(value, got, due, places)
    if fit is not Fit.WRONG:
        is_other_form = fit is Fit.SAME and not has_the_form(value, moment, got)
        return Fit.OTHER_FORM if is_other_form else fit
    if Kind.BAR not in value.kinds and is_in_pieces:
        is_spelled_out = any(all(len(t.text) == 1 for t in own) for own in (got, due))
        if Kind.WORD in value.kinds and (is_spelled_out or value.items):
            is_taken_apart = len(got) > len(due) > 1 and not value.items  # Its words are lost.
            return Fit.OTHER_FORM if is_taken_apart else Fit.SAME
        if len(got) > len(due) or Kind.WORD not in value.kinds:  # Words run together are wrong.
            return Fit.OTHER_FORM
    for mine, right, best in _other_readings(value, moment, got):
        if (fit := items_fit(value, mine, right, places)) < Fit.WRONG:
            return max(fit, best) if best is not Fit.OTHER_ORDER or fit < best else Fit.WRONG
    return Fit.WRONG


def items_fit(value: Value, got: Sequence[Token], due: Sequence[Token], places: int) -> Fit:
    """Returns the worst fit among the items, which are compared in order."""
    worst = Fit.SAME if len(got) == len(due) else Fit.WRONG
    for mine, right in zip(got, due, strict=False):
        if worst is Fit.WRONG:
            break
        worst = max(worst, _token_fit(value, mine, right, places))
    return worst


def is_near(token: Token, due: Token) -> bool:
    """Returns whether the token equals `due`, perhaps with more decimals or fewer."""
    if isinstance(token.value, str) or isinstance(due.value, str) or token.value == due.value:
        return token.value == due.value
    places = min(decimals(token.value), decimals(due.value))
    return places > 0 and abs(token.value - due.value) <= Decimal(6).scaleb(-places - 1)


def _token_fit(value: Value, got: Token, due: Token, places: int) -> Fit:
    """Returns how well one number or word fits, allowing for rounding and for percentages."""
    precision, mine, right = value.precision, got.value, due.value
    if got.kind is due.kind and precision.agree(mine, right):
        return Fit.OTHER_FORM if due.is_padded and got.text != due.text else Fit.SAME
    if not got.kind is due.kind is Kind.NUMBER:
        is_singular = due.is_item and singular_of(str(mine)) == singular_of(str(right))
        return Fit.SAME if is_singular else Fit.WRONG
    mine, right = Decimal(mine), Decimal(right)
    if len(mine.as_tuple().digits) >= _DIGITS_BEYOND_CHANCE:  # It may be rounded to so many digits.
        places = min(places, decimals(mine))
    if precision.is_rounded_from(mine, right, places):
        return Fit.FEWER_DECIMALS
    if is_percentage(got) != is_percentage(due):
        scaled = mine.scaleb(-2 if is_percentage(got) else 2)
        if precision.could_be(scaled, right):
            return Fit.OTHER_FORM
    return Fit.OTHER_FORM if precision.could_be(mine, right) else Fit.WRONG


def _other_readings(
    value: Value, moment: Moment, got: Sequence[Token]
) -> Iterator[tuple[Sequence[Token], Sequence[Token], Fit]]:
    """Yields other ways to set two lists side by side, each with the best fit that it allows."""
    if not value.is_list:
        return
    due = value.due[moment]
    if value.kinds == {Kind.NUMBER} and not value.slot.is_picked:
        # The solution may print the first or the last items outside its loop.
        before, after = _numbers_around(due, tokens_in(value.screens[moment]))
        for start, end in itertools.product(range(len(before) + 1), ([], after)):
            yield got, [*before[start:], *due, *end], Fit.SAME
        if _has_a_starting_row(value, moment, got) or (
            len(value.columns) > 1 and moment.was_typed(got[0])
        ):
            yield from ((got[1:], [*due, *end], Fit.OTHER_FORM) for end in ([], after))
        if _has_a_starting_row(value, moment, due):
            yield got, due[1:], Fit.OTHER_FORM
    if len(value.columns) > 1 and len(got) != len(due):
        # One of the two may leave out a row with 0, or say "once" or "a stone" for 1.
        yield _without_rows_of(0, got), due, Fit.OTHER_FORM
        yield got, _without_rows_of(0, due), Fit.OTHER_FORM
        yield got, [token for token in due if token.value != 1], Fit.OTHER_FORM
        site = due[0].line.tokens[0].site
        if len(got) == sum(line.tokens[0].site == site for line in value.screens[moment]):
            yield _without_rows_of(1, got), due, Fit.OTHER_FORM
    if len(got) == len(due) and not value.goes_step_by_step:
        mine, right = (sorted(own, key=lambda t: (t.kind.value, t.value)) for own in (got, due))
        yield mine, right, Fit.OTHER_ORDER


def _numbers_around(items: Sequence[Token], step: list[Token]) -> tuple[list[Token], list[Token]]:
    """Returns the bare numbers that stand just before a list, and just after it."""

    def is_bare(token: Token) -> bool:
        is_near = token.line in (items[0].line, items[-1].line) or len(token.line.tokens) == 1
        return token.kind is Kind.NUMBER and is_near

    before = itertools.takewhile(is_bare, step[: step.index(items[0])][:-3:-1])
    return [*before][::-1], [*filter(is_bare, step[step.index(items[-1]) + 1 :][:1])]


def _has_a_starting_row(value: Value, moment: Moment, items: Sequence[Token]) -> bool:
    """Returns whether the first item is a table's row 0, or the typed starting point."""
    if any(column.slot.is_counter for column in value.columns if column is not value):
        return 0 in values_of(items[0].line.tokens[:20])
    return moment.was_typed(items[0]) and items[0].value != items[-1].value


def _without_rows_of(number: int, column: Sequence[Token]) -> list[Token]:
    """Returns a table's column without the rows that have this number."""

    def is_kept(token: Token) -> bool:
        cells = [one for one in token.line.tokens[:20] if one.is_value]
        is_chart = cells and cells[-1].kind is Kind.BAR  # Its other numbers only name the bars.
        return number not in values_of(cells[-1:] if is_chart else cells)

    return list(filter(is_kept, column))
