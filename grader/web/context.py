"""Gives every page the open folder, and the way in which students are named."""

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flask import current_app, render_template, url_for

from ..classroom.review.desk import Desk
from ..classroom.review.view import Student, View
from ..report.wording import name_of

_MASK = "\u2592" * 3


@dataclass
class Sitting:
    """Holds the state of one start of the server, which all tabs share."""

    desk: Desk
    hides_names: bool = False

    def name(self, student: Student) -> str:
        return f"Student {student.number}" if self.hides_names else name_of(student.result)

    def masked(self, student: Student, text: str) -> str:
        """Blanks out the student's id and name in a text, while names are hidden."""
        if not self.hides_names:
            return text
        origin, alone = student.result.origin, r"(?<![^\W_])(?:{})(?![^\W_])".format
        ids = {student.result.id, *origin.keys.values()}
        ids = {re.escape(id) for id in ids if len(id) > 2}
        words = re.findall(r"[^\W\d_]{2,}", origin.name or student.result.id)
        # Only their capitals tell the names Max and Will from Python's max and the English will.
        names = {re.escape(form) for word in words for form in (word.title(), word.upper())}
        ways = [*(f"(?i:{id})" for id in sorted(ids, key=len, reverse=True)), *names]
        return re.sub(alone("|".join(ways)), _MASK, text) if ways else text

    def masker(self, students: Sequence[Student]) -> Callable[[str], str]:
        """Returns a function that masks a text which any of these students' programs printed."""
        return lambda text: functools.reduce(lambda t, one: self.masked(one, t), students, text)

    def in_order(self, students: list[Student]) -> list[Student]:
        """Sorts students by number while names are hidden, as the alphabet gives names away."""
        if self.hides_names:
            return sorted(students, key=lambda student: student.number)
        return students


def sitting() -> Sitting:
    found: Sitting = current_app.config["SITTING"]
    return found


def address_of(student: Student) -> str:
    return url_for("student.show", key=student.key)


def page(template: str, view: View, **values: object) -> str:
    now = sitting()
    shared = {"view": view, "run": view.marks.run, "desk": now.desk, "sitting": now}
    return render_template(template, **shared, address_of=address_of, **values)
