"""Reads a student's files as the gradebook has kept them."""

import difflib
import itertools
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from ...intake.parts import Part, linked
from ...intake.submission import Submission
from ...marking.given import GivenFiles
from ...notes import NoteKind
from ...results import MarkedLine
from ...sandbox.program import Program
from ...text import printable, shorten
from .view import OutdatedError, Student, View

_MAX_QUOTE = 200  # characters
_MAX_CHANGES = 200  # lines of one file
_MAX_COMPARED = 3_000  # lines of one file

_DRAWS = re.compile(r"^\s*(from|import) .*\b(turtle|matplotlib|pylab|seaborn|PIL)\b", re.MULTILINE)


@dataclass(frozen=True)
class OwnFile:
    """Represents a Python file or a notebook that the student wrote."""

    name: str  # as a `Place` or a `MarkedLine` calls it
    path: str  # as it was handed in
    program: Program  # This has the file, and can be run if that is its main file.
    part: Part | None = None  # of a lab. Its name is that of the exercise that it was graded as.

    @property
    def text(self) -> str:
        return self.program.files[self.name].decode(errors="replace")

    @property
    def can_run(self) -> bool:
        return self.name == self.program.main

    @property
    def may_draw(self) -> bool:
        return self.can_run and bool(_DRAWS.search(self.program.source))

    def is_called(self, name: str) -> bool:
        """Says whether this file has that name, or is imported by it from another file of a lab."""
        return name == self.name or bool(self.part and name in (self.part.name, self.part.own_name))

    def line(self, number: int) -> MarkedLine:
        """Returns a quotation of that line, with words for where it stands."""
        code = shorten(printable(self.program.line(self.name, number)), _MAX_QUOTE)
        where = self.program.where(self.name, number)
        if self.part:  # A lab has several files, so each must be named.
            where += f" of {self.path.rpartition('/')[2]}"
        return MarkedLine(self.name, number, code, where)


def own_files(view: View, student: Student) -> list[OwnFile]:
    """Lists the student's files: the main one or a lab's exercises first, and then the others."""
    kept = student.row.attempt.kept
    return _own_files(view, student, view.store.kept.submission(kept)) if kept else []


def _own_files(view: View, student: Student, submission: Submission) -> list[OwnFile]:
    """Returns the Python files that the student wrote, with the graded ones first."""
    if submission.program is None:
        return []
    run = view.marks.run
    public = {name: view.store.kept.content(key) for name, key in run.given.items()}
    given = GivenFiles(public, used=run.paths_used)
    whole = given.beside(submission.program, hidden=False)
    parts = _as_graded(view, student, submission)
    mains = [
        OwnFile(part.program.main, part.path, given.beside(linked(part, parts), hidden=False), part)
        for part in parts
        if part.program.main not in whole.given or part.name
    ] or [OwnFile(whole.main, submission.file or whole.main, whole)]
    taken = {*whole.given, *(file.name for file in mains)}
    others = sorted(name for name in whole.files if name.endswith(".py") and name not in taken)
    return [*mains, *(OwnFile(name, name, whole) for name in others)]


def _as_graded(view: View, student: Student, submission: Submission) -> list[Part]:
    """Gives a lab's parts the names that grading found for them, in the lab's order."""
    order, names = view.marks.run.files, {file.main: file.name for file in student.result.lab}
    parts = [
        replace(part, name=names.get(part.program.main, "" if student.result.lab else part.name))
        for part in submission.parts
    ]
    return sorted(parts, key=lambda one: order.index(one.name) if one.name in order else len(order))


def line_at(view: View, student: Student, file: int, number: int) -> MarkedLine:
    """Returns a line of the student's code. `file` is a position among `own_files`."""
    files = own_files(view, student)
    if file >= len(files) or not 0 < number <= files[file].text.count("\n") + 1:
        raise OutdatedError("This student's work has no such line.")
    return files[file].line(number)


def line_of_place(view: View, student: Student, checks: Collection[str]) -> MarkedLine | None:
    """Returns the likeliest faulty line for those checks, leaving out the hidden ones."""
    shown = (one for one in student.result.checks if one.id in checks and not one.hidden)
    if not (place := next((place for check in shown for place in check.places), None)):
        return None
    files = (file for file in own_files(view, student) if file.is_called(place.file))
    return next((file.line(place.line) for file in files), None)


def handed_in(view: View, student: Student) -> dict[str, str]:
    """Returns the key of each file that was handed in, by its path."""
    kept = student.row.attempt.kept
    return view.store.kept.handed_in_keys(kept) if kept else {}


def handed_in_nothing(view: View, student: Student) -> bool:
    """Says whether nothing was handed in. A refused zip counts, though no file of it is kept."""
    empty = (NoteKind.NOTHING_HANDED_IN, NoteKind.NO_FILE, NoteKind.NO_FOLDER)
    return any(note.kind in empty for note in student.result.notes) and not handed_in(view, student)


def _files_of_work(view: View, student: Student, work: str) -> list[OwnFile]:
    kept = view.store.kept_with_work(work)
    return _own_files(view, student, view.store.kept.submission(kept)) if kept else []


def has_same_exercise(view: View, student: Student, work: str, exercise: str) -> bool:
    """Says whether a lab's file, with all that it uses, is the same as in that earlier work."""
    then, now = (
        [file.program.files for file in files if file.part and file.part.name == exercise]
        for files in (_files_of_work(view, student, work), own_files(view, student))
    )
    return bool(now) and then == now


def changes_since_marked(view: View, student: Student) -> dict[str, list[str]]:
    """Returns a unified diff of each file from the last other work that was marked, if it is kept.

    The one file of an assignment has no name here, as a student may hand it in under any.
    """
    decided = view.marks.decided_for(student.result.id)
    others = [one.work for one in decided.about_the_work if one.work != student.row.work]
    if not others or not (earlier := _files_of_work(view, student, others[-1])):
        return {}
    old, new = (
        {"" if file.can_run and not file.part else file.name: file.text for file in files}
        for files in (earlier, own_files(view, student))
    )
    diffs = {name: list(_short_diff(old.get(name, ""), new.get(name, ""))) for name in new | old}
    return {name: lines for name, lines in diffs.items() if lines and new}


def _short_diff(old: str, new: str) -> Iterator[str]:
    before, after = (printable(text).splitlines()[:_MAX_COMPARED] for text in (old, new))
    lines = itertools.islice(difflib.unified_diff(before, after, n=2, lineterm=""), 2, None)
    yield from itertools.islice(lines, _MAX_CHANGES)
    if next(lines, None):
        yield "@@ and more"
