"""Marks one student by hand, with deductions and comments on the code."""

from dataclasses import replace

from ...errors import InputError
from ...results import CodeComment, Deduction, HandMark, MarkedLine
from ...text import printable
from .. import deductions
from ..draft import AdjustmentRequest, Draft
from ..gradebook.records import Batch, RubricEdit
from .view import OutdatedError, Student, View

MAX_COMMENT = 5_000  # characters


def set_deduction(
    view: View, student: Student, item: str, id: str, is_taken: bool, line: MarkedLine | None
) -> Batch:
    """Gives a deduction or takes it back.

    Without its last deduction the item is open again, so that a slip gives no full marks.
    """
    draft, had = Draft(view.marks, student.row), _mark(student, item).deductions
    if is_taken == (id in (one.id for one in had)):
        return Batch()
    if is_taken:
        draft.mark(item, [*had, replace(deductions.offered(view.marks, item, id), line=line)])
    elif left := [one for one in had if one.id != id]:
        draft.mark(item, left)
    else:
        draft.add(AdjustmentRequest(item, clear=True))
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
    draft = Draft(view.marks, student.row)
    draft.mark(item, [*_mark(student, item).deductions, replace(edit.deduction, line=line)])
    return Batch(tuple(draft.made), (edit,))


def change_deduction(view: View, item: str, was: Deduction, text: str, points: str) -> Batch:
    """Changes a deduction for every student who has it."""
    edit = deductions.changed(view.marks, item, was.id, text, points)
    return _edited(view, was, edit)


def remove_deduction(view: View, item: str, was: Deduction) -> Batch:
    return _edited(view, was, deductions.removed(view.marks, item, was.id))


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


def _edited(view: View, was: Deduction, edit: RubricEdit) -> Batch:
    if deductions.offered(view.marks, edit.item, was.id) != was:
        raise OutdatedError("This deduction was changed elsewhere. The page shows it as it is now.")
    is_needed = edit.removed or edit.deduction != was or edit.key in view.marks.rubric.disputes
    return Batch(edits=(edit,)) if is_needed else Batch()


def _mark(student: Student, item: str) -> HandMark:
    for mark in student.result.by_hand:
        if mark.id == item:
            return mark
    raise OutdatedError(f"This student has no item {item!r} to mark.")
