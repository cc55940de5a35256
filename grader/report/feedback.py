"""What a student reads, as plain text."""

import textwrap
from collections.abc import Sequence
from decimal import Decimal

from ..checking.results import CheckResult, Standing, Status, StudentResult, plain_number
from ..text import listed, one_line

WIDTH = 88
_IN_FULL = 5  # further problems get their heading only, so that the report stays short


def feedback(student: StudentResult, title: str, max_score: Decimal) -> str:
    score = "No mark" if student.score is None else f"Score: {_of(student.score, max_score)}"
    if student.status == Standing.REVIEW:
        score += " (provisional: your instructor will take a look)"
    parts = [f"{one_line(title)}: {student.id}\n{score}"]
    if student.notes:
        parts.append("\n".join(_wrap(f"Note: {note}", "", "      ") for note in student.notes))

    problems = _problems(student.checks)
    if len(problems) > 1:
        parts.append("Start with the first of these; fixing it may fix others too.")
    parts += [_problem(number, group) for number, group in enumerate(problems[:_IN_FULL], 1)]
    if later := [check.id for group in problems[_IN_FULL:] for check in group]:
        parts.append(_wrap(f"After those, look at {listed(later)}."))

    passed = [check for check in student.checks if check.status == Status.PASSED]
    if passed and not problems:
        parts.append("Every check passed. Well done!")
    elif passed:
        lines = [_wrap(f"Passed: {', '.join(check.id for check in passed)}.", "", "        ")]
        if excused := [check.id for check in passed if check.message]:
            lines.append(_wrap(f"No points were taken from {listed(excused)} for the same fault."))
        parts.append("\n".join(lines))
    return "\n\n".join(parts) + "\n"


def _problems(checks: Sequence[CheckResult]) -> list[list[CheckResult]]:
    """Lost checks in the rubric's order, one group for each cause. Syntax errors come first."""
    groups: dict[str, list[CheckResult]] = {}
    for check in checks:
        if check.status != Status.PASSED:
            cause = check.id if check.hidden else check.cause or check.message
            groups.setdefault(cause, []).append(check)
    return sorted(groups.values(), key=lambda group: group[0].mistake != "syntax_error")


def _problem(number: int, group: list[CheckResult]) -> str:
    first = group[0]
    points = _of(Decimal(0), sum((check.max_score for check in group), Decimal(0)))
    lines = [_wrap(f"{number}. {listed([check.id for check in group])} ({points})", "", "   ")]
    body = [f"Goal: {first.goal}"] if first.goal else []
    if first.hidden:
        body.append("This check is hidden, so its inputs are not shown.")
    elif len(group) == 1:
        body += first.message.split("\n")
    elif first.cause in ("stub", "absent"):
        state = "not written yet" if first.cause == "stub" else "not in your file"
        body = [f"These functions are {state}. Start with {first.id}.", *body]
    else:
        body = [*first.message.split("\n"), f"This one cause costs all {len(group)} checks."]
    # Indented lines quote code or the screen, and must stay as they are.
    lines += [
        f"   {line}" if line.startswith(" ") else _wrap(line, "   ", "     ") for line in body
    ]
    return "\n".join(lines)


def _of(score: Decimal, max_score: Decimal) -> str:
    return f"{plain_number(score)} of {plain_number(max_score)}"


def _wrap(text: str, first: str = "", later: str = "") -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )
