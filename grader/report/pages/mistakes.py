"""Groups the students of a class who went wrong in the same way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from ...results import CheckResult, Status, StudentResult
from ...text import listed
from ..problems import Problem, id_in_words, problems_in

_TITLES = {
    Status.MISSING: "Something that was asked for is not there",
    Status.CRASHED: "The program crashes",
    Status.TIMED_OUT: "The program does not finish",
    Status.OVER_LIMIT: "The program goes over a limit",
    Status.ERROR: "The grader failed",
}
# The engine recognises these mistakes in any assignment.
_NAMED = {
    "always_the_same": "Gives the same answer whatever it is given",
    "changed_argument": "Changes the list or dictionary that it is given",
    "forgot_self": "Leaves out self",
    "keeps_state": "Carries something over from call to call",
    "no_draw": "Draws nothing at random",
    "no_init": "The class has no __init__",
    "not_written": "Not written yet",
    "printed_instead": "Prints the answer instead of returning it",
    "returned_boolean": "Returns True or False where a number is due",
    "returned_none": "Returns nothing where a value is due",
    "returned_text": "Returns text instead of the value",
    "shared_state": "Objects share what each should have of its own",
    "skipped": "A test was skipped",
    "syntax_error": "Python cannot read the code",
    "wrong_collection": "Mixes up lists and tuples",
    "wrong_constant": "The right cases, but the wrong number",
    "wrong_parameters": "The function has other parameters than it is called with",
}


@dataclass
class Group:
    """Collects the students who made the same mistake."""

    key: tuple[str, ...]  # what the students' results have in common
    example: CheckResult  # as its first student has it
    students: list[int] = field(default_factory=list)  # their positions in the class
    checks: dict[str, None] = field(default_factory=dict)  # an ordered set
    points_lost: Decimal = Decimal(0)
    lost: dict[int, list[CheckResult]] = field(default_factory=dict)  # the checks lost, by student

    @property
    def title(self) -> str:
        check = self.example
        if check.cause == "no_file":
            return f"{check.file} was not handed in"
        if check.mistake in _NAMED:
            return _NAMED[check.mistake]
        functions = listed(check.functions or (), most=3)
        if check.mistake:
            return id_in_words(check.mistake) + (f", in {functions}" if functions else "")
        if check.status == Status.CRASHED and check.raised:
            return f"Crash with {check.raised[0]}"
        if check.status in _TITLES:
            return _TITLES[check.status]
        if functions and check.behaviour:
            return f"Wrong answers from {functions}"
        return f"Not met: {check.goal or id_in_words(check.id)}"

    def add(self, student: int, problem: Problem) -> None:
        if self.students[-1:] != [student]:
            self.students.append(student)
        self.lost.setdefault(student, []).extend(problem.checks)
        self.checks.update(dict.fromkeys(check.id for check in problem.checks))
        self.points_lost += sum(check.max_score - check.score for check in problem.checks)


def group_mistakes(students: Sequence[StudentResult]) -> list[Group]:
    """Returns the groups, largest first and then costliest.

    One cause in several checks counts once.
    """
    groups: dict[tuple[str, ...], Group] = {}
    for place, student in enumerate(students):
        # A question that is still open shows no mistake yet.
        decided = [check for check in student.checks if not (check.questions and check.doubtful)]
        problems = sorted(problems_in(decided), key=lambda one: one.checks[0].hidden)
        firsts = [problem.checks[0] for problem in problems]
        for problem, first in zip(problems, firsts, strict=True):
            example = next((other for other in firsts if _is_twin(first, other)), first)
            key = _likeness(example)
            groups.setdefault(key, Group(key, example)).add(place, problem)
    return sorted(groups.values(), key=lambda group: (-len(group.students), -group.points_lost))


def _is_twin(hidden: CheckResult, public: CheckResult) -> bool:
    """Says whether a hidden check tries the same functions as a public one, on other inputs."""
    return (
        hidden.hidden
        and not public.hidden
        and hidden.file == public.file
        and hidden.functions is not None
        and hidden.functions == public.functions
        and hidden.mistake in (None, public.mistake)
    )


def _likeness(check: CheckResult) -> tuple[str, ...]:
    # A named mistake or an unwritten function is the same lesson in whichever check it shows.
    if check.mistake:
        return ("named", check.mistake)
    if check.cause in ("stub", "absent", "no_file"):
        return (check.cause, check.file)
    if refused := [question.key for question in check.questions if question.accepted is False]:
        return (check.id, *refused)
    if check.behaviour:
        return (check.id, check.behaviour)
    if check.passes_alone:
        return (check.id, *check.unmet)
    if check.raised:
        # What Python quotes in an exception's text are the student's own names.
        name, text = check.raised
        return (check.id, name, re.sub(r"'[^']*'|\d+", "", text))
    # Nothing is known but the check's own words. Their quotations and numbers vary by student.
    return (check.id, check.status, re.sub(r"(?m)^ .*\n?|\d+", "", check.message).strip())
