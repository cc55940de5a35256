"""Writes the files of an output folder from its gradebook."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import InputError
from ..report import files
from ..report.by_hand import marker_notes
from ..report.names import feedback_files
from ..report.pages.listing import Colouring
from ..report.pages.overview import Surroundings
from ..report.wording import name_and_id
from ..results import Results, StudentResult
from ..versions import digest, grader_digest
from .destination import export_of
from .finding import Finder
from .gradebook.marks import ClassMarks
from .gradebook.records import GradingRun, StoredResult
from .gradebook.store import Store
from .hand_back import HandedBack, hand_back
from .outputs import Outputs


@dataclass(frozen=True)
class Update:
    """Describes the outcome of an action. Without a `folder`, nothing was written."""

    results: Results
    before: Results | None = None
    folder: Path | None = None
    notices: Sequence[str] = ()  # about what goes back to the LMS
    warnings: Sequence[str] = ()  # about the action itself
    for_the_lms: Sequence[str] = ()  # the names of the files that were written for the LMS
    was_interrupted: bool = False

    def warning(self, *warnings: str) -> "Update":
        return replace(self, warnings=[*warnings, *self.warnings])


class Folder:
    """Represents an output folder that stays open and locked while one command lasts."""

    def __init__(self, path: Path, store: Store) -> None:
        self.path = path
        self.store = store
        self.outputs = Outputs(path, store)
        self.colourings: dict[str, Colouring] = {}  # by student, until their page is written

    def write_student(self, run: GradingRun, student: StudentResult, row: StoredResult) -> None:
        """Writes the student's feedback, unless it is there and still up to date."""
        decided: list[object] = [student.status, student.notes, student.adjusted, student.comment]
        decided += [student.days_late, student.penalty, *(c.adjusted for c in student.checks)]
        decided += [student.by_hand, student.code_comments, *(c.questions for c in student.checks)]
        about = run.title, run.max_score, row.result_id, student.origin.name
        inputs = digest(grader_digest(), about, decided)
        stale = [n for n in feedback_files(student.id) if not self.outputs.is_current(n, inputs)]
        colouring = self.colourings.pop(student.id, None)
        if stale:
            whole = with_code(self.store, student, row)
            texts = files.student_files(whole, run.title, run.max_score, colouring)
            for name in stale:
                self.outputs.write(name, texts[name], inputs)

    def current_marks(self) -> ClassMarks:
        return marks_in(self.store, self.path)

    def write(
        self, marks: ClassMarks, before: ClassMarks | None, taken_in: Path | None = None
    ) -> Update:
        """Writes all outputs.

        `taken_in` is an edited file that needs no warning, as its edits count.
        """
        try:
            results, (notices, names) = self._write_and_hand_back(marks, before)
        except (InputError, sqlite3.OperationalError) as error:  # the gradebook logs each output
            cause = str(error) if isinstance(error, InputError) else f"Cannot write: {error}."
            advice = (
                f"The marks are stored, but the files in {self.path} may be out of date. "
                f"Put that right and run `grade --add -o {self.path}` before you use them."
            )
            raise InputError(" ".join([cause, advice, *self.outputs.about_copies()])) from None
        warnings = list(self.outputs.about_copies(taken_in))
        earlier = before.results() if before else None
        return Update(results, earlier, self.path, notices, warnings, names)

    def _write_and_hand_back(
        self, marks: ClassMarks, before: ClassMarks | None
    ) -> tuple[Results, HandedBack]:
        """Writes the feedback and the files for the LMS and the class, and removes old ones."""
        results = marks.results()
        earlier = self.outputs.feedback_names() | _feedback_names(before)
        for gone in sorted(earlier - _feedback_names(marks)):
            self.outputs.remove(gone)
        for row, student in zip(marks.rows, results.students, strict=True):
            self.write_student(marks.run, student, row)
        lines: list[str] = []
        try:
            lines, names = hand_back(marks, results, self.path, self.outputs)
        finally:
            around = Surroundings(self.path.resolve(), lines, _without_any_mark(marks))
            for name, text in files.class_files(results, around).items():
                self.outputs.write(name, text)
        return results, HandedBack(lines, names)


def _without_any_mark(marks: ClassMarks) -> list[str]:
    """Names those in the export who have handed in nothing, and have no mark there either."""
    if not (export := export_of(marks)):
        return []
    absent = [row.result for row in Finder(marks).absent()]
    people = export.people_of({one.id: one.origin for one in absent})
    return [name_and_id(one) for one in absent if not any(map(export.mark_of, people[one.id]))]


def marks_in(store: Store, folder: Path) -> ClassMarks:
    if marks := ClassMarks.current(store):
        return marks
    raise no_run_in(folder)


def no_run_in(folder: Path) -> InputError:
    return InputError(f"No run has finished in {folder}; the same `grade run` resumes it.")


def with_code(store: Store, student: StudentResult, row: StoredResult) -> StudentResult:
    """Adds the text of the main file, and of each module in which a marker pointed at a line."""
    whole = store.with_source(student, row.result_id)
    lines = (note.line for note in marker_notes(student))
    names = {line.file for line in lines if line} - {student.main, *student.modules}
    if names and row.attempt.kept and (program := store.kept.submission(row.attempt.kept).program):
        texts = {n: program.files[n].decode(errors="replace") for n in names & program.files.keys()}
        return replace(whole, modules=whole.modules | texts)
    return whole


def _feedback_names(marks: ClassMarks | None) -> set[str]:
    return (
        {name for row in marks.rows for name in feedback_files(row.result.id)} if marks else set()
    )
