"""What the instructor sees on the terminal after a class."""

import statistics
from collections import Counter
from decimal import Decimal

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..checking.results import Results, Standing, Status, StudentResult, plain_number
from ..text import counted, one_line

_MAX_ROWS = 40


def print_summary(results: Results, console: Console) -> None:
    students = results.students
    if len(students) <= _MAX_ROWS:
        table = Table("Student", "Score", "Lost", box=None, pad_edge=False)
        table.columns[0].overflow = "fold"
        table.columns[1].justify = "right"
        for student in students:
            score = "-" if student.score is None else str(plain_number(student.score))
            table.add_row(Text(student.id), score, Text(_lost(student)))
        console.print(table, "")

    console.print(Text(f"{one_line(results.title)}: {_scores(results)}"))
    lost = Counter(c.id for s in students for c in s.checks if c.status != Status.PASSED)
    if lost:
        commonest = ", ".join(f"{check} ({times})" for check, times in lost.most_common(3))
        console.print(Text(f"Lost most often: {commonest}."))

    if doubtful := [student for student in students if student.status != Standing.GRADED]:
        console.print(Text(f"\nNeeds a look ({len(doubtful)}):", "bold yellow"))
        for student in doubtful[:_MAX_ROWS]:
            console.print(Text(f"  {student.id} ({student.status}): {' '.join(student.notes)}"))
        if len(doubtful) > _MAX_ROWS:
            console.print(f"  ... and {len(doubtful) - _MAX_ROWS} more in grades.csv.")


def _lost(student: StudentResult) -> str:
    if student.score is None:
        return f"({student.status})"
    lost = [check.id for check in student.checks if check.status != Status.PASSED]
    text = ", ".join(lost) if len(lost) <= 4 else f"{len(lost)} of {len(student.checks)} checks"
    return f"{text} (review)".strip() if student.status == Standing.REVIEW else text


def _scores(results: Results) -> str:
    scores = [student.score for student in results.students if student.score is not None]
    text = f"{counted(len(results.students), 'student')}, {len(scores):,} with a mark"
    if not scores:
        return f"{text}."
    mean, median = (_rounded(average(scores)) for average in (statistics.mean, statistics.median))
    return (
        f"{text}. Mean {mean} and median {median} of {plain_number(results.max_score)}; "
        f"{scores.count(results.max_score):,} with full marks."
    )


def _rounded(score: Decimal) -> int | float:
    return plain_number(round(score, 1))
