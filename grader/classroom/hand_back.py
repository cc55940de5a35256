"""Connects `--gradebook` and `--column` to the files on disk."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..course.catalog import Course
from ..errors import InputError
from ..gradebook.marks import ClassMarks
from ..intake.entry import Entry
from ..lms.exports.columns import refuse_if_for_another
from ..lms.feedback import feedback_zip
from ..lms.nbgrader import database as nbgrader
from ..lms.reading import read_export
from ..report import files
from ..report.feedback import feedback
from ..report.names import FEEDBACK_ZIP, FOR_THE_LMS, OUTPUTS
from ..results import Results


def open_gradebook(
    gradebook: Path, column: str | None, course: Course, name: str, entries: Sequence[Entry]
) -> bytes | None:
    """Gives an export's bytes, after adding what it knows to the entries; None for nbgrader's."""
    if nbgrader.is_database(gradebook):
        if column is not None:
            raise InputError("--column names a column of an export; nbgrader's database has none.")
        nbgrader.check_database(gradebook)
        return None
    try:
        data = gradebook.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read the gradebook {gradebook}: {error.strerror}.") from None
    export = read_export(gradebook.name, data, column, [name, course.settings(name).title])
    if column is None:
        refuse_if_for_another(export.sheet, export.column, name, course.names())
    origins = export.completed({entry.id: entry.origin for entry in entries})
    for entry in entries:
        entry.origin = origins[entry.id]
    return data


def protect(out: Path, *inputs: Path | None) -> None:
    """Stops a run that would write over one of its own inputs."""
    targets = [target for name in OUTPUTS if os.path.exists(target := out / name)]
    for source in filter(None, inputs):
        in_feedback = source.resolve().parent == (out / "feedback").resolve()
        if source.exists() and (in_feedback or any(map(source.samefile, targets))):
            raise InputError(
                f"The results would overwrite {source}; move it, or choose another folder with -o."
            )


def hand_back(marks: ClassMarks, results: Results, out: Path) -> list[str]:
    """Writes what goes back to the LMS or nbgrader, and gives the lines to tell the instructor."""
    run, lines, written = marks.run, [], []
    archive = feedback_zip(results, lambda one: feedback(one, results.title, results.max_score))
    if archive:
        files.replace_file(out, FEEDBACK_ZIP, archive)
        written.append(FEEDBACK_ZIP)
        lines.append(f"Wrote {out / FEEDBACK_ZIP}, with feedback for those who are graded.")
    if run.gradebook and marks.export is not None:
        name = Path(run.gradebook).name
        export = read_export(name, marks.export, run.column, [run.assignment, run.title])
        upload = export.filled(results)
        files.replace_file(out, upload.name, upload.data)
        written.append(upload.name)
        lines += [f"Wrote {out / upload.name}.", *upload.lines]
    elif run.gradebook:
        nbgrader.check_database(Path(run.gradebook))
        lines += nbgrader.write_marks(Path(run.gradebook), results, penalties=bool(run.late))
    stale = [name for name in FOR_THE_LMS if name not in written and (out / name).exists()]
    return lines + [f"{out / name} is not from this run; do not upload it." for name in stale]
