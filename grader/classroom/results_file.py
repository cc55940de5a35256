"""Reads a results.json again, for the day on which its gradebook is lost."""

import json
from decimal import Decimal

from pydantic import BaseModel

from ..intake.decoding import decode
from ..results import Line, Question, Standing, Status


class FiledCheck(BaseModel):
    """One check of one student."""

    id: str
    status: str
    max_score: Decimal
    adjusted: Decimal | None = None
    questions: list[Question] = []

    @property
    def gave(self) -> Decimal:
        return self.max_score if self.status == Status.PASSED else Decimal(0)


class FiledLine(BaseModel):
    """Where a deduction or a comment stands, if at a line."""

    file: str | None = None
    line: int | None = None
    code: str = ""
    where: str = ""
    earlier: bool = False

    @property
    def place(self) -> Line | None:
        if self.file is None or self.line is None:
            return None
        return Line(self.file, self.line, self.code, self.where, self.earlier)


class FiledDeduction(FiledLine):
    """One that a student has."""

    id: str
    text: str
    points: Decimal


class FiledComment(FiledLine):
    """One on the code."""

    id: str
    text: str
    marker: str = ""


class FiledMark(BaseModel):
    """One item of one student."""

    id: str
    score: Decimal | None = None
    max_score: Decimal
    marker: str | None = None
    deductions: list[FiledDeduction] = []


class FiledStudent(BaseModel):
    """One student's row."""

    id: str
    name: str | None = None
    status: str = ""
    score: Decimal | None = None
    adjusted: Decimal | None = None
    comment: str = ""
    decided: dict[str, str] = {}
    notes: list[str] = []
    checks: list[FiledCheck] = []
    by_hand: list[FiledMark] = []
    code_comments: list[FiledComment] = []

    @property
    def is_adjusted(self) -> bool:
        scores = [self.adjusted, *(check.adjusted for check in self.checks)]
        has_score = any(one is not None for one in [*scores, *(m.score for m in self.by_hand)])
        has_words = bool(self.comment or self.code_comments or self.decided)
        has_answer = any(q.accepted is not None for one in self.checks for q in one.questions)
        return has_score or has_words or has_answer or self.status == Standing.EXCUSED


class FiledResults(BaseModel):
    """The whole file."""

    assignment: str
    students: list[FiledStudent] = []


def filed_results(data: bytes) -> FiledResults | None:
    try:
        return FiledResults.model_validate(json.loads(decode(data) or ""))
    except (ValueError, RecursionError):
        return None
