"""Connects `--gradebook` and `--column` to the files on disk."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..checking.assignment import Assignment
from ..checking.results import Results
from ..errors import InputError
from ..gradebook.lms import Export, feedback_zip, read_export
from ..intake.entries import Entry
from ..report import files
from ..report.feedback import feedback

_SQLITE = b"SQLite format 3\0"
_FEEDBACK_ZIP = "feedback.zip"
_FOR_THE_LMS = ("upload.csv", "upload.xls", _FEEDBACK_ZIP)
_OUTPUTS = (*_FOR_THE_LMS, "results.json", "grades.csv", "report.html", "gradebook.sqlite")


def check_options(gradebook: Path | None, column: str | None, is_class: bool) -> None:
    if column is not None and gradebook is None:
        raise InputError("--column names a column of an export, so it needs --gradebook FILE.")
    if gradebook and not is_class and not _read(gradebook).startswith(_SQLITE):
        raise InputError("--gradebook needs a class, as a folder or zip, and not one file.")


def open_export(
    gradebook: Path | None, column: str | None, assignment: Assignment
) -> Export | None:
    """None also for nbgrader's database, which is no export."""
    if gradebook is None or (data := _read(gradebook)).startswith(_SQLITE):
        return None
    return read_export(gradebook.name, data, column, [assignment.name, assignment.title])


def _read(gradebook: Path) -> bytes:
    try:
        return gradebook.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read the gradebook {gradebook}: {error.strerror}.") from None


def protect(out: Path, *inputs: Path | None) -> None:
    """Stops a run that would write over one of its own inputs."""
    targets = [*(out / name for name in _OUTPUTS), *out.glob("feedback/*")]
    for source in filter(None, inputs):
        if any(os.path.exists(target) and target.samefile(source) for target in targets):
            raise InputError(
                f"The results would overwrite {source}; move it, or choose another folder with -o."
            )


def was_written(out: Path) -> bool:
    """Whether a run has written here, or to an assignment's folder just below."""
    return any(
        all(os.path.exists(folder / name) for name in ("results.json", "grades.csv", "feedback"))
        for folder in (out, *out.glob("*"))
    )


def complete(entries: Sequence[Entry], export: Export) -> None:
    origins = export.completed({entry.id: entry.origin for entry in entries})
    for entry in entries:
        entry.origin = origins[entry.id]


def write(results: Results, export: Export | None, out: Path) -> list[str]:
    """Writes what goes back to the LMS, and gives the lines to tell the instructor."""
    lines, written = [], []
    archive = feedback_zip(results, lambda one: feedback(one, results.title, results.max_score))
    if archive:
        files.replace_file(out, _FEEDBACK_ZIP, archive)
        written.append(_FEEDBACK_ZIP)
        lines.append(f"Wrote {out / _FEEDBACK_ZIP}, with feedback for those who are graded.")
    if export:
        upload = export.filled(results)
        files.replace_file(out, upload.name, upload.data)
        written.append(upload.name)
        lines += [f"Wrote {out / upload.name}.", *upload.lines]
    stale = [name for name in _FOR_THE_LMS if name not in written and (out / name).exists()]
    return lines + [f"{out / name} is not from this run; do not upload it." for name in stale]
