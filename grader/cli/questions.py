"""Prints what `grade questions` shows and does."""

from collections.abc import Sequence
from pathlib import Path

from ..classroom.gradebook.answers import Answers
from ..classroom.history import answer_in_words
from ..classroom.questions import answer, class_marks
from ..report.alarms import alarms
from ..report.question_tables import Wording, wordings_in
from ..report.terminal_questions import HOW_TO_ANSWER, print_questions
from ..text import counted, listed, one_line
from .console import console
from .marks import print_update
from .notices import Teller


def list_questions(out: Path | None) -> None:
    """Prints the class's alarms, and its questions with the answers given so far."""
    marks = class_marks(out)
    students = marks.results().students
    for alarm in alarms(students):
        print(f"{alarm}\n")
    rows = wordings_in(students)
    states = {row.id: _who_answered_how(row, marks.answers) for row in rows}
    print_questions(rows, students, console(), states)
    print(_open_questions_line(rows))


def answer_questions(
    accept: Sequence[str], refuse: Sequence[str], out: Path | None, marker: str | None
) -> None:
    batch, update = answer(accept, refuse, out, Teller(), marker)
    done = "\n".join(one_line(answer_in_words(one)) for one in batch.answers)
    print_update(done or "Those rows have those answers already.", update)
    print(_open_questions_line(wordings_in(update.results.students)))


def _who_answered_how(row: Wording, answers: Answers) -> str:
    given = [
        f"{'accepted' if one.question.accepted else 'refused'} by {one.author or 'someone'}"
        for one in answers.latest(row.check, row.question)
    ]
    return f"({listed(given)})" if given else ""


def _open_questions_line(rows: Sequence[Wording]) -> str:
    left = sum(row.is_open for row in rows)
    return (
        f"Still open: {counted(left, 'question')}. {HOW_TO_ANSWER}"
        if left
        else "No question is open."
    )
