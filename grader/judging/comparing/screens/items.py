"""Finds the words that a program prints as items of a list, such as Fizz between two numbers.

Such words stand in quotes, but which comes where is worked out, so they count as a value.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence

from ....sandbox.events import Source
from .lines import Kind, Line, Token
from .moments import Screens


def item_words(screens: Screens) -> set[str]:
    """Returns the words that the solution prints alone by turns in a loop, or as a board."""
    words: set[str] = set()
    counts: dict[Hashable, Counter[object]] = defaultdict(Counter)  # by print, and then by moment
    rows: dict[Hashable, Counter[object]] = defaultdict(Counter)
    in_loops: dict[Hashable, list[Token]] = {}
    for moment, lines in screens.items():
        prints = list(_prints(lines))
        keys = [(own[0].site, *(t.value for t in own if not t.is_value)) for own in prints]
        last = {key: at for at, key in enumerate(keys)}
        reach = -1  # Prints up to this index lie between two turns of a repeated print.
        for at, (key, tokens) in enumerate(zip(keys, prints, strict=True)):
            reach = max(reach, last[key]) if last[key] > at else reach
            is_bare = all(t.kind is Kind.WORD and not t.is_value for t in tokens)
            (counts if is_bare else rows)[key][moment] += 1
            if is_bare and at <= reach:
                in_loops[key] = tokens
            letters = [t for t in tokens if t.kind is Kind.WORD]
            if len(letters) > 1 and all(
                t.source is Source.PICKED and len(t.text) == 1 and t.text.isascii() for t in letters
            ):
                words.update(str(token.value) for token in letters)
    # A heading that comes once with every row of a table is wording.
    for place, tokens in in_loops.items():
        if counts[place] not in rows.values():
            words.update(str(token.value) for token in tokens)
    return words


def mark_items(screens: Screens, words: Collection[str]) -> None:
    """Turns those of the `words` into values that are printed without any other word."""
    for lines in screens.values() if words else ():
        for tokens in _prints(lines):
            own = [token for token in tokens if token.kind is Kind.WORD]
            is_bare = all(token.value in words for token in own)
            for token in own if is_bare else ():
                token.source, token.is_item = Source.WORKED_OUT, True


def _prints(lines: Sequence[Line]) -> Iterator[list[Token]]:
    for line in (line for line in lines if not line.is_prompt):
        for _, tokens in itertools.groupby(line.tokens, key=lambda token: token.maker.number):
            yield list(tokens)
