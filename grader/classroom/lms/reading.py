"""Tells which LMS an export is from, and stops at anything that could misplace a mark."""

from collections.abc import Sequence
from decimal import Decimal

from ...errors import InputError
from ...text import one_line
from .exports.columns import choose_column
from .exports.numbers import number
from .exports.sheet import Column, Sheet
from .exports.table import Table, is_unicode, read_table
from .systems import SYSTEMS, system_of
from .upload import Export


def read_export(
    name: str, data: bytes, column: str | None, assignment: Sequence[str], earlier: str = ""
) -> Export:
    """Reads an export, and chooses its column for the marks.

    `assignment` has what such a column may be called. `earlier` is the heading of the column that
    took the marks last time.
    """
    try:
        if not (found := read_table(data, _read_as_any_lms)):
            raise InputError(
                "its headings are not those of an export from Canvas, Moodle, Blackboard or "
                "Brightspace"
            )
        table, sheet = found
        if not sheet.people:
            raise InputError("it lists no students")
        chosen = choose_column(sheet, column, assignment, earlier)
        saving = system_of(sheet).saving(table, data)
        return Export(sheet, chosen, _validated_maximum(sheet, chosen), saving, is_unicode(data))
    except InputError as cause:
        raise InputError(one_line(f"Cannot use the gradebook {name}: {cause}.")) from None


def _read_as_any_lms(table: Table) -> Sheet | None:
    sheets = (read(table) for system in SYSTEMS for read in system.export_readers)
    return next(filter(None, sheets), None)


def _validated_maximum(sheet: Sheet, column: Column) -> Decimal | None:
    """Returns the column's maximum, or None if it has none. It must be a positive number."""
    if not column.maximum:
        return None
    maximum = number(column.maximum)
    if maximum is None or maximum <= 0:
        raise InputError(
            f"the maximum of {sheet.header[column.index]!r} is {column.maximum!r}, and marks can "
            "only be scaled to a positive number that is written like 1000 or 7.5"
        )
    return maximum
