"""Groups the students of a class who went wrong in the same way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from ...results import CheckResult, Place, Status, StudentResult
from ...text import listed, one_line, shorten
from ...versions import digest
from ..problems import Problem, id_in_words, problems_in
from ..questions import refusal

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
    "needs_window": "The program needs a window",
    "no_draw": "Draws nothing at random",
    "no_init": "The class has no __init__",
    "no_tests": "There is no test that runs",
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
    "wrong_test": "A test fails on the right code",
}


@dataclass
class Group:
    """Collects the students who made the same mistake."""

    key: tuple[str, ...]  # what the students' results have in common
    example: CheckResult
    students: list[int] = field(default_factory=list)  # positions in the class, the example's first
    checks: dict[str, None] = field(default_factory=dict)  # an ordered set
    points_lost: Decimal = Decimal(0)
    lost: dict[int, list[CheckResult]] = field(default_factory=dict)  # the checks lost, by student

    @property
    def title(self) -> str:
        """Returns a heading for the mistake, from the most telling thing that is known of it."""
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
        if check.lost_on and not check.questions:
            return f'Wrong or missing: "{shorten(_due_line(check), 70)}"'
        if functions and check.behaviour:
            return f"Wrong answers from {functions}"
        if refused := [one for one in check.questions if one.accepted is False]:
            return refusal(refused[0])
        # A result that an earlier release stored has no summary.
        return check.summary.rstrip(".:") or f"Loses {check.id}"

    @property
    def id(self) -> str:
        """Returns a name for the group that stays the same when the class changes."""
        return digest(self.key)[:12]

    @property
    def line(self) -> Place | None:
        """Returns the example's faulty line, unless its message quotes that already."""
        place = next(iter(self.example.places), None)
        return place if place and place.code and not place.quoted else None

    def add(self, student: int, problem: Problem, example: CheckResult) -> None:
        """Adds a student's problem. The first student with a sure place becomes the example."""
        if student not in self.lost and _sure_line(example) and not _sure_line(self.example):
            self.example = example
            self.students.insert(0, student)
        elif student not in self.lost:
            self.students.append(student)
        self.lost.setdefault(student, []).extend(problem.checks)
        self.checks.update(dict.fromkeys(check.id for check in problem.checks))
        self.points_lost += sum(check.max_score - check.score for check in problem.checks)


def group_mistakes(students: Sequence[StudentResult]) -> list[Group]:
    """Returns the groups, largest first and then costliest.

    A student who lost several checks to one cause is counted once.
    """
    groups: dict[tuple[str, ...], Group] = {}
    for place, student in enumerate(students):
        # A question that is still open shows no mistake yet.
        decided = [check for check in student.checks if not (check.questions and check.doubtful)]
        problems = sorted(problems_in(decided), key=lambda one: _rank(one.checks[0]))
        examples: dict[str, CheckResult] = {}  # for each lost check, the one that stands for it
        for problem in problems:
            first = problem.checks[0]
            earlier = (one for one in decided if one.id in examples and _has_same_cause(first, one))
            example = next((examples[one.id] for one in earlier), first)
            examples |= dict.fromkeys((check.id for check in problem.checks), example)
            key = _likeness(example)
            groups.setdefault(key, Group(key, example)).add(place, problem, example)
    return sorted(groups.values(), key=lambda group: (-len(group.students), -group.points_lost))


def _rank(check: CheckResult) -> tuple[bool, ...]:
    """Orders a student's lost checks so that the one which explains the most comes first."""
    return check.passes_alone, check.hidden, not check.mistake


def _has_same_cause(check: CheckResult, other: CheckResult) -> bool:
    """Says whether one student lost two checks to the same mistake."""
    if check.passes_alone:
        return other.id in check.unmet
    if check.mistake not in (None, other.mistake):
        return False
    if _sure_line(check) and _sure_line(other):
        return _sure_line(check) == _sure_line(other)
    if check.file != other.file:
        return False
    if check.hidden and not other.hidden and check.functions is not None:
        return check.functions == other.functions
    signs = zip(_failure_signature(check), _failure_signature(other), strict=True)
    return check.status == other.status and any(own and own == its for own, its in signs)


def _failure_signature(check: CheckResult) -> tuple[object, ...]:
    return check.functions, _due_line(check), check.summary


def _due_line(check: CheckResult) -> str:
    """Returns the solution's line that was lost, without its numbers, which vary by run."""
    return re.sub(r"\d+([.,]\d+)*", "\u2026", one_line(check.lost_on))


def _sure_line(check: CheckResult) -> tuple[str, int] | None:
    return next(((one.file, one.line) for one in check.places[:1] if not one.is_guess), None)


def _likeness(check: CheckResult) -> tuple[str, ...]:
    """Returns a key that is equal for students who lost a check to the same mistake."""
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
    return (check.id, check.status, re.sub(r'"[^"]*"|\d+', "", check.summary or check.message))
