"""Reads a student's files as the gradebook has kept them."""

import difflib
import itertools
from collections.abc import Collection
from dataclasses import replace

from ...marking.given import GivenFiles
from ...notes import NoteKind
from ...results import MarkedLine
from ...sandbox.program import Program
from ...text import printable, shorten
from .view import OutdatedError, Student, View

_MAX_QUOTE = 200  # characters
_MAX_CHANGES = 200  # lines
_MAX_COMPARED = 3_000  # lines


def program_of(view: View, student: Student) -> Program | None:
    """Returns the student's program, with the files that the assignment gives to every program."""
    key, kept = student.row.attempt.kept, view.store.kept
    program = kept.submission(key).program if key else None
    if program is None:
        return None
    given = {name: kept.content(key) for name, key in view.marks.run.given.items()}
    return GivenFiles(given, used=view.marks.run.paths_used).beside(program, hidden=False)


def own_modules(program: Program) -> dict[str, str]:
    """Returns the text of each Python file that the student wrote, the main one first."""
    names = sorted(name for name in program.files if name.endswith(".py"))
    names = [program.main, *(name for name in names if name not in program.given)]
    return {name: program.files[name].decode(errors="replace") for name in names}


def line_at(view: View, student: Student, file: int, number: int) -> MarkedLine:
    """Returns a line of the student's code. `file` is a position among `own_modules`."""
    program = program_of(view, student)
    modules = list(own_modules(program).items()) if program else []
    if not program or file >= len(modules) or not 0 < number <= modules[file][1].count("\n") + 1:
        raise OutdatedError("This student's work has no such line.")
    return _line(program, modules[file][0], number)


def line_of_place(view: View, student: Student, checks: Collection[str]) -> MarkedLine | None:
    """Returns the likeliest faulty line for those checks, leaving out the hidden ones."""
    shown = (one for one in student.result.checks if one.id in checks and not one.hidden)
    place = next((place for check in shown for place in check.places), None)
    program = program_of(view, student) if place else None
    return _line(program, place.file, place.line) if place and program else None


def _line(program: Program, name: str, number: int) -> MarkedLine:
    code = shorten(printable(program.line(name, number)), _MAX_QUOTE)
    return MarkedLine(name, number, code, program.where(name, number))


def handed_in(view: View, student: Student) -> dict[str, str]:
    """Returns the key of each file that was handed in, by its path."""
    kept = student.row.attempt.kept
    return view.store.kept.handed_in_keys(kept) if kept else {}


def handed_in_nothing(view: View, student: Student) -> bool:
    """Says whether nothing came at all. A refused zip came, though none of its files is kept."""
    empty = (NoteKind.NOTHING_HANDED_IN, NoteKind.NO_FILE, NoteKind.NO_FOLDER)
    return any(note.kind in empty for note in student.result.notes) and not handed_in(view, student)


def changes_since_marked(view: View, student: Student) -> list[str]:
    """Returns a unified diff from the last other work that was marked, if this folder has that."""
    decided = view.marks.decided_for(student.result.id)
    others = [one.work for one in decided.about_the_work if one.work != student.row.work]
    if not others or not (now := program_of(view, student)):
        return []
    kept = view.store.kept_with_work(others[-1])
    if not kept or not (then := view.store.kept.submission(kept).program):
        return []
    old, new = (_lines(program) for program in (replace(then, given=now.given), now))
    diff = itertools.islice(difflib.unified_diff(old, new, n=2, lineterm=""), 2, None)
    lines = list(itertools.islice(diff, _MAX_CHANGES + 1))
    return [*lines[:_MAX_CHANGES], "@@ and more"] if len(lines) > _MAX_CHANGES else lines


def _lines(program: Program) -> list[str]:
    return printable("\n".join(own_modules(program).values())).split("\n")[:_MAX_COMPARED]
