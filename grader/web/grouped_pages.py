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
from .context import names_in, page, server_state
from .sections import shortfalls_in

routes = Blueprint("grouped", __name__)


class CardEntry(NamedTuple):
    """Holds a student's place on a card, with the work and the checks that put them there."""

    key: str
    work: str
    checks: tuple[str, ...] = ()


class ShownEntry(NamedTuple):
    """Joins a `CardEntry` with its student as they are now."""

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
    entries: list[CardEntry]


class DoubtCard(NamedTuple):
    """Holds the students who were held for the same reasons."""

    group: doubts.DoubtGroup
    entries: list[CardEntry]


def _card_entry(student: Student, checks: Iterable[CheckResult] = ()) -> CardEntry:
    return CardEntry(student.key, student.row.work, tuple(check.id for check in checks))


def _shown_entries(view: View, entries: Sequence[CardEntry]) -> list[ShownEntry]:
    """Pairs a card's entries with today's students, and says whose work is unchanged."""
    return [
        ShownEntry(
            student,
            [check for check in student.result.checks if check.id in entry.checks],
            student.row.work == entry.work,
        )
        for entry in entries
        if (student := view.by_key.get(entry.key))
    ]


@routes.get("/groups")
def mistakes() -> str:
    """Draws a card for each mistake, with the students who made it."""
    with server_state().desk.view() as view:
        cards: list[MistakeCard] = server_state().visits.cards("mistakes")
        placed = {
            (card.group.key, entry.key, entry.work) for card in cards for entry in card.entries
        }
        students = names_in(view).in_order(view.mine)
        for group in group_mistakes([student.result for student in students]):
            entries = [_card_entry(students[at], lost) for at, lost in group.lost.items()]
            if new := [
                entry for entry in entries if (group.key, entry.key, entry.work) not in placed
            ]:
                cards.append(MistakeCard(group, new))
        shown = [(card.group, _shown_entries(view, card.entries)) for card in cards]
        return page("groups.html", view, cards=shown)


@routes.get("/doubts")
def held() -> str:
    """Draws the page of doubts: disputes, held students, and those without a mark."""
    with server_state().desk.view() as view:
        return page(
            "doubts.html",
            view,
            disputes=_disputes(view),
            cards=[(card.group, _shown_entries(view, card.entries)) for card in _doubt_cards(view)],
            without_mark=_shown_entries(view, _without_mark(view)),
            doubts=doubts,
            old_scores=old_scores,
            shortfalls_in=shortfalls_in,
            handed_in_nothing=handed_in_nothing,
            is_excused=is_excused,
            changes_since_marked=changes_since_marked,
        )


def _disputes(view: View) -> list[Key]:
    """Adds newly disputed deductions to those that this visit has shown, and returns all."""
    keys: list[Key] = server_state().visits.cards("disputes")
    keys += [key for key in doubts.disputed_deductions(view) if key not in keys]
    return keys


def _doubt_cards(view: View) -> list[DoubtCard]:
    cards: list[DoubtCard] = server_state().visits.cards("doubts")
    placed = {entry.key for card in cards for entry in card.entries}
    new = names_in(view).in_order(one for one in view.in_doubt if one.key not in placed)
    for group in doubts.doubt_groups(view, new):
        entries = [_card_entry(one, doubts.doubtful_checks(one.result)) for one in group.students]
        cards.append(DoubtCard(group, entries))
    return cards


def _without_mark(view: View) -> list[CardEntry]:
    """Lists the students who have no mark, and keeps those who were on the page already."""
    entries: list[CardEntry] = server_state().visits.cards("without mark")
    placed = {entry.key for entry in entries}
    entries += [
        _card_entry(student)
        for student in names_in(view).in_order(view.mine)
        if student.result.status in (Standing.MISSING, Standing.ERROR) and student.key not in placed
    ]
    return entries
