"""Decides which export and column take the marks: those given, or else the last run's."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..course.catalog import Course
from ..errors import InputError
from ..origin import Origin
from .gradebook.marks import ClassMarks
from .lms.exports.columns import refuse_if_for_another, refuse_if_moved, refuse_if_taken
from .lms.exports.table import table_bytes
from .lms.nbgrader import database as nbgrader
from .lms.reading import read_export
from .lms.upload import Export
from .options import GradingOptions


@dataclass(frozen=True)
class Destination:
    """Says where the marks go. A path without an export is that of nbgrader's database."""

    path: str | None = None
    data: bytes | None = None
    export: Export | None = None
    column: str | None = None  # as the instructor asked for it
    warnings: Sequence[str] = ()


def export_of(marks: ClassMarks) -> Export | None:
    run = marks.run
    if run.gradebook is None or marks.export is None:
        return None
    titles = run.assignment, run.title
    return read_export(Path(run.gradebook).name, marks.export, run.heading or run.column, titles)


def choose_destination(
    options: GradingOptions,
    course: Course,
    name: str,
    origins: Sequence[Mapping[str, Origin]],
    before: ClassMarks | None,
) -> Destination:
    """Picks the export and its column. `origins` has each download's students, by id."""
    if options.gradebook:
        chosen = _read_destination(options.gradebook)
    else:
        chosen = _remembered(before) if before else Destination()
    if chosen.path is None or chosen.data is None:
        if options.column is not None and chosen.path:
            raise InputError("--column names a column of an export; nbgrader's database has none.")
        if options.column is not None:
            raise InputError("--column names a column of an export, so it needs --gradebook FILE.")
        return chosen
    file = Path(chosen.path).name
    export, column = _with_column(file, chosen.data, options.column, course, name, before)
    try:
        for download in origins:
            export.matches(download)
    except InputError as misfit:
        if options.gradebook or options.add:
            raise
        return Destination(warnings=[f"{misfit} The last run's export, {file}, was left out."])
    return replace(chosen, export=export, column=column)


def _read_destination(path: Path) -> Destination:
    if nbgrader.is_database(path):
        nbgrader.check_database(path)
        return Destination(str(path.resolve()))
    return Destination(str(path.resolve()), table_bytes(path, "the gradebook "))


def _remembered(before: ClassMarks) -> Destination:
    """Returns the last run's export as it was stored, since its file may have been replaced."""
    if (path := before.run.gradebook) is None:
        return Destination()
    if before.export is None:
        if Path(path).exists():
            return _read_destination(Path(path))
        return Destination(warnings=[f"{path} is gone, so no mark was written into it."])
    warning = f"The export is {Path(path).name}, as it was when you last gave it."
    with contextlib.suppress(InputError):
        if table_bytes(Path(path)) != before.export:
            warning += " That file has changed since; to use it, give --gradebook again."
    return Destination(path, before.export, warnings=[warning])


def _with_column(
    file: str, data: bytes, asked: str | None, course: Course, name: str, before: ClassMarks | None
) -> tuple[Export, str | None]:
    """Reads an export, and chooses its column: the one asked for, the last run's, or by name.

    It also returns the name that the instructor has given for the column, now or earlier.
    """
    titles = name, course.settings(name).title
    if asked is not None:
        return read_export(file, data, asked, titles), asked
    earlier = export_of(before) if before else None
    if before and earlier and before.run.heading and before.export == data:
        return earlier, before.run.column
    if before and earlier and before.run.column is not None:
        with contextlib.suppress(InputError):  # a heading changes with the column's points
            return read_export(file, data, earlier.heading, titles), before.run.column
        return read_export(file, data, before.run.column, titles), before.run.column
    export = read_export(file, data, None, titles, earlier.heading if earlier else "")
    refuse_if_for_another(export.sheet, export.column, name, course.names())
    if earlier and earlier.column.title != export.column.title:
        refuse_if_moved(export.sheet, export.column, earlier.heading, titles)
    try:
        refuse_if_taken(export.sheet, export.column, titles)
    except InputError:
        if not (before and earlier and earlier.heading == export.heading):
            raise
        # The column may hold our own marks, imported before the adjustments or after them.
        if not export.holds_marks_of(before.results(), replace(before, events=()).results()):
            raise
    return export, None
