"""Writes the file that an LMS imports."""

import codecs
import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from .numbers import number, written
from .sheet import Column, Sheet
from .table import Row, cell

_NO_MARK = ("", "-", "needs grading", "needs marking", "in progress")
# Some spreadsheets also split at a semicolon. A lone dash is Moodle's word for none.
_FORMULA = re.compile(r"(?:^(?!-$)|(?<=;))\s*[=+\-@]")


@dataclass(frozen=True)
class Saving:
    """Says what the upload is called, and how it is written."""

    name: str
    delimiter: str
    encoding: str
    quote_all: bool = False


def has_mark(text: str) -> bool:
    return text.casefold() not in _NO_MARK


def is_excused(text: str) -> bool:
    return text.casefold() in ("ex", "excused", "exempt", "n/a")


def marks_in(sheet: Sheet, column: Column) -> dict[int, str]:
    """Returns the marks that the column holds already, by position among the people."""
    cells = enumerate(cell(person.row, column.index) for person in sheet.people)
    return {position: text for position, text in cells if has_mark(text) and not is_excused(text)}


def upload_bytes(
    sheet: Sheet, column: Column, marks: Mapping[int, Decimal | str], saving: Saving
) -> bytes:
    """Writes only the new marks, since sending an exported one back could undo a later change."""

    def line(row: Row, mark: Decimal | str) -> list[str]:
        text = written(mark, sheet.decimal_mark) if isinstance(mark, Decimal) else mark
        before, after = (
            [row.cells[i] if i in sheet.keys else _as_text(sheet, row.cells[i]) for i in part]
            for part in (sheet.copied, sheet.copied_after)
        )
        return [*before, text, *after]

    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=saving.delimiter,
        quoting=csv.QUOTE_ALL if saving.quote_all else csv.QUOTE_MINIMAL,
    )
    writer.writerow(sheet.header[i] for i in [*sheet.copied, column.index, *sheet.copied_after])
    for row in sheet.top_rows:
        maximum = cell(row, column.index)
        writer.writerow(line(row, number(maximum) or _as_text(sheet, maximum)))
    for position, person in enumerate(sheet.people):
        # Only Moodle's worksheet is known to skip a blank; elsewhere one can erase a newer mark.
        if position in marks or sheet.is_worksheet:
            writer.writerow(line(person.row, marks.get(position, "")))
    if saving.encoding == "utf-16":
        return codecs.BOM_UTF16_LE + text.getvalue().encode("utf-16-le", "replace")
    return text.getvalue().encode(saving.encoding, "replace")


def _as_text(sheet: Sheet, text: str) -> str:
    """Keeps a spreadsheet from running a student's name or online text as a formula."""
    text = _FORMULA.sub(r"'\g<0>", text)
    # PHP would take a backslash to escape the quotation mark after it.
    return re.sub(r'\\(?="|$)', "&#92;", text) if sheet.is_worksheet else text
