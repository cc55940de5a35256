"""Writes a student's feedback as plain text."""

import textwrap
from collections.abc import Iterator
from decimal import Decimal

from ..results import Standing, Status, StudentResult
from ..text import listed, one_line, printable
from .by_hand import comment_notes, deduction_notes
from .problems import Problem, disclosed, is_flawless, problems_in
from .wording import PROVISIONAL, name_and_id, notes_for, out_of, score_changes

WIDTH = 88
_IN_FULL = 5  # further problems are only named, so that the report stays short


def feedback(
    student: StudentResult,
    title: str,
    max_score: Decimal,
    not_judged: str = "",
    provisional: str = PROVISIONAL,
) -> str:
    """Returns the whole feedback. The student kit gives its own `not_judged` and `provisional`."""
    score = "No mark" if student.score is None else f"Score: {out_of(student.score, max_score)}"
    if student.status == Standing.REVIEW:
        score += f" ({provisional})"
    heading = [f"{one_line(title)}: {name_and_id(student)}", score]
    parts = ["\n".join([*heading, *map(_wrap, score_changes(student))])]
    if student.comment:
        comment = [_indented(line) for line in printable(student.comment).split("\n")]
        parts.append("\n".join(["Comment from your instructor:", *comment]))
    if notes := notes_for(student):
        parts.append("\n".join(_wrap(f"Note: {note}", "", "      ") for note in notes))

    checks = disclosed(student)
    problems = problems_in(checks)
    if len(problems) > 1:
        parts.append("Start with the first of these; fixing it may fix others too.")
    parts += [_problem(n, one, student.main) for n, one in enumerate(problems[:_IN_FULL], 1)]
    if later := [check.id for problem in problems[_IN_FULL:] for check in problem.checks]:
        parts.append(_wrap(f"After those, look at {listed(later)}."))

    if is_flawless(student):
        parts.append(f"Every check {'here ' if not_judged else ''}passed. Well done!")
    elif passed := [check for check in checks if check.status == Status.PASSED]:
        lines = [_wrap(f"Passed: {', '.join(check.id for check in passed)}.", "", "        ")]
        if spared := [check.id for check in passed if check.stand_ins and check.adjusted is None]:
            lines.append(_wrap(f"No points were taken from {listed(spared)} for the same fault."))
        parts.append("\n".join(lines))
    parts += _by_hand(student)
    if not_judged:
        parts.append(_wrap(not_judged))
    return "\n\n".join(parts) + "\n"


def _by_hand(student: StudentResult) -> Iterator[str]:
    for mark in student.by_hand:
        if mark.score is not None:
            heading = f"Marked by hand: {mark.id} ({out_of(mark.score, mark.max_score)})"
            lines = [f"Goal: {mark.goal}"] if mark.goal else []
            lines += [line for note in deduction_notes(mark) for line in note.lines()]
            yield "\n".join([heading, *map(_indented, lines)])
    if lines := [line for note in comment_notes(student) for line in note.lines()]:
        yield "\n".join(["Comments on your code:", *map(_indented, lines)])


def _problem(number: int, problem: Problem, main: str) -> str:
    names = f"The checks {problem.names}" if len(problem.checks) > 1 else problem.names
    heading = _wrap(f"{number}. {names} ({problem.points})", "", "   ")
    return "\n".join([heading, *map(_indented, problem.lines(main))])


def _indented(line: str) -> str:
    # A line that is indented already quotes code or the screen, and must stay as it is.
    return f"   {line}" if line.startswith(" ") else _wrap(line, "   ", "     ")


def _wrap(text: str, first: str = "", later: str = "") -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )
