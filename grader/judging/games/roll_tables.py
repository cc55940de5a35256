"""Finds the tables on a screen that score a roll, each with its dice."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from .dice import read_dice
from .rolls import likeliest, may_be_roll, rolls_in
from .tables import Cell, label_pattern, read_table

_MAX_WIDTH = 200  # of a row that a page shows
_MAX_REMEMBERED = 40  # lines


@dataclass(frozen=True)
class Table:
    """`dice` is empty if none were found. A cell's `row` counts in `lines`."""

    dice: tuple[int, ...]
    cells: list[Cell]
    lines: Sequence[str]

    @property
    def content(self) -> object:
        return self.dice, tuple((cell.label, cell.value) for cell in self.cells)

    def printed(self, lines: Sequence[str] = ()) -> str:
        """Its rows, and next to them any that may be a misspelt row or a stray None."""
        first, last = self.cells[0].row, self.cells[-1].row
        rows = [
            line[:_MAX_WIDTH].rstrip()
            for row, line in enumerate((lines or self.lines)[: last + 2])
            if first <= row <= last or (row >= first - 1 and re.search(r"(\d|None)\s*$", line))
        ]
        return "\n".join(row for row in rows if not read_dice(row, len(self.dice) or 5))

    def corrected(self, wrong: Sequence[Cell], due: Mapping[str, int]) -> str | None:
        """As printed but with the right numbers, so that only those differ."""
        lines = list(self.lines)
        for cell in wrong:
            line = _with_value(lines[cell.row][:_MAX_WIDTH], cell.label, due)
            if line is None:
                return None
            lines[cell.row] = line
        return self.printed(lines)


def _with_value(line: str, label: str, due: Mapping[str, int]) -> str | None:
    """Tries each number on the line, until the label is read with its value beside it."""
    for number in re.finditer(r" *(-?\d+(\.\d+)?|None)", line):
        text = f"{' ' * number[0].startswith(' ')}{due[label]}".rjust(len(number[0]))
        changed = line[: number.start()] + text + line[number.end() :]
        if (label, due[label]) in [cell[:2] for cell in read_table(changed, list(due))]:
            return changed
    return None


def tables_in(
    lines: Sequence[str], count: int, labels: tuple[str, ...], pauses: Collection[int] = ()
) -> list[Table]:
    """Each with the last dice shown before it, or else the first shown after it.

    A whole table ends at the next pause. `pauses` holds the rows that end in one.
    """
    find = _remembered_places if len(lines) <= _MAX_REMEMBERED else _places
    # But for their spacing, most of a class prints the same few screens.
    spaced = tuple(" ".join(line.split()) for line in lines)
    places = find(spaced, count, labels, tuple(pauses))
    return [Table(dice, cells, lines[rows]) for dice, cells, rows in places]


def _places(
    lines: Sequence[str], count: int, labels: tuple[str, ...], pauses: tuple[int, ...]
) -> list[tuple[tuple[int, ...], list[Cell], slice]]:
    rolls = likeliest(rolls_in(lines, count)) or read_dice(
        "\n".join(line * may_be_roll(line, count) for line in lines), count
    )
    starts = [0, *(roll.row + 1 for roll in rolls)]
    most = len(labels) // 2 + 1
    found = []
    for roll, start, end in zip([None, *rolls], starts, [*starts[1:], len(lines)], strict=True):
        for pause in pauses:
            if start <= pause < end and _labels_in(lines[start : pause + 1], labels) == len(labels):
                end = pause + 1
        # A greeting may list what some of the labels pay.
        if _labels_in(lines[start:end], labels) >= (3 if roll else most):
            cells = _cells_in(lines[start:end], labels)
            found.append((roll.faces if roll else (), cells, slice(start, end)))
    if not found and len(rolls) > 1 and _labels_in(lines, labels) >= most:
        return [(rolls[0].faces, _cells_in(lines, labels), slice(None))]  # it rolls in mid-table
    if found and rolls and not found[0][0]:
        (_, cells, rows), *later = found
        return later or [(rolls[0].faces, cells, rows)]
    return found


_remembered_places = lru_cache(maxsize=2048)(_places)


def _labels_in(lines: Sequence[str], labels: tuple[str, ...]) -> int:
    return len({cell.label for cell in read_table("\n".join(lines), labels)})


def _cells_in(lines: Sequence[str], labels: tuple[str, ...]) -> list[Cell]:
    """A label that has a full row may also have a line to itself, as a title or a cheer."""
    cells = read_table("\n".join(lines), labels)
    per_row = Counter(cell.row for cell in cells)
    in_full_rows = {cell.label: cell for cell in cells if per_row[cell.row] > 1}

    def counts(cell: Cell) -> bool:
        other = in_full_rows.get(cell.label)
        if per_row[cell.row] > 1 or not other:
            return True
        # With another value and nothing to set it apart from the table, it contradicts that.
        return cell.value != other.value and _signs(cell, labels) <= _signs(other, labels)

    return list(filter(counts, cells))


def _signs(cell: Cell, labels: tuple[str, ...]) -> set[str]:
    return {":", *re.sub(r"[\d\s]", "", label_pattern(labels).sub("", cell.line))}
