"""Compares where the marks stand on a board, whatever the blank cells and the lines look like."""

import itertools
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence

from ..screens.lines import Kind, Token, values_of
from ..screens.moments import Moment
from ..screens.slots import Slot

Marks = Mapping[Moment, Sequence[Token]]


def is_board(slot: Slot) -> bool:
    """Returns whether the slot holds marks such as X and O, in rows or among blank cells."""
    fields = itertools.chain(*slot.fields.values())
    if any(len(one) > 1 and all(t.is_item and len(t.text) == 1 for t in one) for one in fields):
        return True
    return any(_telling_axes(slot.tokens))


def is_misplaced(due: Marks, got: Marks) -> bool:
    """Returns whether the student's marks lie in other rows or columns than the solution's."""
    moments = [moment for moment in got if len(got[moment]) == len(due[moment])]
    return any(
        _ranked_places(place, due, moments) != _ranked_places(place, got, moments)
        for place in _telling_axes(due)
    )


def _telling_axes(marks: Marks) -> Iterator[Callable[[Token], int]]:
    """Yields the functions for a mark's row and column, if they tell more than the marks' order."""
    tokens = [token for own in marks.values() for token in own]
    are_letters = all(token.kind is Kind.WORD and len(token.text) == 1 for token in tokens)
    if not are_letters or len(set(values_of(tokens))) > 2:
        return
    if any(one.is_fixed_word and len(one.text) > 1 for t in tokens for one in t.line.tokens):
        return
    for place in (_row_of, _column_of):
        places = {(at, place(token)) for own in marks.values() for at, token in enumerate(own)}
        if len(places) > len(dict(places)):
            yield place


def _ranked_places(
    place: Callable[[Token], int], marks: Marks, moments: Sequence[Moment]
) -> list[int]:
    places = [place(token) for moment in moments for token in marks[moment]]
    ranks = {one: rank for rank, one in enumerate(sorted(set(places)))}
    return [ranks[one] for one in places]


def _row_of(mark: Token) -> int:
    """Returns how far the mark lies below the last line of words."""
    top = mark.line.above
    while top and all(len(token.text) == 1 for token in top.tokens):
        top = top.above
    return mark.line.row - (top.row if top else -1)


def _column_of(mark: Token) -> int:
    """Returns the mark's column. The unseen signs that may follow a pictograph take no room."""
    return sum(unicodedata.category(sign) != "Mn" for sign in mark.line.text[: mark.column])
