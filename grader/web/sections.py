"""Sorts a student's checks and code by the file of a lab that they belong to."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ..report.problems import Problem, is_on_offer, problems_in
from ..results import CheckResult, StudentResult
from .code import CodeFile


class Section(NamedTuple):
    """Holds the checks of one exercise with its code, or of a whole assignment that is no lab."""

    title: str
    checks: list[CheckResult]
    problems: list[Problem]
    files: list[CodeFile]
    is_missing: bool = False


def most_of(checks: Sequence[CheckResult]) -> Decimal:
    return sum((check.max_score for check in checks if not check.bonus), Decimal(0))


def shortfalls_in(checks: Sequence[CheckResult]) -> list[Problem]:
    """Lists the problems, and then each bonus that was not earned in full."""
    return [*problems_in(checks), *(Problem([check]) for check in checks if is_on_offer(check))]


def sections_of(
    result: StudentResult, problems: Sequence[Problem], files: Sequence[CodeFile]
) -> list[Section]:
    """Returns a section for each file of a lab, or a single one for any other assignment."""
    if not result.lab:
        return [Section("", list(result.checks), list(problems), list(files))]

    def section(title: str, exercise: str) -> Section:
        checks = [check for check in result.checks if check.file == exercise]
        own = [file for file in files if (file.own.part.name if file.own.part else "") == exercise]
        lost = [problem for problem in problems if problem.checks[0].file == exercise]
        return Section(title, checks, lost, own, is_missing=bool(exercise) and not own)

    rest = section("The whole lab, and other files", "")
    found = [section(file.name, file.name) for file in result.lab]
    return [*found, rest] if rest.checks or rest.files else found
