"""Tells the dice that were rolled from other rows of digits, such as examples and kept dice."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ...sandbox.inputs import DIE
from .dice import Roll, read_dice
from .players import read_line

_RUN = r"[\d⚀-⚅](?:[\W\d_]|\band\b)*"
_EXAMPLE = r"\b(?:e\.g|ex\b|like\b|such as|example)"
_PART = (
    r"\b(?:fixed|kept|keeping|frozen|locked|held|holding|counts?\b|position"
    r"|(?:may|can)(?: be)? re-?roll\w*)"
)
_OTHER = r"\b(?:total|scor|open\b|available|remaining|option|choice|choose|pick)"
_ASIDE = re.compile(
    rf"(?:{_EXAMPLE}\D{{0,30}}?|{_PART}(?:(?!roll)\D){{0,30}}?"
    rf"|{_OTHER}(?:(?!roll|dice|hand)\D){{0,30}}?){_RUN}"
)
_SIGNS = (r"\brolled", r"^(?!.*(re-?roll|\?)).*(roll|dice|hand)", "")


@lru_cache(maxsize=8192)
def without_asides(line: str) -> str:
    """Returns the line in small letters, without the numbers of examples or kept dice."""
    return _ASIDE.sub(" ; ", read_line(line).text)


def rolls_in(lines: Sequence[str], count: int) -> list[Roll]:
    """Returns the rolls, with `line` in small letters. A row that numbers the dice is no roll."""
    rolls = _rolls_in("\n".join(map(without_asides, lines)), count)
    return [roll for roll in rolls if not _numbers_the_dice(roll, rolls, lines)]


def may_be_roll(line: str, count: int) -> bool:
    """Returns whether the line's digits could be dice, and the line does not say "example"."""
    rolls = [] if re.search(_EXAMPLE, line.lower()) else _rolls_in(line, count)
    return any(set(roll.faces) <= set(DIE) for roll in rolls)


_rolls_in = lru_cache(maxsize=2048)(read_dice)


def _numbers_the_dice(roll: Roll, rolls: Sequence[Roll], lines: Sequence[str]) -> bool:
    """Returns whether the row is "1 2 3 4 5" printed right above or below the real dice."""
    if roll.faces != tuple(range(1, len(roll.faces) + 1)) or "roll" in lines[roll.row].lower():
        return False
    for other in rolls:
        top, bottom = sorted((roll.row, other.row))
        if not 0 < bottom - top <= 2 or any(read_line(x).shape for x in lines[top + 1 : bottom]):
            continue
        if other.faces != roll.faces or other.row > roll.row:  # Of two equal rows, one is kept.
            return True
    return False


def likeliest(rolls: Sequence[Roll]) -> list[Roll]:
    """Returns the rolls that say "rolled", or else those that mention dice, or else all."""
    for sign in _SIGNS:
        if chosen := [roll for roll in rolls if re.search(sign, roll.line)]:
            return chosen
    return []
