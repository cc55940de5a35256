"""Draws the pages on which one button acts on several students.

Each card keeps its place and its students until the marker leaves the page, and shows them as they
are now. Students who turn up meanwhile get cards of their own, at the end.
"""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flask import Blueprint

from ..classroom.gradebook.rubric import Key
from ..classroom.lms.exports.writing import is_excused
from ..classroom.review import doubts
from ..classroom.review.old_scores import old_scores
from ..classroom.review.view import Student, View
from ..classroom.review.work import changes_since_marked, handed_in_nothing
from ..report.pages.mistakes import Group, group_mistakes
from ..results import CheckResult, Standing
from .context import names_in, page, sitting
from .sections import shortfalls_in

routes = Blueprint("grouped", __name__)


class Seat(NamedTuple):
    """Holds a student's place on a card, with the work and the checks that put them there."""

    key: str
    work: str
    checks: tuple[str, ...] = ()


class Seated(NamedTuple):
    """Represents the student in a `Seat`, as they are now."""

    student: Student
    checks: list[CheckResult]
    has_same_work: bool

    @property
    def value(self) -> str:
        """Returns the checkbox's value, which tells `actions` what the marker was shown."""
        return json.dumps([self.student.key, self.student.stamp, [one.id for one in self.checks]])


class MistakeCard(NamedTuple):
    """Holds the students who made one mistake."""

    group: Group
    seats: list[Seat]


class DoubtCard(NamedTuple):
    """Holds the students who were held for the same reasons."""

    group: doubts.DoubtGroup
    seats: list[Seat]


def _seat(student: Student, checks: Iterable[CheckResult] = ()) -> Seat:
    return Seat(student.key, student.row.work, tuple(check.id for check in checks))


def _seated(view: View, seats: Sequence[Seat]) -> list[Seated]:
    return [
        Seated(
            student,
            [check for check in student.result.checks if check.id in seat.checks],
            student.row.work == seat.work,
        )
        for seat in seats
        if (student := view.by_key.get(seat.key))
    ]


@routes.get("/groups")
def mistakes() -> str:
    with sitting().desk.view() as view:
        cards: list[MistakeCard] = sitting().visits.cards("mistakes")
        placed = {(card.group.key, seat.key, seat.work) for card in cards for seat in card.seats}
        students = names_in(view).in_order(view.mine)
        for group in group_mistakes([student.result for student in students]):
            seats = [_seat(students[at], lost) for at, lost in group.lost.items()]
            if new := [seat for seat in seats if (group.key, seat.key, seat.work) not in placed]:
                cards.append(MistakeCard(group, new))
        shown = [(card.group, _seated(view, card.seats)) for card in cards]
        return page("groups.html", view, cards=shown)


@routes.get("/doubts")
def held() -> str:
    with sitting().desk.view() as view:
        return page(
            "doubts.html",
            view,
            disputes=_disputes(view),
            cards=[(card.group, _seated(view, card.seats)) for card in _doubt_cards(view)],
            without_mark=_seated(view, _without_mark(view)),
            doubts=doubts,
            old_scores=old_scores,
            shortfalls_in=shortfalls_in,
            handed_in_nothing=handed_in_nothing,
            is_excused=is_excused,
            changes_since_marked=changes_since_marked,
        )


def _disputes(view: View) -> list[Key]:
    keys: list[Key] = sitting().visits.cards("disputes")
    keys += [key for key in doubts.disputed_deductions(view) if key not in keys]
    return keys


def _doubt_cards(view: View) -> list[DoubtCard]:
    cards: list[DoubtCard] = sitting().visits.cards("doubts")
    placed = {seat.key for card in cards for seat in card.seats}
    new = names_in(view).in_order(one for one in view.in_doubt if one.key not in placed)
    for group in doubts.doubt_groups(view, new):
        seats = [_seat(one, doubts.doubtful_checks(one.result)) for one in group.students]
        cards.append(DoubtCard(group, seats))
    return cards


def _without_mark(view: View) -> list[Seat]:
    seats: list[Seat] = sitting().visits.cards("without mark")
    placed = {seat.key for seat in seats}
    seats += [
        _seat(student)
        for student in names_in(view).in_order(view.mine)
        if student.result.status in (Standing.MISSING, Standing.ERROR) and student.key not in placed
    ]
    return seats
