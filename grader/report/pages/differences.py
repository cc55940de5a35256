"""Finds where a part of the screen differs from what was due."""

import re
from collections.abc import Callable, Hashable, Iterator
from difflib import SequenceMatcher
from itertools import chain
from typing import TypeVar

T = TypeVar("T")
Words = list[re.Match[str]]
Marked = list[tuple[str, bool]]  # a whole text in pieces, each with whether it differs

_WORD = re.compile(r"-?\w+(?:[.']\w+)*|(?<!\S)-(?!\S)")
_CHARACTER = re.compile(r".")
_MAX_PAIRS = 10_000  # matching more would take long and show little


def compared(shown: str, due: str, pointed: tuple[int, int] | None = None) -> tuple[Marked, Marked]:
    """Marks what differs in both texts: the `pointed` rows, else words, else characters."""
    if pointed:
        return _with_row_marked(shown, pointed[0]), _with_row_marked(due, pointed[1])
    for unit in (_WORD, _CHARACTER):
        pairs = list(_differing(_words_by_line(shown, unit), _words_by_line(due, unit)))
        if pairs:
            break
    return (
        _marked(shown, [word for words, _ in pairs for word in words]),
        _marked(due, [word for _, words in pairs for word in words]),
    )


def _with_row_marked(text: str, row: int) -> Marked:
    lines = list(re.finditer(r"^.*$", text, re.MULTILINE))
    return _marked(text, [lines[row]] if 0 <= row < len(lines) else [])


def _words_by_line(text: str, unit: re.Pattern[str]) -> list[Words]:
    return [list(unit.finditer(text, *line.span())) for line in re.finditer(r".+", text)]


def _differing(shown: list[Words], due: list[Words]) -> Iterator[tuple[Words, Words]]:
    """Yields the words that differ in each pair of lines, and all words of unpaired lines."""
    for left, right in _unequal(shown, due, _word_texts):
        if len(left) == len(right):
            yield from _unequal(left[0], right[0], lambda word: word[0])
        else:
            yield list(chain(*left)), list(chain(*right))


def _word_texts(line: Words) -> tuple[str, ...]:
    return tuple(word[0] for word in line)


def _unequal(
    left: list[T], right: list[T], key: Callable[[T], Hashable]
) -> Iterator[tuple[list[T], list[T]]]:
    """Yields the stretches that differ. Those of equal length come one pair at a time."""
    if len(left) == len(right):
        yield from (([a], [b]) for a, b in zip(left, right, strict=True) if key(a) != key(b))
    elif len(left) * len(right) > _MAX_PAIRS:
        yield left, right
    else:
        matcher = SequenceMatcher(None, [*map(key, left)], [*map(key, right)], autojunk=False)
        for _, i, j, k, m in matcher.get_opcodes():
            if j - i == m - k:
                yield from _unequal(left[i:j], right[k:m], key)
            else:
                yield left[i:j], right[k:m]


def _marked(text: str, words: Words) -> Marked:
    """Cuts the text into pieces, in which those words are marked."""
    marked: Marked = []
    end = 0
    for word in words:
        gap = text[end : word.start()]
        if marked and re.fullmatch(r"[^\w\n]*", gap):  # neighbouring words share one mark
            marked[-1] = (marked[-1][0] + gap + word[0], True)
        else:
            marked += [(gap, False), (word[0], True)]
        end = word.end()
    return [*marked, (text[end:], False)]
