"""Tells which LMS an export is from, and stops at anything that could misplace a mark."""

from collections.abc import Sequence
from decimal import Decimal

from ..errors import InputError
from ..text import one_line
from .exports.columns import choose_column
from .exports.numbers import number
from .exports.sheet import Column, Sheet
from .exports.table import Table, tables
from .systems import SYSTEMS, system_of
from .upload import Export


def read_export(name: str, data: bytes, column: str | None, assignment: Sequence[str]) -> Export:
    """`assignment` is what a column for it may be called, such as its name and its title."""
    try:
        found = [one for readings in tables(data) if (one := _recognised(readings))]
        if not found:
            raise InputError(
                "its headings are not those of an export from Canvas, Moodle, Blackboard or "
                "Brightspace"
            )
        if len(found) > 1:
            raise InputError("several of its worksheets hold an export; keep only one")
        [(table, sheet)] = found
        _check_rows(table, sheet)
        chosen = choose_column(sheet, column, assignment)
        return Export(sheet, chosen, _maximum(sheet, chosen), system_of(sheet).saving(table, data))
    except InputError as cause:
        raise InputError(one_line(f"Cannot use the gradebook {name}: {cause}.")) from None


def _recognised(readings: list[Table]) -> tuple[Table, Sheet] | None:
    sheets = (
        (table, read(table))
        for table in readings
        for system in SYSTEMS
        for read in system.export_readers
    )
    return next(((table, sheet) for table, sheet in sheets if sheet), None)


def _check_rows(table: Table, sheet: Sheet) -> None:
    if table.fault:
        raise InputError(table.fault)
    for row in table.rows:
        if "".join(row.cells[len(table.header) :]).strip():
            raise InputError(f"row {row.number} has more cells than there are headings")
    if not sheet.people:
        raise InputError("it lists no students")


def _maximum(sheet: Sheet, column: Column) -> Decimal | None:
    if not column.maximum:
        return None
    maximum = number(column.maximum)
    if maximum is None or maximum <= 0:
        raise InputError(
            f"the maximum of {sheet.header[column.index]!r} is {column.maximum!r}, and marks can "
            "only be scaled to a positive number that is written like 1000 or 7.5"
        )
    return maximum
