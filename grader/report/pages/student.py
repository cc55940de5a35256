"""Draws the page that a student gets, feedback/<id>.html."""

from decimal import Decimal
from typing import NamedTuple

from ...results import Place, Standing, StudentResult
from ..by_hand import MarkerNote, comment_notes, deduction_notes
from ..problems import Problem, disclosed, is_flawless, is_lost, problems_in
from ..wording import PROVISIONAL, line_in_words, name_and_id, notes_for, score_changes
from .listing import Listing, listing
from .rendering import render


class CodeFile(NamedTuple):
    """Represents one of the student's files on the page."""

    name: str
    anchor: str  # followed by a line's number, this is the id of that line
    code: Listing
    marked: dict[int, list[int]]  # the problems that name each line
    notes: dict[int, list[MarkerNote]]  # by line
    painted: set[int]  # the marked lines that are more than a guess
    cells: tuple[tuple[int, int], ...] = ()

    def parts(self) -> list[tuple[int, range]]:
        """Returns each cell's number and lines. A plain file is one part, with the number 0."""
        cells = [(first, n) for first, n in self.cells if first in self.code.lines] or [(1, 0)]
        ends = [*(first for first, _ in cells[1:]), len(self.code.lines) + 1]
        parts = [(n, range(first, end)) for (first, n), end in zip(cells, ends, strict=True)]
        return [(n, rows) for n, rows in parts if any(self.code.lines[row] for row in rows)]


class Link(NamedTuple):
    """Links to a place of a problem. It has no `anchor` if that line is not on the page."""

    place: Place
    words: str
    anchor: str


def student_page(student: StudentResult, title: str, max_score: Decimal) -> str:
    checks = disclosed(student)
    problems = problems_in(checks)
    files = _files(student, problems)
    marks = [mark for mark in student.by_hand if mark.score is not None]
    # The template never gets the record itself, which holds what only the instructor may see.
    return render(
        "student.html",
        title=title,
        who=name_and_id(student),
        score=student.score,
        max_score=max_score,
        provisional=PROVISIONAL if student.status == Standing.REVIEW else "",
        changes=score_changes(student),
        comment=student.comment,
        by_hand=[(mark, _placed(deduction_notes(mark), files, student)) for mark in marks],
        code_comments=_placed(comment_notes(student), files, student),
        notes=notes_for(student),
        flawless=is_flawless(student),
        problems=[
            (one, one.heading(student.source), [_link(p, files, student.main) for p in one.places])
            for one in problems
        ],
        checks=[(check, is_lost(check)) for check in checks],
        files=[file for file in files.values() if file.code.lines],
    )


def _files(student: StudentResult, problems: list[Problem]) -> dict[str, CodeFile]:
    """Returns the main file, and each helper module that a problem points into."""
    main = CodeFile(student.file or "", "L", listing(student.source), {}, {}, set(), student.cells)
    files = {student.main: main}
    for number, problem in enumerate(problems, 1):
        for place in problem.places:
            if place.file not in files and place.file in student.modules:
                code = listing(student.modules[place.file])
                files[place.file] = CodeFile(place.file, f"F{len(files)}L", code, {}, {}, set())
            if (file := files.get(place.file)) and place.line in file.code.lines:
                file.marked.setdefault(place.line, []).append(number)
                if not place.is_guess:
                    file.painted.add(place.line)
    return files


def _placed(
    notes: list[MarkerNote], files: dict[str, CodeFile], student: StudentResult
) -> list[tuple[MarkerNote, str]]:
    """Adds each note to its line in `files`, and returns the notes with those lines' anchors."""
    placed = []
    for note in notes:
        line, anchor = note.line, ""
        if line and not line.is_earlier:
            if line.file not in files and line.file in student.modules:
                code = listing(student.modules[line.file])
                files[line.file] = CodeFile(line.file, f"F{len(files)}L", code, {}, {}, set())
            if (file := files.get(line.file)) and line.number in file.code.lines:
                file.notes.setdefault(line.number, []).append(note)
                anchor = f"{file.anchor}{line.number}"
        placed.append((note, anchor))
    return placed


def _link(place: Place, files: dict[str, CodeFile], main: str) -> Link:
    file = files.get(place.file)
    anchor = f"{file.anchor}{place.line}" if file and place.line in file.marked else ""
    return Link(place, line_in_words(place, main), anchor)
