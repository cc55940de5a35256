"""Draws report.html, the page about the whole class."""

import functools
import os
import shlex
import subprocess
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ...results import Results, Standing, StudentResult, plain_number
from ..alarms import alarms
from ..by_hand import still_to_mark
from ..names import file_name
from ..problems import is_lost, is_on_offer
from ..question_tables import question_tables, waits_only_for_answers, wordings_in
from ..sections import Section, sections_of
from ..wording import line_in_words, mean_and_median, name_of, needs_a_look, remarks
from .mistakes import group_mistakes
from .rendering import render


class Surroundings(NamedTuple):
    """Holds what the report says besides the results."""

    folder: Path  # the output folder, which its commands name
    notices: Sequence[str] = ()  # about the upload
    absent: Sequence[str] = ()  # who is in the export, with neither work nor a mark there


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


class ExerciseRate(NamedTuple):
    """Says how one file of a lab went, among the students who handed in any."""

    file: str
    handed_in: int
    percent: int  # of those students, who lost none of its checks
    mean: str


def class_page(results: Results, around: Surroundings) -> str:
    rows = [_student_row(student) for student in results.students]
    scores = [score for student in results.students if (score := student.score) is not None]
    return render(
        "report.html",
        results=results,
        rows=rows,
        notices=around.notices,
        absent=around.absent,
        command=functools.partial(command, around.folder),
        next_steps=next_steps,
        line_in_words=line_in_words,
        marked=len(scores),
        averages=mean_and_median(scores) if scores else None,
        histogram=histogram(
            [s for one in results.students if (s := one.score_without_bonus) is not None],
            results.max_score,
        ),
        exercises=exercise_rates(results),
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


def command(folder: Path, *words: str) -> str:
    """Returns a command that works from anywhere, quoted for this system's shell."""
    options = words.index("--") if "--" in words else len(words)
    whole = ["grade", *words[:options], "-o", str(folder), *words[options:]]
    return subprocess.list2cmdline(whole) if os.name == "nt" else shlex.join(whole)


def next_steps(student: StudentResult) -> list[tuple[str, list[str]]]:
    """Lists the ways to settle a student who needs a look, each as advice and a command's words."""

    def adjust(*options: str) -> list[str]:
        is_like_an_option = student.id.startswith("-")
        return [
            "adjust",
            *([*options, "--", student.id] if is_like_an_option else [student.id, *options]),
        ]

    return {
        Standing.REVIEW: [
            ("Read their page. If the mark stands:", adjust("--accept")),
            ("If not:", adjust("--score", "N", "--accept")),
        ],
        Standing.MISSING: [
            ("If the work turns up:", ["PATH", "--add"]),
            ("To give a mark, or EX to excuse:", adjust("--score", "N")),
        ],
        Standing.ERROR: [
            ("results.json has the traceback. To grade the class again:", ["--add"]),
            ("To give a mark yourself:", adjust("--score", "N")),
        ],
    }.get(student.status, [])


def _student_row(student: StudentResult) -> StudentRow:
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
    checks = (check for student in results.students for check in student.checks)
    lost = Counter(check.id for check in checks if is_lost(check) or is_on_offer(check))
    rates = []
    for check, tried in ran.items():
        passed = tried - lost[check]
        # The share is rounded down, so that 100% means everybody.
        rates.append(
            Rate(
                f"{check} (bonus)" if check in results.bonus else check,
                passed,
                100 * passed // tried,
            )
        )
    return sorted(rates, key=lambda rate: (rate.percent, rate.passed))


def exercise_rates(results: Results) -> list[ExerciseRate]:
    """Returns how the class did on each file of a lab."""
    by_file: dict[str, list[Section]] = {}
    for section in (one for student in results.students for one in sections_of(student)):
        if section.file.name and section.checks:
            by_file.setdefault(section.file.name, []).append(section)
    rates = []
    for file, sections in by_file.items():
        passed = sum(not any(map(is_lost, one.checks)) for one in sections)
        required = [[check for check in one.checks if not check.bonus] for one in sections]
        scores = [sum((check.score for check in own), Decimal(0)) for own in required]
        most = sum(check.max_score for check in required[0])
        mean = f"{mean_and_median(scores)[0]} of {plain_number(most)}"
        handed_in = sum(bool(one.file.path) for one in sections)
        rates.append(ExerciseRate(file, handed_in, 100 * passed // len(sections), mean))
    return rates
