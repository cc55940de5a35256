"""Compares the scores that were given for earlier work with what the work earns now."""

from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from ...notes import Note, NoteKind
from ...results import Standing
from ..draft import AdjustmentRequest, Draft
from ..gradebook.decisions import checks_gave
from ..gradebook.records import Adjustment
from .view import Student, View
from .work import has_same_exercise

ACCEPT = AdjustmentRequest(accept=True, keeps_questions=True)
# The first particular of each of these is the id of a check.
_ABOUT_A_CHECK = (
    NoteKind.MISREAD,
    NoteKind.MISREAD_BECAUSE,
    NoteKind.ONLY_SLOW,
    NoteKind.CHECK_RAISED,
)


class OldScore(NamedTuple):
    """Sets a score that was given earlier beside what the work earns now."""

    about: str | None  # a check or an item, or None for the total
    given: Decimal | None  # None for an excuse
    earns: Decimal | None  # None for an item, which has to be marked again
    most: Decimal
    marker: str
    stays: bool = False  # It is about a file of a lab that has not changed.


def outdated_for(view: View, student: Student) -> list[Adjustment]:
    return view.marks.decided_for(student.result.id).outdated(student.row, view.marks.run)


def old_scores(view: View, student: Student) -> list[OldScore]:
    """Lists the scores, and any excuse, that were given for other work or other results."""
    if not (outdated := outdated_for(view, student)):
        return []
    run, given, now = view.marks.run, student.result.scores, without_old_scores(view, student).now

    def compared(made: Adjustment) -> OldScore:
        if (id := made.check) is None:
            return OldScore(None, made.score, now.score, run.max_score, made.author)
        scores = given.get(id, made.score), now.scores.get(id), run.points.get(id, Decimal(0))
        return OldScore(id, *scores, made.author, _stays(view, student, made))

    return list(map(compared, outdated))


def _stays(view: View, student: Student, made: Adjustment) -> bool:
    """Says whether a score in a lab still holds, as its check has the same files and result."""
    checks = {check.id: check for check in student.result.checks}
    gives = checks_gave(student.row.result, view.marks.run, made.check)

    def is_same(id: str) -> bool:
        file, unmet = checks[id].file, checks[id].unmet
        has_same_file = bool(file) and has_same_exercise(view, student, made.work, file)
        return has_same_file and all(map(is_same, unmet))

    return made.check in checks and made.instead_of == gives and is_same(made.check or "")


def _is_about(doubt: Note, checks: Collection[str]) -> bool:
    return doubt.kind in _ABOUT_A_CHECK and doubt.particulars[0] in checks


def without_old_scores(view: View, student: Student) -> Draft:
    """Drafts dropping the outdated scores. It releases the student if nothing else holds them."""
    draft = Draft(view.marks, student.row)
    for made in outdated_for(view, student):
        if _stays(view, student, made):
            draft.add(AdjustmentRequest(made.check, str(made.score)))
        elif made.check:
            draft.append(replace(draft.blank, check=made.check, clear=True))
        else:
            draft.append(replace(draft.blank, drops="total"))
    # The doubts of the checks whose scores stay were settled when those were given.
    settled = {check.id for check in draft.now.checks if check.adjusted is not None}
    left = {doubt.kind for doubt in draft.now.doubts if not _is_about(doubt, settled)}
    if draft.now.status == Standing.REVIEW and left <= {NoteKind.WORK_CHANGED, NoteKind.QUESTIONS}:
        draft.add(ACCEPT)
    return draft
