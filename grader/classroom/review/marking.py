"""Marks one student by hand, with deductions and comments on the code."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from ...errors import InputError
from ...results import CodeComment, Deduction, HandMark, MarkedLine
from ...text import printable
from .. import deductions
from ..draft import AdjustmentRequest, Draft, points_in
from ..gradebook.records import Batch, RubricEdit
from .view import OutdatedError, Student, View

MAX_COMMENT = 5_000  # characters


def set_deduction(
    view: View, student: Student, item: str, id: str, is_taken: bool, line: MarkedLine | None
) -> Batch:
    """Gives a deduction, points it at a further line, or takes it back."""
    had = _require_hand_mark(student, item).deductions
    lines = [one.line for one in had if one.id == id]
    if is_taken == bool(lines) and (not is_taken or line in (None, *lines)):
        return Batch()
    if is_taken:
        new = replace(deductions.offered(view.marks, item, id), line=line)
        now = [*(one for one in had if one.id != id or one.line), new]
    else:
        now = [one for one in had if one.id != id]
    return _marked(view, student, item, now, _start(view, student, item))


def type_score(view: View, student: Student, item: str, text: str) -> Batch:
    """Sets an item's score, and keeps its deductions. With no text, they alone decide it."""
    mark = _require_hand_mark(student, item)
    if not text:
        return _marked(view, student, item, mark.deductions, None)
    start = points_in(text, mark.max_score, "A score") + sum(one.points for one in mark.deductions)
    is_implied = mark.deductions and start == mark.max_score
    return _marked(view, student, item, mark.deductions, None if is_implied else start)


def _start(view: View, student: Student, item: str) -> Decimal | None:
    """Returns the score from which the deductions are taken, if one was typed."""
    made = view.marks.decided_for(student.result.id).scores.get(item)
    return made.score if made else None


def _marked(
    view: View, student: Student, item: str, given: Sequence[Deduction], start: Decimal | None
) -> Batch:
    """Marks an item with these deductions, taken from `start` or else from its points.

    With neither, the item is left unmarked, so that removing a deduction by accident gives no full
    marks.
    """
    draft, mark = Draft(view.marks, student.row), _require_hand_mark(student, item)
    if given:
        draft.mark(item, given, start=start)
    elif start is None:
        draft.add(AdjustmentRequest(item, clear=True))
    else:
        draft.add(AdjustmentRequest(item, str(min(start, mark.max_score))))
    return Batch(tuple(draft.made))


def deduct_nothing(view: View, student: Student, item: str) -> Batch:
    draft = Draft(view.marks, student.row)
    draft.mark(item, ())
    return Batch(tuple(draft.made))


def add_deduction(
    view: View, student: Student, item: str, text: str, points: str, line: MarkedLine | None
) -> Batch:
    """Adds a deduction to the rubric, and gives it to this student."""
    if same := deductions.same_as(view.marks, item, text, points):
        return set_deduction(view, student, item, same.id, True, line)
    edit = deductions.added(view.marks, item, text, points)
    given = [*_require_hand_mark(student, item).deductions, replace(edit.deduction, line=line)]
    return replace(_marked(view, student, item, given, _start(view, student, item)), edits=(edit,))


def change_deduction(view: View, item: str, was: Deduction, text: str, points: str) -> Batch:
    """Changes a deduction for every student who has it."""
    edit = deductions.changed(view.marks, item, was.id, text, points)
    return _batch_for_rubric_edit(view, was, edit)


def remove_deduction(view: View, item: str, was: Deduction) -> Batch:
    return _batch_for_rubric_edit(view, was, deductions.removed(view.marks, item, was.id))


def comment(
    view: View, student: Student, id: str, text: str, line: MarkedLine | None, was: str = ""
) -> Batch:
    """Adds, edits or, with no text, removes a comment. `was` is the text that the marker saw."""
    if len(text) > MAX_COMMENT:
        raise InputError(f"A comment can have {MAX_COMMENT:,} characters, and not {len(text):,}.")
    earlier = next((one for one in student.result.code_comments if one.id == id), None)
    if printable(text).strip() == (now := earlier.text if earlier else ""):
        return Batch()
    if printable(was).strip() != now:
        raise OutdatedError("This comment was changed elsewhere. The page shows it as it is now.")
    draft = Draft(view.marks, student.row)
    draft.comment_on_code(CodeComment(id, text, earlier.line if earlier else line))
    return Batch(tuple(draft.made))


def _batch_for_rubric_edit(view: View, was: Deduction, edit: RubricEdit) -> Batch:
    if deductions.offered(view.marks, edit.item, was.id) != was:
        raise OutdatedError("This deduction was changed elsewhere. The page shows it as it is now.")
    is_needed = edit.removed or edit.deduction != was or edit.key in view.marks.rubric.disputes
    return Batch(edits=(edit,)) if is_needed else Batch()


def _require_hand_mark(student: Student, item: str) -> HandMark:
    for mark in student.result.by_hand:
        if mark.id == item:
            return mark
    raise OutdatedError(f"This student has no item {item!r} to mark.")
