"""Finds the score tables on a screen."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from hands import FACES

from grader import read_dice, read_table

LOWER = {
    "Three of a Kind": "three_of_a_kind",
    "Four of a Kind": "four_of_a_kind",
    "Full House": "full_house",
    "Small Straight": "small_straight",
    "Large Straight": "large_straight",
    "Yahtzee": "yahtzee",
    "Chance": "sum_counts",
}
UPPER = {f"Sets of {face}'s": face for face in FACES}
LABELS = [*UPPER, *LOWER]
ROWS = [["Three of a Kind"], *map(list, zip(UPPER, list(LOWER)[1:], strict=True))]

MAX_TEXT = 100_000  # of a program that prints tables without end
# But for their spacing, most of a class prints the same few screens.
SPACES = re.compile("  +")
MAX_REMEMBERED = 1500  # characters


@dataclass
class Table:
    dice: tuple
    cells: list
    lines: list
    rolled: bool = True

    @property
    def content(self):
        return self.dice, tuple((cell.label, cell.value) for cell in self.cells)


def rolls_in(text):
    """A line that says "Rolled" beats an example in a prompt or a row of die numbers."""
    rolls = read_dice(text, 5)
    for sign in (r"rolled", r"^(?!.*(re-?roll|\?|e\.g|example)).*(roll|dice)", r""):
        if chosen := [roll for roll in rolls if re.search(sign, roll.line, re.IGNORECASE)]:
            return chosen
    return []


def cells_in(lines):
    """A label on a line of its own is a cheer or a title, if it also stands in a full row."""
    cells = read_table("\n".join(lines), LABELS)
    per_row = Counter(cell.row for cell in cells)
    in_full_rows = {cell.label for cell in cells if per_row[cell.row] > 1}
    return [cell for cell in cells if per_row[cell.row] > 1 or cell.label not in in_full_rows]


def tables_in(text):
    """Each table with the last dice shown before it, or else the first shown after it."""
    kept = text[:MAX_TEXT]
    read = remembered_places if len(kept) < MAX_REMEMBERED else places_of_tables
    lines = kept.splitlines()
    places = read(SPACES.sub(" ", kept), len(text) > MAX_TEXT)
    return [Table(dice, cells, lines[rows]) for dice, cells, rows in places]


def places_of_tables(text, is_cut):
    """The dice, cells and rows of each. A cell's line is spaced as in this text."""
    lines = text.splitlines()
    rolls = rolls_in("\n".join(lines))
    starts = [0, *(roll.row + 1 for roll in rolls)]
    found = []
    for roll, start, end in zip([None, *rolls], starts, [*starts[1:], None], strict=True):
        cells = cells_in(lines[start:end])
        # A greeting may list what some of the boxes pay.
        if len({cell.label for cell in cells}) >= (3 if roll else len(LOWER)):
            found.append((roll.faces if roll else (), cells, slice(start, end)))
    if not found and len(rolls) > 1 and len(cells := cells_in(lines)) >= len(LOWER):
        return [(rolls[0].faces, cells, slice(None))]  # it rolls again in the middle of the table
    if found and rolls:
        (dice, cells, rows), *later = found
        if not dice:
            found = later or [(rolls[0].faces, cells, rows)]
    return found[:-1] if is_cut else found


remembered_places = lru_cache(maxsize=2048)(places_of_tables)
