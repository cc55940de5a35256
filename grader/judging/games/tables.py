"""Reads labelled numbers off a screen, whatever its spacing and decoration."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from ..comparing.screens.numbers import Commas, is_whole
from .lines import lines_of, squeezed

_UNITS = r"\b(?:points?|pts?|scores?|is|none)\b"
# A dash that goes on from a label, as in "Chance-20", is no minus sign.
_NUMBER = rf"(?:(?<=[\s:=|(\[,$€£])|(?![-\u2212])){Commas.GROUP.pattern}"
_VALUE = re.compile(rf"(?:[\W_]|\b(?:points?|pts?|scores?|is)\b)*?({_NUMBER}|None\b)", re.I)
_ASIDE = re.compile(r"\([^()]*\)")
_PROSE = re.compile(r"[^\W\d_]{2}|[!?]")


class Cell(NamedTuple):
    """Holds a label and the number beside it. `value` is None where "None" was printed."""

    label: str
    value: int | float | None
    row: int
    line: str


def read_table(text: str, labels: Sequence[str]) -> list[Cell]:
    """Returns the cells in reading order. A label in a sentence counts only if no row has it."""
    labels = tuple(labels)
    found = [
        (Cell(label, value, row, line), in_prose)
        for row, line in enumerate(lines_of(text))
        for label, value, in_prose in _cells_on(squeezed(line), labels)
    ]
    tabled = {cell.label for cell, in_prose in found if not in_prose}
    return [cell for cell, in_prose in found if not in_prose or cell.label not in tabled]


@functools.lru_cache(maxsize=256)
def label_pattern(labels: tuple[str, ...]) -> re.Pattern[str]:
    choices = []
    for index, label in sorted(enumerate(labels), key=lambda pair: -len(pair[1])):
        words = re.findall(r"[^\W\d_]+|\d+", label)
        edge = r"(?!\d)" if words[-1].isdigit() else r"(?![^\W\d_])"
        choices.append(rf"(?P<label{index}>" + r"[\W_]*".join(words) + f"){edge}")
    return re.compile(rf"(?<![^\W\d_])(?:{'|'.join(choices)})", re.IGNORECASE)


@functools.lru_cache(maxsize=4096)  # most of a class prints the same few lines
def _cells_on(line: str, labels: tuple[str, ...]) -> list[tuple[str, int | float | None, bool]]:
    """Returns each label on a line with its number, and whether the line reads as a sentence."""
    pattern = label_pattern(labels)
    matches = list(pattern.finditer(line))
    rest = re.sub(_UNITS, "", _ASIDE.sub("", pattern.sub(" ", line)), flags=re.IGNORECASE)
    in_prose = bool(_PROSE.search(rest))
    cells = []
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        beside = line[match.end() : following.start() if following else None]
        # In "Full House (30): 0" the bracket is a reminder; in "Full House (0)" it is the value.
        if value := _VALUE.match(_ASIDE.sub(" ", beside)) or _VALUE.match(beside):
            label = labels[int(str(match.lastgroup).removeprefix("label"))]
            cells.append((label, _parse_number(value[1]), in_prose))
    return cells


def _parse_number(text: str) -> int | float | None:
    if text.lower() == "none":
        return None
    value = Commas.GROUP.read(text)
    return int(value) if is_whole(text) else float(value)
