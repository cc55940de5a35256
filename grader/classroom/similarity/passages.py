"""Finds the passages that two programs share, as lines to highlight."""

from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from .fingerprints import LENGTH, hashes
from .given import Given
from .repair import repaired
from .syntax import syntax_runs
from .tokens import VARIABLE, Phrase, pieces, token_runs
from .work import Work

_LEAST_TOKENS = LENGTH + 3
_MOST_PASSAGES = 40


class WorkLine(NamedTuple):
    """Names one line in one of a work's files."""

    file: str
    number: int


class _Step(NamedTuple):
    shape: Hashable  # equal for phrases that differ only in their names
    lines: list[WorkLine]
    tokens: int


Passage = tuple[list[WorkLine], list[WorkLine]]


def passages(one: Work, other: Work, given: Given, by_tokens: bool) -> list[Passage]:
    """Returns the shared passages in the first work's order. No line is in two of them."""
    steps = [list(_phrase_shapes(work, given, by_tokens)) for work in (one, other)]
    shapes = [[step.shape for step in side] for side in steps]
    found = []
    for _ in range(_MOST_PASSAGES):
        matcher = SequenceMatcher(None, shapes[0], shapes[1], autojunk=False)
        *starts, size = matcher.find_longest_match()
        if not size:
            break
        left, right = (side[at : at + size] for side, at in zip(steps, starts, strict=True))
        if sum(step.tokens for step in left) >= _LEAST_TOKENS:
            found.append((starts[0], (_lines_covered(left), _lines_covered(right))))
        for side, at in zip(shapes, starts, strict=True):
            side[at : at + size] = [object() for _ in range(size)]
    return [passage for _, passage in sorted(found)]


def _lines_covered(steps: list[_Step]) -> list[WorkLine]:
    return sorted({line for step in steps for line in step.lines})


def _phrase_shapes(work: Work, given: Given, by_tokens: bool) -> Iterator[_Step]:
    """Yields the work's phrases, with a gap after each run. Given code matches nothing."""
    for file, text in work.compared_files().items():
        runs = (
            token_runs(list(pieces(text)))
            if by_tokens
            else syntax_runs(repaired(text), work.modules)
        )
        for run in runs or ():
            starts = (at for at, found in enumerate(hashes(run)) if found in given.hashes)
            given_tokens = {at + offset for at in starts for offset in range(LENGTH)}
            at = 0
            for phrase in run:
                is_given = given_tokens.issuperset(range(at, at := at + len(phrase.tokens)))
                lines = [WorkLine(file, number) for number in range(phrase.first, phrase.last + 1)]
                yield _Step(
                    object() if is_given else _without_names(phrase), lines, len(phrase.tokens)
                )
            yield _Step(object(), [], 0)  # no passage runs on into the next function


def _without_names(phrase: Phrase) -> Hashable:
    tokens = [token for token in phrase.tokens if token != "end"]
    return tuple(tokens.index(token) if token[0] == VARIABLE else token for token in tokens)
