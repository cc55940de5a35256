"""Finds the tables on a screen that score a roll, each with its dice."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .dice import read_dice
from .rolls import likeliest, may_be_roll, rolls_in
from .tables import Cell, label_pattern, read_table

_MAX_WIDTH = 200  # of a row that a page shows
_MAX_REMEMBERED = 40  # lines


@dataclass(frozen=True)
class Table:
    """Holds a score table and its `dice`, if any were found. A cell's `row` indexes `lines`."""

    dice: tuple[int, ...]
    cells: list[Cell]
    lines: Sequence[str]

    @cached_property
    def content(self) -> object:
        return self.dice, tuple((cell.label, cell.value) for cell in self.cells)

    def printed(self, lines: Sequence[str] = ()) -> str:
        """Returns the table's rows, with any adjoining line that may be a misspelt row."""
        first, last = self.cells[0].row, self.cells[-1].row
        rows = [
            line[:_MAX_WIDTH].rstrip()
            for row, line in enumerate((lines or self.lines)[: last + 2])
            if first <= row <= last or (row >= first - 1 and re.search(r"(\d|None)\s*$", line))
        ]
        return "\n".join(row for row in rows if not read_dice(row, len(self.dice) or 5))

    def corrected(self, wrong: Sequence[Cell], due: Mapping[str, int]) -> str | None:
        """Returns the table as printed but with the right numbers, or None if they do not fit."""
        lines = list(self.lines)
        for cell in wrong:
            line = _with_value(lines[cell.row][:_MAX_WIDTH], cell.label, due)
            if line is None:
                return None
            lines[cell.row] = line
        return self.printed(lines)


def _with_value(line: str, label: str, due: Mapping[str, int]) -> str | None:
    """Returns the line with the label's number replaced by the due one, or None if it has none."""
    for number in re.finditer(r" *(-?\d+(\.\d+)?|None)", line):
        text = f"{' ' if number[0].startswith(' ') else ''}{due[label]}".rjust(len(number[0]))
        changed = line[: number.start()] + text + line[number.end() :]
        if (label, due[label]) in [cell[:2] for cell in read_table(changed, list(due))]:
            return changed
    return None


def tables_in(
    lines: Sequence[str], count: int, labels: tuple[str, ...], pauses: Collection[int] = ()
) -> list[Table]:
    """Returns the tables, each with the last dice shown before it, or else the first after it.

    A whole table ends at the next pause. `pauses` holds the rows that end in a pause.
    """
    find = _remembered_places if len(lines) <= _MAX_REMEMBERED else _table_places
    # Apart from their spacing, most of a class prints the same few screens.
    spaced = tuple(" ".join(line.split()) for line in lines)
    places = find(spaced, count, labels, tuple(pauses))
    return [Table(dice, cells, lines[rows]) for dice, cells, rows in places]


def _table_places(
    lines: Sequence[str], count: int, labels: tuple[str, ...], pauses: tuple[int, ...]
) -> list[tuple[tuple[int, ...], list[Cell], slice]]:
    """Returns the dice, the cells and the range of lines of each table on the screen."""
    rolls = likeliest(rolls_in(lines, count)) or read_dice(
        "\n".join(line if may_be_roll(line, count) else "" for line in lines), count
    )
    starts = [0, *(roll.row + 1 for roll in rolls)]
    most = len(labels) // 2 + 1
    found = []
    for roll, start, end in zip([None, *rolls], starts, [*starts[1:], len(lines)], strict=True):
        for pause in pauses:
            if start <= pause < end and (
                _count_labels(lines[start : pause + 1], labels) == len(labels)
            ):
                end = pause + 1
        # A greeting may list what some of the labels pay.
        if _count_labels(lines[start:end], labels) >= (3 if roll else most):
            cells = _cells_in(lines[start:end], labels)
            found.append((roll.faces if roll else (), cells, slice(start, end)))
    if not found and len(rolls) > 1 and _count_labels(lines, labels) >= most:
        return [(rolls[0].faces, _cells_in(lines, labels), slice(None))]  # It rolls within a table.
    if found and rolls and not found[0][0]:
        (_, cells, rows), *later = found
        return later or [(rolls[0].faces, cells, rows)]
    return found


_remembered_places = lru_cache(maxsize=2048)(_table_places)


def _count_labels(lines: Sequence[str], labels: tuple[str, ...]) -> int:
    return len({cell.label for cell in read_table("\n".join(lines), labels)})


def _cells_in(lines: Sequence[str], labels: tuple[str, ...]) -> list[Cell]:
    """Returns a table's cells. A title or a cheer that repeats a label is left out."""
    cells = read_table("\n".join(lines), labels)
    per_row = Counter(cell.row for cell in cells)
    in_full_rows = {cell.label: cell for cell in cells if per_row[cell.row] > 1}

    def counts(cell: Cell) -> bool:
        other = in_full_rows.get(cell.label)
        if per_row[cell.row] > 1 or not other:
            return True
        # A lone cell that has another value, and looks like the table's rows, contradicts them.
        return cell.value != other.value and _separators(cell, labels) <= _separators(other, labels)

    return list(filter(counts, cells))


def _separators(cell: Cell, labels: tuple[str, ...]) -> set[str]:
    """Returns ":" and each character of the cell's line that is no label, digit or space."""
    return {":", *re.sub(r"[\d\s]", "", label_pattern(labels).sub("", cell.line))}
