"""Reads a results.json, to recover from the loss of its gradebook."""

import json
from decimal import Decimal

from pydantic import BaseModel

from ..intake.decoding import decode
from ..results import MarkedLine, Question, Standing, Status


class FiledCases(BaseModel):
    """Holds what the cases of a check with partial credit earned."""

    score: Decimal


class FiledCheck(BaseModel):
    """Represents one check of one student, as results.json has it."""

    id: str
    status: str
    max_score: Decimal
    adjusted: Decimal | None = None
    questions: list[Question] = []
    bonus: bool = False
    cases: FiledCases | None = None

    @property
    def gave(self) -> Decimal:
        if self.cases:
            return self.cases.score
        return self.max_score if self.status == Status.PASSED else Decimal(0)


class FiledLine(BaseModel):
    """Says at which line a deduction or a comment stands, if at any."""

    file: str | None = None
    line: int | None = None
    code: str = ""
    where: str = ""
    earlier: bool = False

    @property
    def place(self) -> MarkedLine | None:
        if self.file is None or self.line is None:
            return None
        return MarkedLine(self.file, self.line, self.code, self.where, self.earlier)


class FiledDeduction(FiledLine):
    """Represents a deduction that a student has."""

    id: str
    text: str
    points: Decimal


class FiledComment(FiledLine):
    """Represents a comment on a student's code."""

    id: str
    text: str
    marker: str = ""


class FiledMark(BaseModel):
    """Represents a student's mark for one item that is marked by hand."""

    id: str
    score: Decimal | None = None
    max_score: Decimal
    marker: str | None = None
    deductions: list[FiledDeduction] = []


class FiledStudent(BaseModel):
    """Represents one student, as results.json has them."""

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
    """Represents a whole results.json."""

    assignment: str
    students: list[FiledStudent] = []


def filed_results(data: bytes) -> FiledResults | None:
    try:
        return FiledResults.model_validate(json.loads(decode(data) or ""))
    except (ValueError, RecursionError):
        return None
