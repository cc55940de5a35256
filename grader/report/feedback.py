"""Writes a student's feedback as plain text."""

import textwrap
from collections.abc import Iterator
from decimal import Decimal

from ..results import CheckResult, Standing, Status, StudentResult
from ..text import listed, one_line, printable
from .by_hand import comment_notes, deduction_notes
from .problems import Problem, is_flawless, is_on_offer, offer_of
from .sections import Section, sections_of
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
    score = score_line(student, max_score, provisional)
    heading = [f"{one_line(title)}: {name_and_id(student)}", score]
    parts = ["\n".join([*heading, *map(_wrap, score_changes(student))])]
    if student.comment:
        comment = [_indent_and_wrap(line) for line in printable(student.comment).split("\n")]
        parts.append("\n".join(["Comment from your instructor:", *comment]))
    if notes := notes_for(student):
        parts.append("\n".join(_wrap(f"Note: {note}", "", "      ") for note in notes))

    is_right, count = is_flawless(student), 0
    for section in sections_of(student):
        if section.title and section.checks:
            heading_line = f"{one_line(section.title)}: {section.points}"
            parts.append(f"{heading_line}\n{'-' * len(heading_line)}")
        parts += _problems(section, count)
        count += min(len(section.problems), _IN_FULL)
        if section.title or not is_right:
            parts += _passed_checks_paragraph(section.checks)
        parts += [
            _wrap(offer_of(check), "", "   ") for check in section.checks if is_on_offer(check)
        ]
    if is_right:
        kind = "required check" if any(map(is_on_offer, student.checks)) else "check"
        parts.append(f"Every {kind} {'here ' if not_judged else ''}passed. Well done!")
    parts += _hand_marking_paragraphs(student)
    if not_judged:
        parts.append(_wrap(not_judged))
    return "\n\n".join(parts) + "\n"


def score_line(student: StudentResult, max_score: Decimal, provisional: str) -> str:
    score = "No mark" if student.score is None else f"Score: {out_of(student.score, max_score)}"
    return f"{score} ({provisional})" if student.status == Standing.REVIEW else score


def _problems(section: Section, before: int) -> Iterator[str]:
    """Yields a section's problems, numbered on from the `before` of earlier sections."""
    problems = section.problems
    if len(problems) > 1:
        yield "Start with the first of these; fixing it may fix others too."
    for number, problem in enumerate(problems[:_IN_FULL], before + 1):
        yield _problem_paragraph(number, problem, section.file.main)
    if later := [check.id for problem in problems[_IN_FULL:] for check in problem.checks]:
        yield _wrap(f"After those, look at {listed(later)}.")


def _passed_checks_paragraph(checks: list[CheckResult]) -> Iterator[str]:
    if passed := [check for check in checks if check.status == Status.PASSED]:
        lines = [_wrap(f"Passed: {', '.join(check.id for check in passed)}.", "", "        ")]
        if spared := [check.id for check in passed if check.stand_ins and check.adjusted is None]:
            lines.append(_wrap(f"No points were taken from {listed(spared)} for the same fault."))
        yield "\n".join(lines)


def _hand_marking_paragraphs(student: StudentResult) -> Iterator[str]:
    for mark in student.by_hand:
        if mark.score is not None:
            heading = f"Marked by hand: {mark.id} ({out_of(mark.score, mark.max_score)})"
            lines = [f"Goal: {mark.goal}"] if mark.goal else []
            lines += [line for note in deduction_notes(mark) for line in note.lines()]
            yield "\n".join([heading, *map(_indent_and_wrap, lines)])
    if lines := [line for note in comment_notes(student) for line in note.lines()]:
        yield "\n".join(["Comments on your code:", *map(_indent_and_wrap, lines)])


def _problem_paragraph(number: int, problem: Problem, main: str) -> str:
    names = f"The checks {problem.names}" if len(problem.checks) > 1 else problem.names
    heading = _wrap(f"{number}. {names} ({problem.points})", "", "   ")
    return "\n".join([heading, *map(_indent_and_wrap, problem.lines(main))])


def _indent_and_wrap(line: str) -> str:
    # A line that is indented already quotes code or the screen, and must stay as it is.
    return f"   {line}" if line.startswith(" ") else _wrap(line, "   ", "     ")


def _wrap(text: str, first: str = "", later: str = "") -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )
