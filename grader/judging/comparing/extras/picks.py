"""Finds the solution's own sentence with another of the words that it picks for that place."""

import itertools
from collections.abc import Iterator

from ....sandbox.events import Source
from ..screens.lines import Token, tokens_in, values_of
from ..screens.moments import Screens
from ..screens.words import is_same_word
from ..values.finding import Findings
from .echoes import sentence_lines
from .suspect import Suspect


def false_picks(due: Screens, found: Findings) -> Iterator[Suspect]:
    """Yields a word such as a country, in a row that is due with that of another row instead.

    Such words may come alike in every run, and so be no outcome.
    """
    for moment, lines in due.items():
        own, rows = sentence_lines(found.screens[moment]), sentence_lines(lines)
        choices = {(token.hole, token.value) for token in tokens_in(rows) if _is_picked(token)}
        shown = [values_of(line.tokens) for line in own] if len(choices) > 1 else []
        lacking = (row for row in rows if row.tokens[2:] and values_of(row.tokens) not in shown)
        for row, line in itertools.product(lacking, own) if shown else ():
            pairs = itertools.zip_longest(line.tokens, row.tokens)
            match [(a, b) for a, b in pairs if not (a and b and a.value == b.value)]:
                case [(Token() as got, Token() as word)] if (word.hole, got.value) in choices:
                    if not is_same_word(got.word, word.word):
                        yield Suspect(moment, got, word)


def _is_picked(token: Token) -> bool:
    return token.maker.part.source is Source.PICKED
