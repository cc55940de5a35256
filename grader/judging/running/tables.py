"""Lays out a DataFrame, a Series or an array that is too large for a sentence."""

from collections.abc import Iterable
from typing import Any

from ...text import counted, one_line, shorten
from .arrays import Cells, cells_of
from .values import same

_ROWS = 8
_WIDTH = 76
_CELL = 18


def tables_of(
    given: Iterable[Any], got: Any = None, due: Any = None, within: float | None = 0
) -> str:
    """Returns tables to add to a message that could show the values only in brief."""
    own, wanted = cells_of(got), cells_of(due)
    at = _first_difference(own, wanted, within) if own and wanted else 0
    parts = [("It was given", cells_of(value), 0) for value in given]
    parts += [("Yours is", own, at), ("This was due", wanted, at)]
    lines = []
    for heading, cells, number in parts:
        if cells and not cells.is_short and 0 < len(cells.shape) <= 2 and cells.values:
            lines += [f"{heading}:", *(f"    {row}" for row in _table(cells, number))]
    return "".join(f"\n{line}" for line in lines)


def _first_difference(got: Cells, due: Cells, within: float | None) -> int:
    pairs = enumerate(zip(got.values, due.values, strict=False))
    differing = (number for number, pair in pairs if not same(*pair, within))
    return next(differing, 0) if got.shape[1:] == due.shape[1:] else 0


def _table(cells: Cells, number: int) -> list[str]:
    """Lays out the rows and columns that fit, including the value of that number."""
    height, width = [*cells.shape, 1][:2]
    row_labels, column_labels = [*cells.labels, None, None][:2]
    row, column = divmod(number, width)
    rows = range(height)[max(0, min(row - _ROWS // 2, height - _ROWS)) :][:_ROWS]

    def column_of(heading: Any, values: list[Any]) -> list[str]:
        texts = [shorten(one_line(_cell_text(one)), _CELL) for one in [heading, *values]]
        return [text.rjust(max(map(len, texts))) for text in texts]

    def fitting(first: int) -> list[list[str]]:
        found = [column_of("", [row_labels[at] if row_labels else at for at in rows])]
        for at in range(first, width):
            heading = column_labels[at] if column_labels else at if len(cells.shape) == 2 else ""
            own = column_of(heading, [cells.values[down * width + at] for down in rows])
            if sum(len(one[0]) + 2 for one in [*found, own]) > _WIDTH:
                break
            found.append(own)
        return found

    columns = fitting(0)
    if column >= len(columns) - 1:
        columns = fitting(column)
    lines = [line for parts in zip(*columns, strict=True) if (line := "  ".join(parts)).strip()]
    left_out = [(height - len(rows), "row"), (width - len(columns) + 1, "column")]
    if more := " and ".join(counted(count, f"more {noun}") for count, noun in left_out if count):
        lines.append(f"({more})")
    return lines


def _cell_text(value: Any) -> str:
    return repr(float(f"{value:.10g}")) if isinstance(value, float) else str(value)
