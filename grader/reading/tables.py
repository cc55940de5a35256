"""Reads labelled numbers and rolled dice off a screen, whatever its spacing and decoration."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..text import without_escapes

_MAX_LINE = 600
_UNITS = r"\b(?:points?|pts?|scores?|is|none)\b"
# A minus sign belongs to a number only where it cannot be a dash or the end of a row of them.
_NUMBER = r"(?:(?<=[\s:=|(])-)?\d{1,15}(?:\.\d{1,15})?"
_VALUE = re.compile(rf"(?:[\W_]|\b(?:points?|pts?|scores?|is)\b)*?({_NUMBER}|None\b)", re.I)
_ASIDE = re.compile(r"\([^()]*\)")
_PROSE = re.compile(r"[^\W\d_]{2}|[!?]")
_PIPS = str.maketrans({pip: f" {face} " for face, pip in enumerate("⚀⚁⚂⚃⚄⚅", 1)})
_NOT_A_FACE = re.compile(r"np\.\w+|\ba(?:nd?)?\b|\bdic?e\s*#?\d\s*[:=]|#\d+|\.0\b", re.I)


class Cell(NamedTuple):
    """A label with the number beside it; `value` is None where Python's None stands instead."""

    label: str
    value: int | float | None
    row: int
    line: str


class Roll(NamedTuple):
    faces: tuple[int, ...]
    row: int
    line: str


def _lines(text: str) -> list[str]:
    return [line[:_MAX_LINE] for line in without_escapes(text).splitlines()]


def _squeezed(line: str) -> str:
    """Spacing means nothing, and without it most of a class prints the same few lines."""
    return f" {' '.join(line.split())} "


def read_table(text: str, labels: Sequence[str]) -> list[Cell]:
    """The cells in reading order. A label inside a sentence counts only if it has no other."""
    labels = tuple(labels)
    found = [
        (Cell(label, value, row, line), in_prose)
        for row, line in enumerate(_lines(text))
        for label, value, in_prose in _cells_on(_squeezed(line), labels)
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
    lines = list(enumerate(_lines(text)))
    rolls = {roll.row: roll for roll in _one_per_line(lines, count)}
    heading = ""
    for row, line in lines:
        groups = _digit_groups(_squeezed(line), count)
        if len(groups) > 1:  # it has words, which may introduce the dice below them
            heading = ""
        if full := [group for group in groups if len(group) == count]:
            rolls[row] = Roll(full[-1], row, f"{heading} {line}".strip())
        heading = "" if full else heading or line * (len(groups) > 1)
    return [rolls[row] for row in sorted(rolls)]


def _one_per_line(lines: list[tuple[int, str]], count: int) -> Iterator[Roll]:
    """Lines that differ in their numbers only, such as "Die 2 is 6". The last number is the die."""
    written = [(row, _without_pips(line)) for row, line in lines if line.strip()]
    heading = ""
    for _, alike in itertools.groupby(written, key=lambda pair: _shape(_squeezed(pair[1]))):
        if len(run := list(alike)) == count > 1:
            rows, texts = zip(*run, strict=True)
            numbers = [re.findall("[0-9]+", text) for text in texts]
            if all(0 < len(found) <= 2 and len(found[-1]) == 1 for found in numbers):
                faces = tuple(int(found[-1]) for found in numbers)
                yield Roll(faces, rows[-1], f"{heading} {texts[0]}".strip())
        heading = run[-1][1]


def _without_pips(line: str) -> str:
    return line if line.isascii() else line.translate(_PIPS)


@functools.lru_cache(maxsize=4096)
def _shape(line: str) -> str:
    return re.sub(r"[0-9]+(st|nd|rd|th)?|\b(first|second|third|fourth|fifth)\b", "0", line.lower())


@functools.lru_cache(maxsize=4096)
def _digit_groups(line: str, count: int) -> list[tuple[int, ...]]:
    """The runs of single digits between the words of a line."""
    if len(pips := re.findall("[⚀-⚅]", line)) == count:  # any digits only repeat them
        line = re.sub("[0-9⚀-⚅]", "", line) + ":" + "".join(pips)
    groups = []
    for part in re.split(r"[^\W\d_]+|:", _NOT_A_FACE.sub(" ", line.translate(_PIPS))):
        pieces, numbers = [part], re.findall("[0-9]+", part)
        if len(numbers) == 2 * count and numbers[::2] == [str(n + 1) for n in range(count)]:
            pieces = [" ".join(numbers[1::2])]  # each die follows its position
        elif len(numbers) > count:  # as in "2 - 6 6 4" or "[6, 6, 4] [0, 0, 0, 0, 1, 0, 2]"
            pieces = re.split(r"[\[(=>).\]]| - ", part)
        for piece in pieces:
            numbers = re.findall("[0-9]+", piece)
            digits = "".join(numbers)
            single = len(numbers) == len(digits) or (len(numbers) == 1 and len(digits) == count)
            groups.append(tuple(map(int, digits)) if single else ())
    return groups
