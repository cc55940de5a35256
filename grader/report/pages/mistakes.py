"""Groups the students of a class who went wrong in the same way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...results import CheckResult, Status, StudentResult
from ..problems import problems_in

_ERROR = re.compile(r"^(\w+(?:Error|Exception|Exit|Interrupt|Iteration))\b.*", re.MULTILINE)
# Quoted code, and the lines that say how the check was run and what to try.
_ASIDES = re.compile(r"^(?: |Hint: |This was tried with ).*\n?", re.MULTILINE)
_TITLES = {
    Status.MISSING: "Function not found",
    Status.CRASHED: "Crash",
    Status.TIMED_OUT: "Does not finish",
    Status.OVER_LIMIT: "Goes over a limit",
    Status.ERROR: "The grader failed",
}


@dataclass
class Group:
    """Students with the same mistake."""

    example: CheckResult  # of its first student
    students: list[int] = field(default_factory=list)  # their places in the class
    checks: dict[str, None] = field(default_factory=dict)  # an ordered set

    @property
    def title(self) -> str:
        check = self.example
        if check.mistake:
            return check.mistake.replace("_", " ").capitalize()
        if check.status == Status.CRASHED and (error := _ERROR.search(check.message)):
            return f"Crash with {error[1]}"
        return _TITLES.get(check.status, "Wrong answers" if check.behaviour else "Wrong behaviour")


def group_mistakes(students: Sequence[StudentResult]) -> list[Group]:
    """Largest first. A cause that cost a student several checks counts once."""
    groups: dict[tuple[str, ...], Group] = {}
    for place, student in enumerate(students):
        for problem in problems_in(student.checks):
            first = problem.checks[0]
            group = groups.setdefault(_likeness(first), Group(first))
            if group.students[-1:] != [place]:
                group.students.append(place)
            group.checks.update(dict.fromkeys(check.id for check in problem.checks))
    return sorted(groups.values(), key=lambda group: -len(group.students))


def _likeness(check: CheckResult) -> tuple[str, ...]:
    # These two are the same lesson in whichever function they happen.
    if check.mistake == "syntax_error":
        return ("syntax", re.sub(r"\d+", "", _error_in(check.message)))
    if check.cause in ("stub", "absent"):
        return (check.cause,)
    if check.behaviour or check.mistake:
        return (check.id, check.behaviour or str(check.mistake))
    if check.status == Status.CRASHED:
        # Quotes hold the student's own names.
        gist = re.sub(r"'[^']*'", "", _error_in(check.message))
    else:
        gist = _ASIDES.sub("", check.message).strip()
    return (check.id, check.status, re.sub(r"\d+", "", gist))


def _error_in(message: str) -> str:
    error = _ERROR.search(message)
    return error[0] if error else _ASIDES.sub("", message)
