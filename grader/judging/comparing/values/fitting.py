"""Rates how well what a student shows at one place fits a value of the solution's."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import IntEnum

from ..screens.lines import Kind, Token, spelling, tokens_in, values_of
from ..screens.moments import Moment
from ..screens.numbers import decimals
from ..screens.units import differ_in_unit, is_percentage, word_after
from ..screens.words import content_words, fold
from .due import Value

_DIGITS_BEYOND_CHANCE = 4
_LATEST_ANSWERS = 10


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
    is_in_pieces = _run_together(got) == _run_together(due)
    if not value.is_list and len(set(values_of(got))) == 1 and not is_in_pieces:
        got = got[:1]  # such as the largest, shown twice for a tie
    fit = items_fit(value, got, due, places)
    if fit is not Fit.WRONG:
        is_other_form = fit is Fit.SAME and not _has_the_form(value, moment, got)
        return Fit.OTHER_FORM if is_other_form else fit
    if Kind.BAR not in value.kinds and is_in_pieces:
        is_spelled_out = any(all(len(t.text) == 1 for t in own) for own in (got, due))
        if Kind.WORD in value.kinds and (is_spelled_out or value.items):
            return Fit.SAME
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
        return Fit.WRONG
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


def _run_together(tokens: Sequence[Token]) -> str:
    return "".join(token.value if isinstance(token.value, str) else token.text for token in tokens)


def _has_the_form(value: Value, moment: Moment, got: Sequence[Token]) -> bool:
    """Returns whether an equal value also has the due unit, indents, capitals and blanks.

    Capitals and blanks count only where they are what the solution works out.
    """
    due = value.due[moment]
    if value.kinds == {Kind.BAR}:
        return _ranked_indents(got) == _ranked_indents(due)
    if Kind.WORD not in value.kinds:
        rows = _row_lengths(due)
        is_laid_out = min(len(rows), max(rows)) < 2 or _row_lengths(got) == rows
        return is_laid_out and not (
            differ_in_unit(got[-1], due[-1]) or _has_unit_of_an_answer(got[-1], due[-1], moment)
        )
    typed = ("".join(map(str, answer)) for answer in moment.typed[-1:])
    if _ends_before_a_digit(got[-1]) and not _ends_before_a_digit(due[-1]):
        return False
    letters = _run_together(due)
    is_from_answer = any(letters in one if len(due) == 1 else letters == one for one in typed)
    is_rewritten = value.slot.is_echo or is_from_answer or value.rewrites_an_answer
    if is_rewritten and not moment.has_as_typed(due):
        return spelling(got) == spelling(due)
    if value.is_in_capitals or any(_is_in_other_capitals(token, moment) for token in due):
        return all(mine.text == right.text for mine, right in zip(got, due, strict=False))
    return (
        _blank_counts(got) == _blank_counts(due)
        or not _blank_counts(due)
        or Kind.NUMBER in value.kinds
    )


def _is_in_other_capitals(word: Token, moment: Moment) -> bool:
    """Returns whether the word is cut from an answer or built on one, with its capitals changed."""
    answers = moment.texts[: moment.given][-_LATEST_ANSWERS:]
    is_cut = moment.has_typed_inside(word.value) and not moment.has_as_typed([word])
    return is_cut or any(
        len(a) > 2 and fold(a) in word.word and a not in word.text for a in answers
    )


def _row_lengths(tokens: Sequence[Token]) -> list[int]:
    return list(Counter(token.line for token in tokens).values())


def _has_unit_of_an_answer(got: Token, due: Token, moment: Moment) -> bool:
    """Returns whether the result has the unit that the solution gives an answer: "660 furlongs"."""
    echoes = (
        t for t in due.line.tokens[:20] if t.is_value and t is not due and moment.was_typed(t)
    )
    own, right = word_after(got), word_after(due)
    return len(content_words([own, right]) - {""}) == 2 and own in map(word_after, echoes)


def _ends_before_a_digit(word: Token) -> bool:
    """Returns whether the same expression goes on with a digit, as "SW1" does after "SW"."""
    following = word.line.tokens[word.line.tokens.index(word) + 1 :][:1]
    return any(not token.gap and token.hole == word.hole for token in following)


def _ranked_indents(bars: Sequence[Token]) -> list[int]:
    """Returns each bar's indentation as a rank, so that the width of a mark does not matter."""
    gaps = [len(bar.gap) if bar.line.tokens[0].kind is Kind.BAR else 0 for bar in bars]
    ranks = {gap: rank for rank, gap in enumerate(sorted(set(gaps)))}
    return [ranks[gap] for gap in gaps]


def _blank_counts(tokens: Sequence[Token]) -> list[int]:
    """Returns how many blanks precede each run of letters in a mask such as "_ _ a _ e"."""
    counts = [len(re.findall("[_?-]", token.gap.rpartition(":")[2])) for token in tokens]
    return [count for count in counts if count]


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
        yield _without_empty_rows(got), due, Fit.OTHER_FORM
        yield got, _without_empty_rows(due), Fit.OTHER_FORM
        yield got, [token for token in due if token.value != 1], Fit.OTHER_FORM  # "once" for 1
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


def _without_empty_rows(column: Sequence[Token]) -> list[Token]:
    """Returns a table's column without the rows that have a 0, which a student may leave out."""

    def is_filled(token: Token) -> bool:
        cells = [one for one in token.line.tokens[:20] if one.is_value]
        is_chart = cells and cells[-1].kind is Kind.BAR  # Its other numbers only name the bars.
        return 0 not in values_of(cells[-1:] if is_chart else cells)

    return list(filter(is_filled, column))
