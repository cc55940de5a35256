"""Draws the page that a student gets, feedback/<id>.html."""

import itertools
from decimal import Decimal
from typing import NamedTuple

from ...results import Place, Standing, StudentResult
from ..by_hand import MarkerNote, comment_notes, deduction_notes
from ..problems import Problem, is_flawless, is_lost, is_on_offer, offer_of
from ..sections import Section, sections_of
from ..wording import PROVISIONAL, line_in_words, name_and_id, notes_for, score_changes
from .listing import Colouring, Listing, listing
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


def student_page(
    student: StudentResult, title: str, max_score: Decimal, colouring: Colouring | None = None
) -> str:
    sections = sections_of(student)
    problems = [problem for section in sections for problem in section.problems]
    files, numbers = _files(student, sections, problems, colouring), itertools.count(1)
    marks = [mark for mark in student.by_hand if mark.score is not None]

    def shown(problem: Problem, main: str) -> tuple[int, Problem, str, list[Link]]:
        source = student.source if main == student.main else student.modules.get(main, "")
        links = [_link_to_code_line(place, files, main) for place in problem.places]
        return next(numbers), problem, problem.heading(source), links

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
        sections=[(one, [shown(p, one.file.main) for p in one.problems]) for one in sections],
        has_offers=any(map(is_on_offer, student.checks)),
        is_lost=is_lost,
        is_on_offer=is_on_offer,
        offer_of=offer_of,
        files={name: file for name, file in files.items() if file.code.lines},
    )


def _files(
    student: StudentResult,
    sections: list[Section],
    problems: list[Problem],
    colouring: Colouring | None,
) -> dict[str, CodeFile]:
    """Returns each section's own file, and each helper module that a problem points into."""
    texts = student.modules | {student.main: student.source}
    files: dict[str, CodeFile] = {}
    for own in (section.file for section in sections if section.file.main or not student.lab):
        anchor = f"F{len(files)}L" if files else "L"
        code = listing(texts.get(own.main, ""), colouring)
        files[own.main] = CodeFile(own.path or "", anchor, code, {}, {}, set(), own.cells)
    for number, problem in enumerate(problems, 1):
        for place in problem.places:
            if place.file not in files and place.file in student.modules:
                code = listing(student.modules[place.file], colouring)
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


def _link_to_code_line(place: Place, files: dict[str, CodeFile], main: str) -> Link:
    file = files.get(place.file)
    anchor = f"{file.anchor}{place.line}" if file and place.line in file.marked else ""
    return Link(place, line_in_words(place, main), anchor)
