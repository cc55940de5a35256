"""Prints the summary that the instructor sees after grading a class."""

from collections import Counter

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..results import Results, Standing, StudentResult, plain_number
from ..text import counted, one_line
from .alarms import alarms
from .by_hand import still_to_mark
from .notes import sentences
from .problems import is_lost
from .question_tables import waits_only_for_answers
from .terminal_questions import print_open_questions
from .wording import mean_and_median, name_and_id, needs_a_look, remarks

_MAX_ROWS = 40


def print_summary(results: Results, console: Console) -> None:
    students = results.students
    for alarm in alarms(students):
        console.print(Text(f"{alarm}\n", "bold red"))
    if len(students) <= _MAX_ROWS:
        table = Table("Student", "Score", "Lost", box=None, pad_edge=False)
        table.columns[0].overflow = "fold"
        table.columns[1].justify = "right"
        for student in students:
            score = "-" if student.score is None else str(plain_number(student.score))
            table.add_row(Text(name_and_id(student)), score, Text(_losses_and_remarks(student)))
        console.print(table, "")

    console.print(Text(f"{one_line(results.title)}: {_class_statistics_line(results)}"))
    lost = Counter(c.id for s in students for c in s.checks if is_lost(c))
    if lost:
        commonest = ", ".join(f"{check} ({times})" for check, times in lost.most_common(3))
        console.print(Text(f"Lost most often: {commonest}."))

    if to_mark := still_to_mark(students):
        console.print(Text(f"\n{to_mark} Mark them in `grade review`."))

    print_open_questions(students, console)
    if doubtful := [s for s in students if needs_a_look(s) and not waits_only_for_answers(s)]:
        console.print(Text(f"\nNeeds a look ({len(doubtful)}):", "bold yellow"))
        for student in doubtful[:_MAX_ROWS]:
            notes = " ".join(sentences(student.notes))
            console.print(Text(f"  {name_and_id(student)} ({student.status}): {notes}"))
        if len(doubtful) > _MAX_ROWS:
            console.print(f"  ... and {len(doubtful) - _MAX_ROWS} more in report.html.")


def _losses_and_remarks(student: StudentResult) -> str:
    lost = list(filter(is_lost, student.checks))
    names = dict.fromkeys(f"no {c.file}" if c.cause == "no_file" else c.id for c in lost)
    text = ", ".join(names) if len(names) <= 4 else f"{len(lost)} of {len(student.checks)} checks"
    asides = remarks(student)
    if student.status != Standing.GRADED:
        asides.insert(0, student.status)
    return f"{text} ({', '.join(asides)})".strip() if asides else text


def _class_statistics_line(results: Results) -> str:
    scores = [student.score for student in results.students if student.score is not None]
    text = f"{counted(len(results.students), 'student')}, {len(scores):,} with a mark"
    if not scores:
        return f"{text}."
    mean, median = mean_and_median(scores)
    return (
        f"{text}. Mean {mean} and median {median} of {plain_number(results.max_score)}; "
        f"{sum(map(results.has_full_marks, results.students)):,} with full marks."
    )
