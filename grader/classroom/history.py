"""Lists what was done in an output folder, and takes it back."""

from decimal import Decimal
from pathlib import Path

from ..errors import InputError
from ..report.questions import asked
from ..results import Deduction, plain_number
from ..text import counted, listed, one_line
from .folder import Update
from .gradebook.records import (
    Action,
    Adjustment,
    Answer,
    Batch,
    Event,
    GradingRun,
    Merge,
    RubricEdit,
    Spreadsheet,
    Undo,
)
from .observer import Observer
from .opening import existing_folder, open_folder, read_folder


def history(out: Path | None) -> list[Event]:
    with read_folder(existing_folder(out)) as store:
        return store.events()


def undo(out: Path | None, observer: Observer) -> tuple[Event, Update]:
    """Undoes the latest event and rewrites the outputs. Returns that event and the update."""
    with open_folder(existing_folder(out), observer) as folder:
        before = folder.current_marks()
        *earlier, last = [event for event in folder.store.events() if not event.undone]
        if not earlier:
            raise InputError("There is nothing to undo: only the first run is left.")
        folder.store.add(Undo(last.id))
        return last, folder.write(folder.current_marks(), before)


def described(what: Action) -> str:
    """Describes an action in one line, as `grade history` shows it."""
    if isinstance(what, GradingRun):
        students = f"{counted(what.students, 'student')}, {what.reused:,} reused"
        given = f"{what.submissions} --add".lstrip() if what.added else what.submissions
        return one_line(f"run {given}: {students}, seed {what.seed}")
    if isinstance(what, Spreadsheet):
        students = counted(len({made.student for made in what.adjustments}), "student")
        return f"adjust --from {what.file}: {students}"
    if isinstance(what, Merge):
        return f"merge {' '.join(what.copies)}: {counted(len(what.events), 'action')}"
    if isinstance(what, Undo):
        return "undo"
    if isinstance(what, Adjustment):
        return one_line(f"adjust {what.student}: {decided_in(what)}")
    parts = [*map(edit_in_words, what.edits), *map(answer_in_words, what.answers)]
    return one_line("; ".join([*parts, *_adjustments_in_words(what)]))


def answer_in_words(answer: Answer) -> str:
    columns = answer.question.columns
    cells = [f'"{one.shown}" for "{one.due}"' if one.due else f'"{one.shown}"' for one in columns]
    verdict = "accepted" if answer.question.accepted else "refused"
    return f"{verdict} in {answer.check}: {listed(cells, most=3) or asked(answer.question)}"


def edit_in_words(edit: RubricEdit) -> str:
    outcome = "removed" if edit.removed else f"takes {plain_number(edit.deduction.points)}"
    return f'deduction "{edit.deduction.text}" of {edit.item} {outcome}'


def _adjustments_in_words(batch: Batch) -> list[str]:
    students = list(dict.fromkeys(made.student for made in batch.adjustments))
    decided = ", ".join(dict.fromkeys(map(decided_in, batch.adjustments)))
    return [f"adjust {listed(students, most=5)}: {decided}"] if students else []


def _quote_with_line(deduction: Deduction) -> str:
    return f'"{deduction.text}"' + (f" at {deduction.line.where}" if deduction.line else "")


def _marked_in_words(what: Adjustment, before: Adjustment | None) -> list[str]:
    """Describes how an item's mark differs from the one that it replaced."""
    now, had = what.deductions or (), (before and before.deductions) or ()
    places = {(one.id, one.line and one.line.where) for one in had}
    given = [
        _quote_with_line(one) for one in now if (one.id, one.line and one.line.where) not in places
    ]
    left = {one.id for one in now}
    gone = list({one.id: f'"{one.text}"' for one in had if one.id not in left}.values())
    parts = [f"{what.check} marked with {listed(given)}"] if given else []
    parts += [f"{listed(gone)} taken off {what.check}"] if gone else []
    if what.score is not None and (not parts or not before or what.score != before.score):
        cost = sum({one.id: one.points for one in now}.values())
        return [f"{what.check} set to {plain_number(max(Decimal(0), what.score - cost))}", *parts]
    if what.deductions == ():
        return [f"{what.check} marked with no deduction"]
    return parts or [f"{what.check} marked by its deductions alone"]


def decided_in(what: Adjustment, before: Adjustment | None = None) -> str:
    """Describes an adjustment. `before` is the one that had scored the same item until then."""
    is_marking = what.deductions is not None or bool(before and before.deductions)
    parts = [f"cleared {what.check or 'everything'}"] if what.clear and not is_marking else []
    if what.drops:
        parts.append(f"cleared {what.drops}")
    if is_marking:
        parts += _marked_in_words(what, before)
    if comment := what.code_comment:
        on = f" on {comment.line.where}" if comment.line else ""
        parts.append(f'comment{on} "{comment.text}"' if comment.text else f"comment{on} removed")
    if what.score is not None and not is_marking:
        parts.append(f"{what.check or 'total'} set to {plain_number(what.score)}")
    if what.excused:
        parts.append("excused")
    if what.comment is not None:
        parts.append(f'comment "{what.comment}"' if what.comment else "comment removed")
    if what.due:
        parts.append(f"due {what.due.isoformat(' ')}")
    if what.submitted:
        parts.append(f"submitted {what.submitted.isoformat(' ')}")
    if what.accepted_notes is not None:
        parts.append("accepted")
    return one_line(", ".join(parts))
