"""Divides a student's checks by the file of a lab that they are about."""

from dataclasses import dataclass
from decimal import Decimal

from ..results import CheckResult, LabFile, StudentResult
from .problems import Problem, disclosed, problems_in
from .wording import out_of

_OF_SUITES = "Tests of the whole lab"


@dataclass(frozen=True)
class Section:
    """Holds the checks of one file, as the student may see them."""

    title: str  # empty for an assignment that is no lab
    file: LabFile
    checks: list[CheckResult]

    @property
    def problems(self) -> list[Problem]:
        return problems_in(self.checks)

    @property
    def points(self) -> str:
        score = sum((check.score for check in self.checks), Decimal(0))
        return out_of(score, sum((c.max_score for c in self.checks if not c.bonus), Decimal(0)))


def sections_of(student: StudentResult) -> list[Section]:
    checks = disclosed(student)
    if not student.lab:
        return [Section("", LabFile("", student.file, student.main, student.cells), checks)]
    found = [Section(f.name, f, [c for c in checks if c.file == f.name]) for f in student.lab]
    tests = [check for check in checks if not check.file]
    return [*found, Section(_OF_SUITES, LabFile(""), tests)] if tests else found


def main_of(check: CheckResult, student: StudentResult) -> str:
    """Returns the check's own file. Feedback names a file only if it is another."""
    if not student.lab:
        return student.main
    return next((file.main for file in student.lab if file.name == check.file), "")
