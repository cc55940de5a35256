"""Turns a student's files into rows, each with all that is said about its line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from ..classroom.review.suggestions import suggestions_for
from ..classroom.review.view import Student
from ..classroom.review.work import OwnFile
from ..report.by_hand import MarkerNote, deduction_notes
from ..report.pages.listing import listing
from ..report.problems import Problem
from ..results import CodeComment, Place
from ..versions import digest
from .names import Names

_MAX_FILES = 70  # A lab can have 50.
_MAX_WITH_SUGGESTIONS = 8  # how many files Ruff looks at, as each takes a process


class Annotation(NamedTuple):
    """Represents a comment, or a deduction if it has no `comment`."""

    said: MarkerNote
    comment: CodeComment | None = None


@dataclass
class Row:
    """Represents one line of code on the page."""

    code: Markup
    label: int  # its number, as the student counts
    cell: int | None  # the number of the notebook cell that begins here, if one does
    places: list[tuple[Problem, Place]] = field(default_factory=list)
    notes: list[Annotation] = field(default_factory=list)
    suggestions: dict[str, str] = field(default_factory=dict)  # by their id as a comment


class CodeFile(NamedTuple):
    """Represents one file on the page. `position` is its place among the student's own files."""

    position: int
    own: OwnFile
    rows: dict[int, Row]
    is_cut: bool


def annotated(
    student: Student, own: Sequence[OwnFile], problems: Sequence[Problem], names: Names
) -> tuple[list[CodeFile], list[Annotation]]:
    """Returns the annotated files, and the notes that belong to none of their lines."""
    files = list(_files(student, own, names))

    def row_at(name: str, number: int) -> Row | None:
        fitting = [file for file in files if file.own.is_called(name)]
        fitting.sort(key=lambda file: file.own.name != name)
        return fitting[0].rows.get(number) if fitting else None

    for problem in problems:
        for place in problem.places:
            if row := row_at(place.file, place.line):
                row.places.append((problem, place))
    loose: list[Annotation] = []
    for note in _line_annotations(student):
        line = note.said.line
        row = row_at(line.file, line.number) if line and not line.is_earlier else None
        (row.notes if row else loose).append(note)
    return files, loose


def _line_annotations(student: Student) -> Iterator[Annotation]:
    for mark in student.result.by_hand:
        yield from (Annotation(said) for said in deduction_notes(mark) if said.line)
    for comment in student.result.code_comments:
        yield Annotation(MarkerNote(comment.line, comment.text), comment)


def _files(student: Student, own: Sequence[OwnFile], names: Names) -> Iterator[CodeFile]:
    """Yields each file with its rows, and with the suggestions of Ruff's that are still open."""
    taken = {part for one in student.result.code_comments for part in (one.id, one.text)}
    for at, file in enumerate(own[:_MAX_FILES]):
        name, source = file.name, file.text
        code, rows = listing(names.masked(source, student)), {}
        for number, text in code.lines.items():
            first, cell = file.program.cell_of(name, number)
            rows[number] = Row(text, number - first + 1, cell if number == first else None)
        for number, words in suggestions_for(source) if at < _MAX_WITH_SUGGESTIONS else ():
            id = digest(student.row.work, name, words)[:12]
            names_student = names.masked(words, student) != words
            if number in rows and taken.isdisjoint([id, words]) and not names_student:
                rows[number].suggestions[id] = words
        yield CodeFile(at, file, rows, code.is_cut)
