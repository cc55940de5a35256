"""Reduces an array, a Series or a DataFrame to its labels and cells, which are all that counts."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Any

from ...sandbox.array_parts import array_kind, scalar
from ...text import counted

_SHORT = 72  # a value that takes more characters is shown as a table
_SHOWN = 60  # more cells would not fit in a message


@dataclass(frozen=True)
class Cells:
    """Holds `values` row by row. `labels` has the labels of the rows, and then of the columns."""

    kind: str
    shape: tuple[int, ...]
    labels: tuple[list[Any], ...]
    values: list[Any]

    @property
    def noun(self) -> str:
        return {"ndarray": "an array", "Index": "an Index"}.get(self.kind, f"a {self.kind}")

    def where(self, number: int) -> str:
        """Says in words where the value of that number stands."""
        position: list[int] = []
        for length in reversed(self.shape):
            number, along = divmod(number, length)
            position.insert(0, along)
        if not self.labels:
            return f"at {position}"
        names = zip(("row", "column"), self.labels, position, strict=False)
        return "in " + ", ".join(f"{axis} {labels[at]!r}" for axis, labels, at in names)

    @property
    def is_short(self) -> bool:
        return len(self._as_constructor_call()) <= _SHORT

    def __repr__(self) -> str:
        """Shows the value on one line, alike with every version of NumPy and pandas."""
        if self.is_short or len(self.shape) > 2 or not self.values:
            return self._as_constructor_call()
        nouns = ("row", "column") if len(self.shape) == 2 else ("value",)
        sizes = " and ".join(map(counted, self.shape, nouns))
        return f"<{self.kind.removeprefix('nd')} of {sizes}>"

    def _as_constructor_call(self) -> str:
        values = [str(one) if isinstance(one, date) else one for one in self.values[:_SHOWN]]
        if self.kind == "Series":
            pairs = zip(self.labels[0], values, strict=False)
            return f"Series({{{', '.join(f'{label!r}: {value!r}' for label, value in pairs)}}})"
        for length in reversed(self.shape[1:]):
            values = [values[at : at + length] for at in range(0, len(values), length or 1)]
        if self.kind != "DataFrame":
            return f"{self.kind.removeprefix('nd')}({values})"
        rows, columns = self.labels
        index = "" if rows == list(range(len(rows))) else f", index={rows[:_SHOWN]}"
        return f"DataFrame(columns={columns[:_SHOWN]}, data={values}{index})"


def cells_of(value: Any) -> Cells | None:
    """Returns the labels and cells of an array or a table, or None for any other value."""
    if not (kind := array_kind(value)):
        return None
    if kind == "ndarray":
        values = value.flat if value.dtype.kind in "mMO" else value.flatten().tolist()
        return Cells(kind, value.shape, (), list(map(scalar, values)))
    if kind == "DataFrame":  # by columns, as each has a type of its own
        rows = zip(*(_plain(column) for _, column in value.items()), strict=True)
        values = [cell for row in rows for cell in row]
    else:
        values = _plain(value)
    return Cells(kind, value.shape, tuple(map(_plain, getattr(value, "axes", ()))), values)


def _plain(column: Any) -> list[Any]:
    """Returns a column's values, with NaN for each of the ways in which pandas says "missing"."""
    return [math.nan if cell is None else cell for cell in map(scalar, column.tolist())]
