"""Reads the players' totals, each beside its own player."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .players import PLAYER, GameLine, numbers_in, players_in

_HEADING = re.compile(r"total|final|overall|standing")
# These match numbers that stand among the totals but are not totals, as in "first to 100".
_WORKING = r"\d+ ?\+ ?\d+ ?=|\+\d+|(/|\bout of|(?<=\d) ?(points |pts )?\(?of) ?\d+"
_TARGET = r"\b((first|playing|race) to|(?<!the )(?<!to )(target|goal)( score)?( is| of)?)[ :=]+\d+"
_DISTANCE = (
    r"\d+ (more )?(points? |pts )?(to go|to win|needed|short|away)\b(?![ :=]*\d)|\d+ ?%"
    r"|\b(needs?|(leads?|leading|ahead|behind) by|(gap|lead) of) \d+"
)
_RANK = rf"^\W*\d(st|nd|rd|th|[.)])(?=\W+(place\W+)?{PLAYER})"
_NOT_A_TOTAL = re.compile("|".join([_WORKING, _TARGET, _DISTANCE, _RANK]))
_LEADER = re.compile(
    rf"{PLAYER} (is )?(leads|leading|ahead|winning|in the lead)( by \d+)?[^\d\ue000-\ue3e7]*$"
)
_BRACKETS = re.compile(r"\([^)]*\)")
_LINES_ABOVE = 3  # from a heading to its numbers, past a border and a row of names


class Totals(NamedTuple):
    """Holds a total for each player in order. They are `sure` if no other number could be meant."""

    values: list[int]
    sure: bool
    headed: bool  # they are called totals, and not just scores
    named: bool = True
    misnamed: bool = False  # the names beside them are not those of the players


def totals_in(lines: Sequence[GameLine], players: int) -> list[Totals]:
    """Returns every reading, the likeliest first. Bare numbers count only if none has a name."""
    lines = [line for line in lines if re.search(rf"\w|{PLAYER}", line.text)]
    found = [totals for row in range(len(lines)) for totals in _named(lines, row, players)]
    if not found:
        for row, line in enumerate(lines):
            above = " ".join(one.text for one in lines[max(0, row - _LINES_ABOVE) : row + 1])
            text = _without_remarks(line, players)
            numbers, names = numbers_in(text), players_in(text)
            if len(numbers) == players and re.search("total|scores", above):
                misnamed = len(names) == players and not _each_once(names, players)
                sure = "total" in line.text or misnamed
                found.append(Totals(numbers, sure, "total" in above, False, misnamed))
    return sorted(found, key=lambda totals: not totals.headed)


def _without_remarks(line: GameLine, players: int) -> str:
    text = line.without_round
    if len(line.players) > players:
        text = _LEADER.sub("", text)
    return _NOT_A_TOTAL.sub(" ", text)


def _each_once(names: list[int], players: int) -> bool:
    return sorted(names) == list(range(1, players + 1))


def _named(lines: Sequence[GameLine], row: int, players: int) -> Iterator[Totals]:
    """Yields the totals in the lines that start at `row` and name each player once."""
    text = ""
    headed = any(_HEADING.search(line.text) for line in lines[max(0, row - 1) : row + 1])
    for line in lines[row : row + 2 * players] if lines[row].players else ():
        text += f" {_without_remarks(line, players)}"
        names = players_in(text)
        if not _each_once(names, players):
            continue
        readings = _readings(text, players, names_share_a_line=len(lines[row].players) >= players)
        for reading in readings:
            values = [value for _, value in sorted(zip(names, reading, strict=True))]
            yield Totals(values, len(readings) == 1, headed)
        if readings:
            return


def _readings(text: str, players: int, names_share_a_line: bool) -> list[list[int]]:
    """Returns the possible totals in the order of the names. A total may precede its name."""
    parts = re.split(f"{PLAYER}-?", text)
    readings = _after_names(parts[1:])
    before = [numbers_in(_BRACKETS.sub("", part)) for part in parts[:-1]]
    if all(before):
        leading = [numbers[-1] for numbers in before]
        if all(re.search(r"\d\D*\b(for|to)\W*$", part) for part in parts[:-1]):
            return [leading]  # as in "14 for P1, 0 for P2"
        readings.append(leading)
    if readings:
        return readings
    numbers = numbers_in(_BRACKETS.sub("", text))  # they may stand below the names
    return [numbers] if names_share_a_line and len(numbers) == players else []


def _after_names(parts: Sequence[str]) -> list[list[int]]:
    beside = [numbers_in(part.split("total")[-1]) or numbers_in(part) for part in parts]
    if all(len(numbers) == 1 for numbers in beside):
        return [[numbers[0] for numbers in beside]]
    return [[numbers[at] for numbers in beside] for at in (0, -1)] if all(beside) else []
