"""Draws report.html, the page about the whole class."""

import shlex
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple
from urllib.parse import quote

from ...results import Results, Standing, StudentResult, plain_number
from ..alarms import alarms
from ..by_hand import still_to_mark
from ..names import file_name
from ..problems import is_lost
from ..question_tables import question_tables, waits_only_for_answers, wordings_in
from ..wording import mean_and_median, name_of, needs_a_look, remarks
from .mistakes import group_mistakes
from .rendering import render


class StudentRow(NamedTuple):
    """Represents one student's row in the table. table.js reads the fields in this order."""

    id: str
    name: str
    link: str
    score: int | float | None
    status: str
    remarks: list[str]
    lost: list[str]


class Rate(NamedTuple):
    """Says how many students passed a check."""

    check: str
    passed: int
    percent: int


def class_page(results: Results, notices: Sequence[str] = ()) -> str:
    rows = [_row(student) for student in results.students]
    scores = [score for student in results.students if (score := student.score) is not None]
    return render(
        "report.html",
        results=results,
        rows=rows,
        notices=notices,
        next_steps=next_steps,
        marked=len(scores),
        averages=mean_and_median(scores) if scores else None,
        histogram=histogram(scores, results.max_score),
        rates=pass_rates(results),
        groups=group_mistakes(results.students),
        doubtful=[
            (row, student)
            for row, student in zip(rows, results.students, strict=True)
            if needs_a_look(student) and not waits_only_for_answers(student)
        ],
        alarms=alarms(results.students),
        tables=question_tables([row for row in wordings_in(results.students) if row.is_open]),
        waiting=sum(map(waits_only_for_answers, results.students)),
        to_mark=still_to_mark(results.students),
    )


def next_steps(student: StudentResult) -> list[tuple[str, str]]:
    """Lists the ways to settle a student who needs a look, each as advice and a command."""
    who = shlex.quote(student.id)

    def adjust(options: str) -> str:
        return (
            f"grade adjust {options} -- {who}" if who[0] == "-" else f"grade adjust {who} {options}"
        )

    return {
        Standing.REVIEW: [
            ("Read their page. If the mark stands:", adjust("--accept")),
            ("If not:", adjust("--score N --accept")),
        ],
        Standing.MISSING: [
            ("If the work turns up:", "grade PATH --add"),
            ("To give a mark, or EX to excuse:", adjust("--score N")),
        ],
        Standing.ERROR: [
            ("Grade the class again; results.json has the traceback.", ""),
            ("To give a mark yourself:", adjust("--score N")),
        ],
    }.get(student.status, [])


def _row(student: StudentResult) -> StudentRow:
    score = student.score
    return StudentRow(
        student.id,
        name_of(student),
        f"feedback/{quote(file_name(student.id), safe='')}.html",
        None if score is None else plain_number(score),
        student.status,
        remarks(student),
        [check.id for check in student.checks if is_lost(check)],
    )


def histogram(scores: list[Decimal], max_score: Decimal) -> list[int]:
    """Counts the scores in each tenth of the range, and last those that are full marks."""
    tenths = Counter(
        10 if score >= max_score else int(10 * score / max_score) if score > 0 else 0
        for score in scores
    )
    return [tenths[tenth] for tenth in range(11)]


def pass_rates(results: Results) -> list[Rate]:
    """Returns each check's pass rate among the students on whom it ran, lowest first."""
    ran = Counter(check.id for student in results.students for check in student.checks)
    lost = Counter(c.id for student in results.students for c in student.checks if is_lost(c))
    rates = []
    for check, tried in ran.items():
        passed = tried - lost[check]
        # The share is rounded down, so that 100% means everybody.
        rates.append(Rate(check, passed, 100 * passed // tried))
    return sorted(rates, key=lambda rate: rate.passed / ran[rate.check])
