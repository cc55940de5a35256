"""Lists what was done in an output folder, and takes it back."""

from pathlib import Path

from ..errors import InputError
from ..report.questions import asked
from ..results import plain_number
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
    with open_folder(existing_folder(out), observer) as folder:
        before = folder.current_marks()
        *earlier, last = [event for event in folder.store.events() if not event.undone]
        if not earlier:
            raise InputError("There is nothing to undo: only the first run is left.")
        folder.store.add(Undo(last.id))
        return last, folder.write(folder.current_marks(), before)


def described(what: Action) -> str:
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
    cells = [f'"{one.shown}" for "{one.due}"' for one in answer.question.columns]
    verdict = "accepted" if answer.question.accepted else "refused"
    return f"{verdict} in {answer.check}: {listed(cells, most=3) or asked(answer.question)}"


def edit_in_words(edit: RubricEdit) -> str:
    outcome = "removed" if edit.removed else f"takes {plain_number(edit.deduction.points)}"
    return f'deduction "{edit.deduction.text}" of {edit.item} {outcome}'


def _adjustments_in_words(batch: Batch) -> list[str]:
    students = list(dict.fromkeys(made.student for made in batch.adjustments))
    decided = ", ".join(dict.fromkeys(map(decided_in, batch.adjustments)))
    return [f"adjust {listed(students, most=5)}: {decided}"] if students else []


def decided_in(what: Adjustment) -> str:
    parts = [f"cleared {what.check or 'everything'}"] if what.clear else []
    if what.drops:
        parts.append(f"cleared {what.drops}")
    if what.deductions is not None:
        names = [f'"{one.text}"' for one in what.deductions]
        parts.append(f"{what.check} marked with {listed(names) or 'no deduction'}")
    if comment := what.code_comment:
        on = f" on {comment.line.where}" if comment.line else ""
        parts.append(f'comment{on} "{comment.text}"' if comment.text else f"comment{on} removed")
    if what.score is not None:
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
