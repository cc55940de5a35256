"""Words names, scores and their explanations once for every report."""

import statistics
from collections.abc import Sequence
from decimal import Decimal
from pathlib import PurePosixPath

from ..results import Place, Standing, StudentResult, plain_number
from ..text import counted, listed, one_line
from .by_hand import still_to_come
from .notes import sentences

PROVISIONAL = "provisional: your instructor will take a look"
_UNSURE = "The check {} is not sure that it read your program rightly."


def name_of(student: StudentResult) -> str:
    return one_line(student.origin.name or "") or student.id


def name_and_id(student: StudentResult) -> str:
    name = name_of(student)
    return name if name == student.id else f"{name} ({student.id})"


def needs_a_look(student: StudentResult) -> bool:
    return student.status in (Standing.REVIEW, Standing.MISSING, Standing.ERROR)


def notes_for(student: StudentResult) -> tuple[str, ...]:
    """Returns the notes that the student may read."""
    if student.status == Standing.EXCUSED:
        return ("Your instructor has excused you from this assignment.",)
    unsure = [c.id for c in student.checks if c.doubtful and student.status == Standing.REVIEW]
    return (*map(_UNSURE.format, unsure), *sentences(student.student_notes))


def file_of(place: Place, student: StudentResult) -> str:
    """Returns the name under which a place's file was handed in."""
    paths = {student.main: student.file} | {file.main: file.path for file in student.lab}
    return PurePosixPath(path).name if (path := paths.get(place.file)) else place.file


def line_in_words(place: Place, main: str) -> str:
    if place.cell:
        return f"line {place.cell_line or place.line} of cell {place.cell}"
    return f"line {place.line}" + ("" if place.file == main else f" of {one_line(place.file)}")


def out_of(score: Decimal, max_score: Decimal) -> str:
    return f"{plain_number(score)} of {plain_number(max_score)}"


def in_points(points: Decimal) -> str:
    return f"{plain_number(points)} {'point' if points == 1 else 'points'}"


def mean_and_median(scores: Sequence[Decimal]) -> tuple[int | float, int | float]:
    mean, median = sum(scores, Decimal(0)) / len(scores), statistics.median(scores)
    return plain_number(round(mean, 1)), plain_number(round(median, 1))


def score_changes(student: StudentResult) -> list[str]:
    """Tells a student why the score is not simply that of the passed checks."""
    if student.score is None:
        return []
    changes = [
        f"Your instructor set the score for {check.id} to {out_of(check.score, check.max_score)}."
        for check in student.checks
        if check.adjusted is not None
    ]
    bonus = [check for check in student.checks if check.bonus and check.score]
    if bonus and student.adjusted is None:
        points, names = sum(check.score for check in bonus), [check.id for check in bonus]
        changes.append(f"That includes a bonus of {plain_number(points)}, for {listed(names)}.")
    if student.open_items:
        changes.append(still_to_come(student.open_items))
    earned = plain_number(student.earned)
    late = f"Handed in {_lateness_in_words(student)}"
    if student.adjusted is not None:
        checks = f"; the checks add up to {plain_number(student.checks_score)}"
        changes.append(f"Your instructor set your total{checks if student.checks else ''}.")
    if student.penalty and student.adjusted is None:
        penalty = plain_number(student.penalty)
        changes.append(f"{late}: a penalty of {penalty} was taken from your {earned} points.")
    elif student.days_late:
        changes.append(f"{late}; no penalty was taken from this score.")
    return changes


def remarks(student: StudentResult) -> list[str]:
    """Says briefly whether work is late, adjusted or commented, for the instructor's tables."""
    found = []
    if student.penalty and student.adjusted is None:
        found.append(f"{_lateness_in_words(student)}: -{plain_number(student.penalty)}")
    elif student.days_late or student.origin.late:
        found.append(_lateness_in_words(student))
    if student.adjusted is not None or any(c.adjusted is not None for c in student.checks):
        found.append("adjusted")
    if student.comment or student.code_comments:
        found.append("commented")
    return found


def _lateness_in_words(student: StudentResult) -> str:
    return f"{counted(student.days_late, 'day')} late" if student.days_late else "late"
