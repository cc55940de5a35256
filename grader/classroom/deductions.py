"""Adds, changes and removes the deductions of a rubric."""

import itertools
from dataclasses import replace

from ..course.by_hand import deduction_id
from ..errors import InputError
from ..results import Deduction, HandItem
from ..text import counted, one_line
from .draft import points_in
from .gradebook.marks import ClassMarks
from .gradebook.records import RubricEdit, following
from .gradebook.rubric import written_in

MAX_WORDS = 300  # characters


def rubric_edit(marks: ClassMarks, item: str, deduction: Deduction) -> RubricEdit:
    key = item, deduction.id
    edit = RubricEdit(item, deduction, written_in(marks.run).get(key))
    return following(edit, marks.rubric.edits.get(key, ()))


def same_as(marks: ClassMarks, item: str, text: str, points: str) -> Deduction | None:
    """Finds the deduction in the rubric that already has these words and points."""
    offering = _require_hand_item(marks, item)
    for one in offering.deductions:
        if deduction_id(one.text) == deduction_id(text):
            return (
                one
                if _parse_deduction(offering, one.id, text, points).points == one.points
                else None
            )
    return None


def added(marks: ClassMarks, item: str, text: str, points: str) -> RubricEdit:
    """Returns the edit that gives a hand-marked item a new deduction, under an unused id."""
    offering = _require_hand_item(marks, item)
    new = _parse_deduction(offering, "", text, points)
    ids = itertools.chain([deduction_id(new.text)], (f"{new.text} {n}" for n in itertools.count(2)))
    taken = {one.id for one in offering.deductions}  # a reworded deduction keeps its first id
    return rubric_edit(marks, item, replace(new, id=next(id for id in ids if id not in taken)))


def changed(marks: ClassMarks, item: str, id: str, text: str, points: str) -> RubricEdit:
    """Returns the edit that gives a deduction new words and points."""
    offered(marks, item, id)
    return rubric_edit(
        marks, item, _parse_deduction(_require_hand_item(marks, item), id, text, points)
    )


def removed(marks: ClassMarks, item: str, id: str) -> RubricEdit:
    """Returns the edit that removes a deduction, or raises if a student still has it."""
    if students := marks.deductions_in_use[item, id]:
        raise InputError(
            f"This deduction is in use, for {counted(students, 'student')}. Take it off them "
            "first, or set its points to 0."
        )
    return replace(rubric_edit(marks, item, offered(marks, item, id)), removed=True)


def offered(marks: ClassMarks, item: str, id: str) -> Deduction:
    """Returns the item's deduction with that id, or raises if the rubric no longer has it."""
    for deduction in _require_hand_item(marks, item).deductions:
        if deduction.id == id:
            return deduction
    raise InputError(f"That deduction is no longer in the rubric of {item}.")


def _require_hand_item(marks: ClassMarks, id: str) -> HandItem:
    if item := marks.rubric.item(id):
        return item
    raise InputError(f"There is no item {id!r} to mark by hand.")


def _parse_deduction(item: HandItem, id: str, text: str, points: str) -> Deduction:
    """Reads a typed deduction. Its words must be new to the item, and a minus sign is ignored."""
    text = " ".join(one_line(text).split())
    if not deduction_id(text) or len(text) > MAX_WORDS:
        raise InputError(f"A deduction needs words, of up to {MAX_WORDS} characters.")
    if any(
        deduction_id(one.text) == deduction_id(text) and one.id != id for one in item.deductions
    ):
        raise InputError(f'{item.id} has a deduction "{text}" already.')
    unsigned = points.strip().lstrip("-\u2212")  # the page shows points with a minus
    return Deduction(id, text, points_in(unsigned, item.max_score, "A deduction"))
