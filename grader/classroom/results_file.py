"""Reads a results.json again, for the day on which its gradebook is lost."""

import json
from decimal import Decimal

from pydantic import BaseModel

from ..intake.decoding import decode
from ..results import Standing, Status


class FiledCheck(BaseModel):
    """One check of one student."""

    id: str
    status: str
    max_score: Decimal
    adjusted: Decimal | None = None

    @property
    def gave(self) -> Decimal:
        return self.max_score if self.status == Status.PASSED else Decimal(0)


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

    @property
    def is_adjusted(self) -> bool:
        scores = [self.adjusted, *(check.adjusted for check in self.checks)]
        has_score = any(score is not None for score in scores)
        return has_score or bool(self.comment or self.decided) or self.status == Standing.EXCUSED


class FiledResults(BaseModel):
    """The whole file."""

    assignment: str
    students: list[FiledStudent] = []


def filed_results(data: bytes) -> FiledResults | None:
    try:
        return FiledResults.model_validate(json.loads(decode(data) or ""))
    except (ValueError, RecursionError):
        return None
