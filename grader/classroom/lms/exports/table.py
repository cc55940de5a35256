"""Reads rows of text from a file, however a spreadsheet has saved it."""

import codecs
import csv
import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from ....errors import InputError
from ....intake.decoding import decode

T = TypeVar("T")

MAX_TABLE_BYTES = 50 * 2**20
_MAX_TITLE_ROWS = 20
_WORKBOOK = b"PK\x03\x04"
_MAX_CELL = 2**24  # Moodle puts whole online texts into cells
_MAX_ROWS = 2**20  # of a worksheet in Excel
_MAX_WORKBOOK_CELLS = 5_000_000  # with the empty ones before each row's last


@dataclass(frozen=True)
class Row:
    """Holds one row's cells, as text."""

    number: int  # as a spreadsheet shows it
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """Holds a header and the rows below it."""

    header: list[str]
    rows: list[Row]  # at least as wide as the header
    delimiter: str
    fault: str = ""  # why the rest of the file could not be read
    headings: list[str] = field(default_factory=list)  # the header, `folded`

    def find(self, *names: str) -> int | None:
        """Returns the index of the column with the first of these headings that the table has."""
        for name in map(folded, names):
            if self.headings.count(name) > 1:
                raise InputError(f"it has two columns {self.header[self.headings.index(name)]!r}")
            if name in self.headings:
                return self.headings.index(name)
        return None


def folded(text: str) -> str:
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFC", text)).casefold()


def cell(row: Row, column: int | None) -> str:
    return "" if column is None else row.cells[column].strip()


def read_table(data: bytes, read: Callable[[Table], T | None]) -> tuple[Table, T] | None:
    """Finds the table in a file, and what `read` makes of it.

    `read` returns None for a table whose headings it does not know.
    """
    found = []
    for readings in _readings(data):
        fitting = ((table, made) for table in readings if (made := read(table)) is not None)
        found += list(itertools.islice(fitting, 1))
    if len(found) > 1:
        raise InputError("several of its worksheets hold such a table; keep only one")
    for table, _ in found:
        if table.fault:
            raise InputError(table.fault)
        for row in table.rows:
            if "".join(row.cells[len(table.header) :]).strip():
                raise InputError(f"row {row.number} has more cells than there are headings")
    return found[0] if found else None


def table_bytes(path: Path, kind: str = "") -> bytes:
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise InputError(f"{path} is larger than {MAX_TABLE_BYTES // 2**20} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {kind}{path}: {error.strerror}.") from None


def is_unicode(data: bytes) -> bool:
    """Says whether a file is in Unicode. If not, its letters outside ASCII are a guess."""
    marks = (_WORKBOOK, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
    return data.startswith(marks) or b"\0" in data or data.decode(errors="ignore").encode() == data


def _readings(data: bytes) -> Iterator[Iterator[Table]]:
    """Yields every way to read each worksheet, since only the headings show which way is right."""
    if data.startswith(_WORKBOOK):
        for grid in _read_xlsx_sheets(data):
            yield _below_titles(grid, ",")
        return
    # Only Excel's "CSV (Macintosh)" ends its lines like this.
    from_a_mac = not is_unicode(data) and b"\r" in data and not data.count(b"\r\n")
    text = decode(data.decode("mac_roman").encode() if from_a_mac else data)
    if text is None:
        raise InputError("it holds binary data but is no .xlsx workbook; save it as CSV")
    if not text.strip():
        raise InputError("it is empty")
    yield (table for mark in ",;\t|" if mark in text for table in _split(text, mark))


def _split(text: str, delimiter: str) -> Iterator[Table]:
    """Yields the tables that a text may hold, if its cells are split at this delimiter."""
    csv.field_size_limit(max(_MAX_CELL, csv.field_size_limit()))
    # An unclosed quotation mark swallows this last row. csv's strict mode would refuse too much.
    lines = io.StringIO(f"{text}\nend")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        *grid, last = reader
    except csv.Error:
        raise InputError(
            f"a cell in line {reader.line_num} is larger than {_MAX_CELL // 2**20} MB"
        ) from None
    fault = "" if last == ["end"] else f"a quotation mark in row {len(grid) + 1} is never closed"
    return _below_titles(grid, delimiter, fault)


def _below_titles(grid: list[list[str]], delimiter: str, fault: str = "") -> Iterator[Table]:
    """Yields a table for each early row that could be the header, as titles may come first."""
    rows = [Row(number, cells) for number, cells in enumerate(grid, 1) if "".join(cells).strip()]
    for index, top in enumerate(rows[:_MAX_TITLE_ROWS]):
        named = [column for column, heading in enumerate(top.cells) if heading.strip()]
        if len(named) < 2:
            continue
        start, end = named[0], named[-1] + 1
        header = [heading.strip() for heading in top.cells[start:end]]
        below = [
            Row(row.number, row.cells[start:] + [""] * (end - max(start, len(row.cells))))
            for row in rows[index + 1 :]
            if row.cells != top.cells
        ]
        yield Table(header, below, delimiter, fault, list(map(folded, header)))


def _read_xlsx_sheets(data: bytes) -> list[list[list[str]]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles
            return list(_grids(data))
    except InputError:
        raise
    except Exception:  # a damaged workbook can raise nearly anything
        raise InputError("it is not a readable .xlsx workbook; save it as CSV") from None


def _grids(data: bytes) -> Iterator[list[list[str]]]:
    """Reads only the cells that the file has, as a formatted one can lie far from the rest."""
    import openpyxl

    too_large = InputError("it is too large a workbook; save the table as CSV")
    members, room = zipfile.ZipFile(io.BytesIO(data)).infolist(), _MAX_WORKBOOK_CELLS
    if sum(member.file_size for member in members) > MAX_TABLE_BYTES:
        raise too_large
    book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()
        grid = []
        for row in itertools.islice(sheet.iter_rows(), _MAX_ROWS):
            if (room := room - len(row)) < 0:
                raise too_large
            grid.append(list(map(_shown, row)))
        yield grid


def _shown(box: Any) -> str:
    """Returns a workbook's cell as text, much as the spreadsheet shows it."""
    value = box.value
    if isinstance(value, datetime) and "h" not in box.number_format.lower():
        return str(value).removesuffix(" 00:00:00")  # a date alone must not mean its first second
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    if "%" in box.number_format:
        return f"{value * 100:g}%"
    if value != int(value):
        # A fourth decimal keeps 1.125 from looking like thousands.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", repr(value))
    padded = not box.number_format.strip("0")  # a format such as 00000000 shows leading zeros
    return str(int(value)).zfill(len(box.number_format) if padded else 0)
