"""Reads labelled numbers and rolled dice off a screen, whatever its spacing and decoration."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..text import without_escapes

_MAX_LINE = 600
_UNITS = r"\b(?:points?|pts?|scores?|is|none)\b"
# A minus sign belongs to a number only where it cannot be a dash or the end of a row of them.
_NUMBER = r"(?:(?<=[\s:=|(])-)?\d{1,15}(?:\.\d{1,15})?"
_VALUE = re.compile(rf"(?:[\W_]|\b(?:points?|pts?|scores?|is)\b)*?({_NUMBER}|None\b)", re.I)
_ASIDE = re.compile(r"\([^()]*\)")
_PROSE = re.compile(r"[^\W\d_]{2}|[!?]")
_PIPS = str.maketrans({pip: f" {face} " for face, pip in enumerate("⚀⚁⚂⚃⚄⚅", 1)})
_NOT_A_FACE = re.compile(r"np\.\w+|\band\b|\bdi(?:c?e)\s*#?\d\s*[:=]|\.0\b", re.IGNORECASE)


@dataclass(frozen=True)
class Cell:
    """A label with the number beside it; `value` is None where Python's None stands instead."""

    label: str
    value: int | float | None
    row: int
    line: str


@dataclass(frozen=True)
class Roll:
    faces: tuple[int, ...]
    row: int
    line: str


def _lines(text: str) -> list[str]:
    return [line[:_MAX_LINE] for line in without_escapes(text).splitlines()]


def read_table(text: str, labels: Sequence[str]) -> list[Cell]:
    """The cells in reading order. A label inside a sentence counts only if it has no other."""
    labels = tuple(labels)
    found = [
        (Cell(label, value, row, line), in_prose)
        for row, line in enumerate(_lines(text))
        for label, value, in_prose in _cells_on(line, labels)
    ]
    tabled = {cell.label for cell, in_prose in found if not in_prose}
    return [cell for cell, in_prose in found if not in_prose or cell.label not in tabled]


@functools.lru_cache(maxsize=32)
def _label_pattern(labels: tuple[str, ...]) -> re.Pattern[str]:
    choices = []
    for index, label in sorted(enumerate(labels), key=lambda pair: -len(pair[1])):
        words = re.findall(r"[^\W\d_]+|\d+", label)
        edge = r"(?!\d)" if words[-1].isdigit() else r"(?![^\W\d_])"
        choices.append(rf"(?P<label{index}>" + r"[\W_]*".join(words) + f"){edge}")
    return re.compile(rf"(?<![^\W\d_])(?:{'|'.join(choices)})", re.IGNORECASE)


@functools.lru_cache(maxsize=4096)
def _cells_on(line: str, labels: tuple[str, ...]) -> list[tuple[str, int | float | None, bool]]:
    pattern = _label_pattern(labels)
    matches = list(pattern.finditer(line))
    rest = re.sub(_UNITS, "", _ASIDE.sub("", pattern.sub(" ", line)), flags=re.IGNORECASE)
    in_prose = bool(_PROSE.search(rest))
    cells = []
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        beside = line[match.end() : following.start() if following else None]
        # In "Full House (30): 0" the bracket is a reminder; in "Full House (0)" it is the value.
        if value := _VALUE.match(_ASIDE.sub(" ", beside)) or _VALUE.match(beside):
            label = labels[int(str(match.lastgroup).removeprefix("label"))]
            cells.append((label, _number(value[1]), in_prose))
    return cells


def _number(text: str) -> int | float | None:
    if text.lower() == "none":
        return None
    return float(text) if "." in text else int(text)


def read_dice(text: str, count: int) -> list[Roll]:
    """Every place where just `count` digits stand together, on one line or one below another."""
    rolls = []
    pending: list[int] = []
    heading = ""
    for row, line in enumerate(_lines(text)):
        groups = _digit_groups(line, count)
        if own := [group for group in groups if len(group) == count]:
            if len(groups) > 1:
                heading = ""
            rolls += [Roll(group, row, f"{heading} {line}".strip()) for group in own]
            pending, heading = [], ""
        elif len(groups) > 1:  # words end a group, and may be the heading of the next
            pending, heading = list(groups[-1]), line
        elif groups[0]:
            pending += groups[0]
            if len(pending) == count:
                rolls.append(Roll(tuple(pending), row, heading))
    return rolls


@functools.lru_cache(maxsize=4096)
def _digit_groups(line: str, count: int) -> list[tuple[int, ...]]:
    groups = []
    for part in re.split(r"[^\W\d_]+|:", _NOT_A_FACE.sub(" ", line.translate(_PIPS))):
        pieces = [part]
        if len(re.findall("[0-9]", part)) > count:  # as in "[6, 6, 4] [0, 0, 0, 0, 1, 0, 2]"
            pieces = re.split(r"[\[(=>)\]]", part)
        for piece in pieces:
            numbers = re.findall("[0-9]+", piece)
            digits = "".join(numbers)
            single = len(numbers) == len(digits) or (len(numbers) == 1 and len(digits) == count)
            groups.append(tuple(map(int, digits)) if single else ())
    return groups
