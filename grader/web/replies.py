"""Answers a form: with the marks that it moved, or with a question before it is saved."""

from collections.abc import Iterable

from flask import request

from ..classroom.review.view import View
from ..results import Standing, StudentResult, plain_number
from ..text import listed
from ..versions import digest
from .context import names_in


class UnconfirmedError(Exception):
    """Tells the page to ask the marker a question, and to send the form again with `token`."""

    @property
    def token(self) -> str:
        return digest(str(self))[:12]


def confirm(question: str) -> None:
    """Raises unless the marker has said yes to this very question."""
    if request.form.get("confirmed") != (unconfirmed := UnconfirmedError(question)).token:
        raise unconfirmed


def mark_in_words(result: StudentResult) -> str:
    if result.score is None:
        return "excused" if result.status == Standing.EXCUSED else "no mark"
    aside = {Standing.REVIEW: " (held)", Standing.UNMARKED: " (to mark)"}
    return f"{plain_number(result.score)}{aside.get(result.status, '')}"


def moved(before: View, after: Iterable[StudentResult]) -> str:
    """Says whose marks differ from those in the view, as in "Ann 14 → 12"."""
    names, students = names_in(before), {one.result.id: one for one in before.students}
    moves = [
        f"{names.of(old)} {mark_in_words(old.result)} \u2192 {mark_in_words(new)}"
        for new in after
        if (old := students.get(new.id)) and old.result is not new
        if mark_in_words(old.result) != mark_in_words(new)
    ]
    return listed(moves, most=3)


def with_moves(said: str, before: View, after: View) -> str:
    moves = moved(before, (student.result for student in after.students))
    return f"{said}. {moves}." if moves else f"{said}."
