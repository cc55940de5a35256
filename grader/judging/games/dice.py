"""Reads rolled dice off a screen, however they are set out."""

import itertools
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .drawn_dice import with_drawn_dice_as_digits
from .lines import lines_of, squeezed

_PIPS = str.maketrans({pip: f" {face} " for face, pip in enumerate("⚀⚁⚂⚃⚄⚅", 1)})
_NOT_A_FACE = re.compile(r"np\.\w+|\ba(?:nd?)?\b|\bdic?e\s*#?\d\s*[:=]|#\d+|\.0\b", re.I)


class Roll(NamedTuple):
    """Holds dice that stand together, and the line that shows them."""

    faces: tuple[int, ...]
    row: int
    line: str


def read_dice(text: str, count: int) -> list[Roll]:
    """Returns each place where exactly `count` digits stand side by side or one below another."""
    lines = list(enumerate(with_drawn_dice_as_digits(lines_of(text))))
    rolls = {roll.row: roll for roll in _one_per_line(lines, count)}
    heading = ""
    for row, line in lines:
        groups = _digit_groups(squeezed(line), count)
        has_words = len(groups) > 1
        if full := [group for group in groups if len(group) == count]:
            rolls[row] = Roll(full[-1], row, f"{'' if has_words else heading} {line}".strip())
            heading = ""
        elif has_words:  # They may introduce the dice below them.
            heading = line
    return [rolls[row] for row in sorted(rolls)]


def _one_per_line(lines: list[tuple[int, str]], count: int) -> Iterator[Roll]:
    """Yields rolls that take a line for each die, as in "Die 2 is 6". The last number counts."""
    written = [(row, _without_pips(line)) for row, line in lines if line.strip()]
    heading = ""
    for _, alike in itertools.groupby(written, key=lambda pair: _zeroed_numbers(squeezed(pair[1]))):
        if len(run := list(alike)) == count > 1:
            rows, texts = zip(*run, strict=True)
            numbers = [re.findall("[0-9]+", text) for text in texts]
            if all(0 < len(found) <= 2 and len(found[-1]) == 1 for found in numbers):
                faces = tuple(int(found[-1]) for found in numbers)
                yield Roll(faces, rows[-1], f"{heading} {texts[0]}".strip())
        heading = run[-1][1]


def _without_pips(line: str) -> str:
    if line.isascii():
        return line
    if len(pips := re.findall("[⚀-⚅]", line)) == 1:  # In "⚂ 3" the digit repeats the die.
        line = re.sub(rf"(?<=[⚀-⚅])\W*{pips[0].translate(_PIPS).strip()}\b", "", line)
    return line.translate(_PIPS)


def _zeroed_numbers(line: str) -> str:
    return re.sub(r"[0-9]+(st|nd|rd|th)?|\b(first|second|third|fourth|fifth)\b", "0", line.lower())


@lru_cache(maxsize=8192)  # A class prints the same lines again and again.
def _digit_groups(line: str, count: int) -> list[tuple[int, ...]]:
    """Returns the runs of single digits between the words of a line."""
    if len(pips := re.findall("[⚀-⚅]", line)) == count:  # Any digits only repeat these dice.
        line = re.sub("[0-9⚀-⚅]", "", line) + ":" + "".join(pips)
    groups = []
    for part in re.split(r"[^\W\d_]+|:", _NOT_A_FACE.sub(" ", line.translate(_PIPS))):
        pieces, numbers = [part], re.findall("[0-9]+", part)
        if len(numbers) == 2 * count and numbers[::2] == [str(n + 1) for n in range(count)]:
            pieces = [" ".join(numbers[1::2])]  # each die follows its position
        elif len(re.findall("[0-9]+", part.split("=")[0])) == count:
            pieces = part.split("=")  # the dice, and their sum
        elif len(numbers) > count:  # as in "2 - 6 6 4" or "[6, 6, 4] [0, 0, 0, 0, 1, 0, 2]"
            pieces = re.split(r"[\[(=>).\]]| - ", part)
        for piece in pieces:
            numbers = re.findall("[0-9]+", piece)
            digits = "".join(numbers)
            single = len(numbers) == len(digits) or (len(numbers) == 1 and len(digits) == count)
            groups.append(tuple(map(int, digits)) if single else ())
    return groups
