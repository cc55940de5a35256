"""An output folder: its gradebook, and the files that are written from that."""

import contextlib
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..gradebook import database
from ..gradebook.marks import ClassMarks
from ..gradebook.records import GradingRun
from ..gradebook.store import Store
from ..report import files
from ..report.names import OUTPUTS, feedback_files
from ..results import Results, StudentResult
from ..text import listed
from ..versions import digest, grader_digest
from .hand_back import hand_back
from .observer import Observer


@dataclass(frozen=True)
class Update:
    """What an action came to. Without a `folder`, nothing was written."""

    results: Results
    before: Results | None = None
    folder: Path | None = None
    notices: Sequence[str] = ()  # about what goes back to the LMS
    warnings: Sequence[str] = ()  # about the action itself


class Folder:
    """Open and locked, for as long as one command lasts."""

    def __init__(self, path: Path, store: Store) -> None:
        self.path = path
        self.store = store
        self._pages = store.pages()
        self._present = set(os.listdir(path / "feedback"))

    def write_student(self, run: GradingRun, student: StudentResult, result_id: int) -> None:
        """Unless the files are there, and nothing that they show has changed."""
        decided: list[object] = [student.status, student.notes, student.adjusted, student.comment]
        decided += [student.days_late, student.penalty, *(c.adjusted for c in student.checks)]
        shown = digest(grader_digest(), run.title, result_id, student.origin.name, decided)
        names = feedback_files(student.id)
        if self._pages.get(student.id) != shown or not self._present.issuperset(names):
            if student.id in self._pages:  # in case we are killed between the two files
                self.store.note_page(student.id, "")
            whole = self.store.with_source(student, result_id)
            files.write_student(self.path, whole, run.title, run.max_score)
            self.store.note_page(student.id, shown)
            self._pages[student.id] = shown
            self._present.update(names)

    def current_marks(self) -> ClassMarks:
        if marks := ClassMarks.current(self.store):
            return marks
        raise InputError(f"No run has finished in {self.path}; the same `grade run` resumes it.")

    def write(self, marks: ClassMarks, before: ClassMarks | None) -> Update:
        try:
            results, notices = self._write(marks)
        except InputError as error:
            raise InputError(
                f"{error} The marks are stored, but the files in {self.path} may be out of date. "
                "Put that right and repeat the last `grade run` before you use them."
            ) from None
        return Update(results, before.results() if before else None, self.path, notices)

    def _write(self, marks: ClassMarks) -> tuple[Results, list[str]]:
        results = marks.results()
        for gone in self._pages.keys() - {student.id for student in results.students}:
            for name in feedback_files(gone):
                with contextlib.suppress(OSError):
                    (self.path / "feedback" / name).unlink()
            self.store.note_page(gone, None)
            del self._pages[gone]
        # Where case is ignored, a file that was removed may have been another student's too.
        self._present = set(os.listdir(self.path / "feedback"))
        for row, student in zip(marks.rows, results.students, strict=True):
            self.write_student(marks.run, student, row.result_id)
        lines: list[str] = []
        try:
            lines += hand_back(marks, results, self.path)
            if unclaimed := marks.unclaimed():
                lines.append(f"Adjustments for {listed(unclaimed)} fit nobody in this run.")
        finally:
            files.write_class(self.path, results, lines)
        return results, lines


@contextlib.contextmanager
def open_folder(path: Path, observer: Observer, assignment: str | None = None) -> Iterator[Folder]:
    """With an `assignment`, the folder must be that one's, or new."""
    files.prepare(path)
    with database.locked(path, observer.notice):
        if assignment and not (path / database.FILE).exists():
            _refuse_strangers_files(path, assignment)
        files.clear_partial(path)
        with database.opened(path) as connection:
            store = Store(connection)
            if assignment and not store.assignment():
                store.claim(assignment)
            _refuse_other(path, store.assignment(), assignment)
            yield Folder(path, store)


def _refuse_other(path: Path, held: str | None, wanted: str | None) -> None:
    if held and wanted and held != wanted:
        raise InputError(f"{path} holds the marks of {held}; choose another folder for {wanted}.")


def _refuse_strangers_files(path: Path, assignment: str) -> None:
    """Without a gradebook, only a results.json can show that the outputs here are ours."""
    try:
        held = str(json.loads((path / "results.json").read_bytes())["assignment"])
    except (OSError, ValueError, LookupError, TypeError):
        for found in [*(path / name for name in OUTPUTS), *(path / "feedback").iterdir()]:
            if os.path.lexists(found) and not found.name.startswith("."):
                raise InputError(
                    f"{found} is not from `grade`, and could be overwritten; "
                    "choose another folder with -o."
                ) from None
    else:
        _refuse_other(path, held, assignment)


def existing_folder(chosen: Path | None) -> Path:
    """For the commands that work on earlier results."""
    if chosen is not None:
        if not os.path.isfile(chosen / database.FILE):
            raise InputError(f"{chosen} has no {database.FILE}; `grade run` writes one.")
        return chosen
    found = [*Path().glob(database.FILE)] or sorted(Path().glob(f"grades/*/{database.FILE}"))
    if len(found) != 1:
        choices = "".join(f"\n  -o {path.parent}" for path in found)
        raise InputError(f"Say which results you mean, with -o DIR{':' if found else '.'}{choices}")
    return found[0].parent
