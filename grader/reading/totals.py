"""Reads the players' totals, each beside its own player."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .players import PLAYER, Line, numbers_in

_HEADING = re.compile(r"total|final|overall|standing")
_WORKING = re.compile(r"\d+ ?\+ ?\d+ ?=|\+\d+|(/|\b(out )?of )\s*\d+")
_LINES_ABOVE = 3  # from a heading to its numbers, past a border and a row of names


class Totals(NamedTuple):
    """In the order of the players. They are `sure` if no other number could be meant."""

    values: list[int]
    sure: bool
    headed: bool  # they are called totals, and not just scores
    named: bool = True
    misnamed: bool = False  # the names beside them are not those of the players


def totals_in(lines: Sequence[Line], players: int) -> list[Totals]:
    """Every reading, the likeliest first. Numbers without names count only if none has a name."""
    lines = [line for line in lines if re.search(rf"\w|{PLAYER}", line.text)]
    found = [totals for row in range(len(lines)) for totals in _named(lines, row, players)]
    if not found:
        for row, line in enumerate(lines):
            above = " ".join(one.text for one in lines[max(0, row - _LINES_ABOVE) : row + 1])
            if len(line.numbers) == players and re.search("total|scores", above):
                misnamed = len(line.players) == players
                sure = "total" in line.text or misnamed
                found.append(Totals(line.numbers, sure, "total" in above, False, misnamed))
    return sorted(found, key=lambda totals: not totals.headed)


def _named(lines: Sequence[Line], row: int, players: int) -> Iterator[Totals]:
    """From the lines that start at `row` and name each player once."""
    names: list[int] = []
    text = ""
    headed = any(_HEADING.search(line.text) for line in lines[max(0, row - 1) : row + 1])
    for line in lines[row : row + 2 * players] if lines[row].players else ():
        names += line.players
        text += f" {_WORKING.sub('', line.without_round)}"
        if sorted(names) != list(range(1, players + 1)):
            continue
        readings = _readings(text, players, names_share_a_line=len(lines[row].players) == players)
        for reading in readings:
            values = [value for _, value in sorted(zip(names, reading, strict=True))]
            yield Totals(values, len(readings) == 1, headed)
        if readings:
            return


def _readings(text: str, players: int, names_share_a_line: bool) -> list[list[int]]:
    """In the order of the names."""
    parts = re.split(f"{PLAYER}-?", text)[1:]
    beside = [numbers_in(part.split("total")[-1]) or numbers_in(part) for part in parts]
    if all(len(numbers) == 1 for numbers in beside):
        return [[numbers[0] for numbers in beside]]
    if all(beside):
        return [[numbers[at] for numbers in beside] for at in (0, -1)]
    # As in "14 for P1, 0 for P2", or with the numbers below the names.
    numbers = numbers_in(re.sub(r"\([^)]*\)", "", text))
    return [numbers] if names_share_a_line and len(numbers) == players else []
