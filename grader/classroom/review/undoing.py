"""Undoes and redoes events, but only where later events leave that a clear meaning."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from ...errors import InputError
from ...results import StudentResult
from ..gradebook.decisions import Decisions
from ..gradebook.disagreements import disagreements, subjects_of
from ..gradebook.events import with_undos_applied
from ..gradebook.marks import ClassMarks, current_run
from ..gradebook.records import Adjustment, Decision, Event, GradingRun, Merge, Undo, unreplaced
from .view import OutdatedError, View


def is_only_run(marks: ClassMarks, event: Event) -> bool:
    others = [one for one in marks.events if one.id != event.id]
    return isinstance(event.what, GradingRun) and not current_run(others)


def is_replaced(marks: ClassMarks, event: Event) -> bool:
    """Says whether undoing this event would change nothing, because of later events."""
    if isinstance(event.what, GradingRun):
        return event is not current_run(marks.events)
    if isinstance(event.what, Merge):
        return False
    if students := {_current_student_id(marks, made) for made in event.adjustments}:
        return not any(_rests_on(marks, student, event) for student in students)
    return not any(own in unreplaced(others) for own, others in _with_related(marks, event))


def can_redo(marks: ClassMarks, event: Event) -> bool:
    """Says whether an undone event can be redone: nothing that it is about has changed since."""
    if not event.undos:
        return False
    if isinstance(event.what, GradingRun):
        return not current_run(marks.events[marks.events.index(event) :])
    undone = {one.id for one in marks.events if one.undone}
    return all(
        undone.isdisjoint(own.seen) and all(map(own.saw, others))
        for own, others in _with_related(marks, event)
    )


def undo(view: View, event: Event) -> list[Undo]:
    """Returns the record that would undo the event, or raises if it cannot be undone."""
    if event.undone:
        raise OutdatedError("That has been undone already.")
    if is_only_run(view.marks, event):
        raise InputError("The only run cannot be undone.")
    if is_replaced(view.marks, event):
        raise OutdatedError("A later action has replaced that one, so there is nothing to undo.")
    return [Undo(event.id)]


def redo(view: View, event: Event) -> list[Undo]:
    if not can_redo(view.marks, event):
        raise OutdatedError("That cannot be redone, as something else has been done since.")
    return [Undo(one.id) for one in event.undos]


def results_after(view: View, undos: Sequence[Undo]) -> Sequence[StudentResult]:
    """Works out the class as it would be after these undos, without storing them."""
    more = [Event(f"new {at}", datetime.now(UTC), "", one) for at, one in enumerate(undos)]
    marks = ClassMarks.stored(view.store, with_undos_applied([*view.store.entries(), *more]))
    return marks.results().students if marks else ()


def _current_student_id(marks: ClassMarks, made: Adjustment) -> str:
    return marks.run.renamed.get(made.student, made.student)


def _rests_on(marks: ClassMarks, student: str, event: Event) -> bool:
    now, disputed = marks.decided_for(student), marks.disagreements(student)
    without = Decisions.of([one for one in marks.adjustments_of(student) if one.event != event.id])
    return without != now or disagreements(without.latest, marks.rubric) != disputed


def _with_related(marks: ClassMarks, event: Event) -> Iterator[tuple[Decision, Sequence[Decision]]]:
    """Pairs each decision of the event with the decisions in force about the same thing."""
    for made in event.adjustments:
        student = _current_student_id(marks, made)
        so_far = marks.decided_for(student).latest
        own = subjects_of(made, so_far)
        yield made, [one for one in marks.adjustments_of(student) if own & subjects_of(one, so_far)]
    for edit in event.edits:
        yield edit, marks.rubric.edits.get(edit.key, ())
    for answer in event.answers:
        yield answer, marks.answers.given.get(answer.key, ())
