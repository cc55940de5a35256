"""Rates how well what a student shows at one place fits a value of the solution's."""

import re
from collections.abc import Sequence
from decimal import Decimal
from enum import IntEnum

from ..screens.lines import Kind, Token
from ..screens.moments import Moment
from ..screens.numbers import decimals
from .due import Value, as_typed, spelling


class Fit(IntEnum):
    """Says how well a value fits. Smaller is better."""

    SAME = 0
    FEWER_DECIMALS = 1
    OTHER_ORDER = 2
    OTHER_FORM = 3
    WRONG = 4


def fit_at(value: Value, moment: Moment, got: Sequence[Token], places: int) -> Fit:
    """Returns how well `got` fits at one moment. `places` are the most decimals it ever has."""
    due = value.due[moment]
    if len(due) == 1 and len({token.value for token in got}) == 1 and not value.is_list:
        got = got[:1]  # such as the largest, shown twice for a tie
    fit = items_fit(value, got, due, places)
    if fit is Fit.SAME and not _has_the_form(value, moment, got):
        return Fit.OTHER_FORM
    if fit is not Fit.WRONG:
        return fit
    if _letters(got) == _letters(due) and (value.has_items or not _lacks_spaces(got, due)):
        is_spelled_out = any(all(len(t.text) == 1 for t in own) for own in (got, due))
        is_spelled_out |= value.has_items
        return Fit.SAME if is_spelled_out and Kind.WORD in value.kinds else Fit.OTHER_FORM
    if value.is_list and _differs_in_empty_rows(value, moment, got, places):
        return Fit.OTHER_FORM
    if value.is_list and value.kinds == {Kind.NUMBER} and not value.is_picked:
        fit = _fit_with_other_ends(value, moment, got, places)
    if fit is Fit.WRONG and len(got) == len(due) > 1 and not value.goes_step_by_step:
        in_order = [sorted(own, key=lambda t: (t.kind.value, t.value)) for own in (got, due)]
        if items_fit(value, in_order[0], in_order[1], places) <= Fit.FEWER_DECIMALS:
            return Fit.OTHER_ORDER
    return fit


def items_fit(value: Value, got: Sequence[Token], due: Sequence[Token], places: int) -> Fit:
    worst = Fit.SAME if len(got) == len(due) else Fit.WRONG
    for mine, right in zip(got, due, strict=False):
        if worst is Fit.WRONG:
            break
        worst = max(worst, _token_fit(value, mine, right, places))
    return worst


def _token_fit(value: Value, got: Token, due: Token, places: int) -> Fit:
    precision, mine, right = value.precision, got.value, due.value
    if got.kind is not due.kind:
        return Fit.WRONG
    if precision.agree(mine, right):
        lacks_zeros = re.match("0[0-9]", due.text) and got.text != due.text
        return Fit.OTHER_FORM if lacks_zeros else Fit.SAME
    if isinstance(mine, str) or isinstance(right, str) or due.kind is Kind.BAR:
        return Fit.WRONG
    if precision.is_rounded_from(mine, right, places):
        return Fit.FEWER_DECIMALS
    may_be_dash = got.has_fixed_dash or due.has_fixed_dash
    is_unrounded = precision.places == 0 and decimals(mine) and abs(mine - right) <= Decimal("0.5")
    if is_unrounded or (may_be_dash and precision.agree(-mine, right)):
        return Fit.OTHER_FORM
    if _is_percentage(got) != _is_percentage(due):
        scaled = mine.scaleb(-2 if _is_percentage(got) else 2)
        if precision.agree(scaled, right) or precision.is_rounded_from(
            scaled, right, decimals(scaled)
        ):
            return Fit.OTHER_FORM
    return Fit.WRONG


def _differs_in_empty_rows(value: Value, moment: Moment, got: Sequence[Token], places: int) -> bool:
    """Returns whether only one of two tables has the rows in which a value is 0."""

    def filled(column: Sequence[Token]) -> list[Token]:
        return [t for t in column if all(cell.value != 0 for cell in _cells_of(t))]

    due = value.due[moment]
    if len(value.columns) < 2 or len(got) == len(due):
        return False
    mine, right = (filled(got), due) if len(got) > len(due) else (got, filled(due))
    return items_fit(value, mine, right, places) < Fit.WRONG


def _cells_of(token: Token) -> list[Token]:
    """Returns the values of the token's row, without a number that only names a bar of a chart."""
    cells = [one for one in token.line.tokens[:20] if one.is_value]
    return cells[-1:] if cells and cells[-1].kind is Kind.BAR else cells


def _lacks_spaces(got: Sequence[Token], due: Sequence[Token]) -> bool:
    """Returns whether the student runs whole words of the solution's together."""
    return len(got) < len(due) and any(len(t.text) > 1 and t.kind is Kind.WORD for t in due)


def _is_percentage(token: Token) -> bool:
    return any(token.text + sign in token.line.text[:500] for sign in ("%", " %", " percent"))


def _letters(tokens: Sequence[Token]) -> str:
    if any(token.kind is Kind.BAR for token in tokens):
        return str([(token.kind, token.value) for token in tokens])
    return "".join(token.value if isinstance(token.value, str) else token.text for token in tokens)


def _has_the_form(value: Value, moment: Moment, got: Sequence[Token]) -> bool:
    """Returns whether capitals, signs and spaces agree, where they are what is worked out."""
    due = value.due[moment]
    if value.kinds == {Kind.BAR}:
        return _gaps(got) == _gaps(due)
    typed = ("".join(map(str, answer)) for answer in moment.typed[-1:])
    is_respelled = value.slot.is_echo or (value.kinds == {Kind.WORD} and _letters(due) in typed)
    if is_respelled and not value.has_items and not as_typed(due, moment):
        return spelling(got) == spelling(due)
    return _blanks(got) == _blanks(due) or not _blanks(due)


def _gaps(bars: Sequence[Token]) -> list[int]:
    """Returns each bar's indentation as a rank, so that the width of a mark does not matter."""
    gaps = [
        len(bar.gap) if not bar.gap.strip() and bar.line.tokens[0].kind is Kind.BAR else 0
        for bar in bars
    ]
    ranks = {gap: rank for rank, gap in enumerate(sorted(set(gaps)))}
    return [ranks[gap] for gap in gaps]


def _blanks(tokens: Sequence[Token]) -> list[int]:
    """Returns how many blanks precede each run of letters in a mask such as "_ _ a _ e"."""
    if any(token.kind is not Kind.WORD for token in tokens):
        return []
    counts = [len(re.findall("[_?-]", token.gap.rpartition(":")[2])) for token in tokens]
    return [count for count in counts if count]


def _fit_with_other_ends(value: Value, moment: Moment, got: Sequence[Token], places: int) -> Fit:
    """Rates a list that has an item more or fewer at an end than the solution's.

    That item may be one that the solution prints outside its loop, the typed starting point, or a
    table's row 0.
    """
    due = value.due[moment]
    before, after = value.neighbours[moment]
    ends = [[*due, *after[:end]] for end in range(len(after) + 1)]
    longer = [[*before[start:], *rest] for start in range(len(before) + 1) for rest in ends]
    if (fit := min(items_fit(value, got, items, places) for items in longer)) < Fit.WRONG:
        return fit

    def is_a_start(items: Sequence[Token]) -> bool:
        if any(column.slot.is_counter for column in value.columns if column is not value):
            return any(token.value == 0 for token in items[0].line.tokens[:20])
        return (items[0].value,) in moment.typed and items[0].value != items[-1].value

    pairs = [(got[1:], items) for items in ends if is_a_start(got)]
    pairs += [(got, due[1:])] if is_a_start(due) else []
    fits = any(items_fit(value, mine, right, places) < Fit.WRONG for mine, right in pairs)
    return Fit.OTHER_FORM if fits else Fit.WRONG
