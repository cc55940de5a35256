"""What every page needs: the desk, and how students are named."""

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
    """One start of the server, shared by all tabs."""

    desk: Desk
    hides_names: bool = False

    def name(self, student: Student) -> str:
        return f"Student {student.number}" if self.hides_names else name_of(student.result)

    def masked(self, student: Student, text: str) -> str:
        """While names are hidden, without the student's id and the words of their name."""
        if not self.hides_names:
            return text
        origin, alone = student.result.origin, r"(?<![^\W_])(?:{})(?![^\W_])".format
        ids = {student.result.id, *origin.keys.values()}
        ids = {re.escape(id) for id in ids if len(id) > 2}
        words = re.findall(r"[^\W\d_]{2,}", origin.name or student.result.id)
        # By their case alone can Max and Will be told from Python and from English.
        names = {re.escape(form) for word in words for form in (word.title(), word.upper())}
        ways = [*(f"(?i:{id})" for id in sorted(ids, key=len, reverse=True)), *names]
        return re.sub(alone("|".join(ways)), _MASK, text) if ways else text

    def masker(self, students: Sequence[Student]) -> Callable[[str], str]:
        """For a text that any of these students' programs may have printed."""
        return lambda text: functools.reduce(lambda t, one: self.masked(one, t), students, text)

    def in_order(self, students: list[Student]) -> list[Student]:
        """The alphabet would give names away."""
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
