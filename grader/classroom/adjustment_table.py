"""Reads the columns and rows of a spreadsheet of adjustments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from ..errors import InputError
from ..results import Standing
from ..text import listed, printable
from .lms.exports.numbers import number
from .lms.exports.sheet import identifier
from .lms.exports.table import Row, Table, cell, folded, read_table

_MAX_CHARACTERS = 32_767  # of a cell in Excel
_WHO = ("id", "student", "student id", "username", "email")
_OURS = ("id", "name", "status", "score", "max_score")  # the first columns of grades.csv
_CHANGES = {
    "score": ("score", "total", "mark", "grade"),
    "comment": ("comment", "comments"),
    "due": ("due",),
    "submitted": ("submitted",),
    "accept": ("accept",),
    "excuse": ("excuse", "excused"),
}


@dataclass(frozen=True)
class AdjustmentRow:
    """Holds the cells of one spreadsheet row that are not blank."""

    number: int
    student: str
    name: str
    cells: dict[str, str]  # by the kind of change
    scores: dict[str, str]  # by check
    is_ours: bool  # the row looks like one of grades.csv

    @property
    def size(self) -> int:
        return len(self.cells) + len(self.scores)

    def without(self, original: "AdjustmentRow") -> "AdjustmentRow":
        """Returns this row with only the cells that differ from the original's."""
        cells = _differing_cells(self.cells, original.cells)
        scores = _differing_cells(self.scores, original.scores)
        return replace(self, cells=cells, scores=scores)

    def merged(self, later: "AdjustmentRow") -> "AdjustmentRow":
        """Joins a later row about the same student to this one, unless they conflict."""
        for own, other in ((self.cells, later.cells), (self.scores, later.scores)):
            if twice := sorted(_differing_cells(own, other).keys() & other.keys()):
                raise InputError(f"Row {self.number} gives this student another {twice[0]}.")
        return replace(self, cells=self.cells | later.cells, scores=self.scores | later.scores)


def score_in(text: str) -> Decimal | None:
    """Reads a score. Nobody has thousands of points, so 12.125 has three decimals here."""
    return number(f"{text}0" if re.fullmatch(r"\d+\.\d{3}", text) else text)


def read_rows(data: bytes, checks: Sequence[str]) -> tuple[list[AdjustmentRow], list[str]]:
    """Returns the spreadsheet's rows, and the headings of the columns that were not understood."""
    try:
        found = read_table(data, lambda table: _Columns.of(table, checks))
    except InputError as cause:
        raise InputError(f"{cause}.") from None
    if not found:
        raise InputError(
            f"it needs a column id or name, and one of {listed([*_CHANGES, *checks], 'or')}. "
            "An LMS's export or upload will not do, as its marks may be scaled."
        )
    table, columns = found
    used = {columns.who, columns.name, columns.check, columns.maximum}
    used |= {*columns.changes.values(), *columns.scores.values()}
    unused = [heading for at, heading in enumerate(table.header) if heading and at not in used]
    return [columns.line(row, checks) for row in table.rows], unused


@dataclass(frozen=True)
class _Columns:
    who: int | None
    name: int | None
    check: int | None  # the column that says which check a row's score is for
    maximum: int | None
    changes: dict[str, int]
    scores: dict[str, int]

    @classmethod
    def of(cls, table: Table, checks: Sequence[str]) -> "_Columns | None":
        """Finds the columns by their headings, or returns None if it is no table of changes."""
        # A check may be named like one of the first columns. In grades.csv, the later one is its
        # own.
        is_ours = table.headings[: len(_OURS)] == list(map(folded, _OURS))
        own = len(_OURS) if is_ours else 0
        rest = replace(table, headings=[""] * own + table.headings[own:])
        others = [check for check in checks if own or check not in _OURS]
        scores = {check: at for check in others if (at := rest.find(check)) is not None}
        free = ["" if at in scores.values() else name for at, name in enumerate(table.headings)]
        table = replace(table, headings=free)
        who, name = table.find(*_WHO), table.find("name")
        changes = {k: at for k, names in _CHANGES.items() if (at := table.find(*names)) is not None}
        if (who is None and name is None) or not (changes or scores):
            return None
        if (status := table.find("status")) is not None:
            changes["status"] = status
        return cls(who, name, table.find("check"), table.find("max_score"), changes, scores)

    def line(self, row: Row, checks: Sequence[str]) -> AdjustmentRow:
        """Reads the student and the changes from one row."""
        read = [self.who, self.name, self.check, *self.changes.values(), *self.scores.values()]
        if any(len(cell(row, at)) > _MAX_CHARACTERS for at in read):
            raise InputError(f"row {row.number} has a cell of over {_MAX_CHARACTERS:,} characters.")
        cells, scores = (
            {kind: text for kind, at in columns.items() if (text := printable(cell(row, at)))}
            for columns in (self.changes, self.scores)
        )
        if (check := cell(row, self.check)) and "score" in cells:
            check = next((known for known in checks if folded(known) == folded(check)), check)
            scores[check] = cells.pop("score")
        student, name = _unguarded(identifier(row, self.who)), _unguarded(cell(row, self.name))
        is_ours = cells.get("status", "").casefold() in list(Standing) or self.maximum is not None
        return AdjustmentRow(row.number, student, name, cells, scores, is_ours)


def _differing_cells(cells: dict[str, str], original: dict[str, str]) -> dict[str, str]:
    def value(text: str) -> object:
        return text.casefold() if score_in(text) is None else score_in(text)

    return {k: text for k, text in cells.items() if value(text) != value(original.get(k, ""))}


def _unguarded(text: str) -> str:
    """Removes the apostrophe by which grades.csv keeps a cell from being a formula."""
    return re.sub(r"(^|;)'(?=\s*[=+\-@])", r"\1", text)
