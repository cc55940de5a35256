"""Writes what goes back to the LMS."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..report.feedback import feedback
from ..report.names import FEEDBACK_ZIP, FOR_THE_LMS, OUTPUTS, feedback_files
from ..report.wording import name_and_id
from ..results import Results, StudentResult
from ..text import counted, listed
from .destination import export_of
from .gradebook.marks import ClassMarks
from .gradebook.records import GradingRun
from .lms.feedback import can_deliver, feedback_zip, is_left_to_send
from .lms.nbgrader import database as nbgrader
from .lms.systems import system_of
from .outputs import Outputs
from .wording import some


class HandedBack(NamedTuple):
    """Holds what to tell the instructor, and the names of the files that were written."""

    lines: list[str]
    names: list[str]


def protect(out: Path, *inputs: Path | None) -> None:
    """Stops a run that would write over one of its own inputs."""
    targets = [target for name in OUTPUTS if os.path.exists(target := out / name)]
    for source in filter(None, inputs):
        in_feedback = source.resolve().parent == (out / "feedback").resolve()
        if source.exists() and (in_feedback or any(map(source.samefile, targets))):
            raise InputError(
                f"The results would overwrite {source}; move it, or choose another folder with -o."
            )


def is_copy(run: GradingRun, out: Path) -> bool:
    return run.folder not in ("", str(out.resolve()))


def _page_in(out: Path, student: StudentResult) -> str:
    """Reads back the student's page, since `results` lack the code that drawing it would need."""
    _, page = feedback_files(student.id)
    return (out / page).read_bytes().decode()


def hand_back(marks: ClassMarks, results: Results, out: Path, outputs: Outputs) -> HandedBack:
    """Writes the upload and feedback.zip, or the marks into nbgrader's database."""
    run, lines, written = marks.run, list[str](), list[str]()
    archive = feedback_zip(
        results,
        lambda one: feedback(one, results.title, results.max_score),
        lambda one: _page_in(out, one),
    )
    if archive:
        outputs.write(FEEDBACK_ZIP, archive)
        written.append(FEEDBACK_ZIP)
        lines += _about_the_zip(results, out)
    if export := export_of(marks):
        upload = export.filled(results)
        outputs.write(upload.name, upload.data)
        written.append(upload.name)
        lines += [f"Wrote {out / upload.name}.", *upload.lines]
    elif run.gradebook and not is_copy(run, out):
        nbgrader.check_database(Path(run.gradebook))
        lines += nbgrader.write_marks(Path(run.gradebook), results, penalties=bool(run.late))
    return HandedBack([*lines, *cautions(marks, results, out, written)], written)


def _about_the_zip(results: Results, out: Path) -> Iterator[str]:
    students = counted(sum(map(can_deliver, results.students)), "student")
    yield f"Wrote {out / FEEDBACK_ZIP}, with feedback for {students}."
    if left := [name_and_id(one) for one in results.students if is_left_to_send(one)]:
        yield f"It cannot take the feedback of {some(left)}; theirs is in {out / 'feedback'}."


def cautions(marks: ClassMarks, results: Results, out: Path, names: Collection[str]) -> list[str]:
    """Lists what to know before handing back. `names` are the files that these marks give."""
    run, lines, export = marks.run, [], export_of(marks)
    if run.gradebook and not export and is_copy(run, out):
        lines.append(
            f"This is a copy of {run.folder}, so no mark was written into {run.gradebook}. "
            "If you have moved the folder, run `grade --add` on it once."
        )
    systems = [system_of(student.origin) for student in results.students if student.penalty]
    if systems and export:
        systems.append(system_of(export.sheet))
    if run.late:
        systems += [system_of(one.origin) for one in results.students if one.origin.late]
    lines += sorted({system.about_penalties for system in systems} - {""})
    stale = [name for name in FOR_THE_LMS if name not in names and (out / name).exists()]
    lines += [f"{out / name} is not from this run; do not upload it." for name in stale]
    if unclaimed := marks.unclaimed():
        lines.append(f"Adjustments for {listed(unclaimed)} fit nobody in this run.")
    return lines
