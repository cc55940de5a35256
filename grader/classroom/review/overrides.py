"""Does what `grade adjust` does, one field at a time. A blank field takes its value back."""

from collections.abc import Sequence
from dataclasses import replace

from ...errors import InputError
from ..draft import AdjustmentRequest, Draft
from ..gradebook.records import Batch, GradingRun, Undo
from .marking import MAX_COMMENT
from .view import OutdatedError, Student, View

_LABELS = {"score": "A score", "due": "A deadline", "submitted": "A time of submission"}


def override(view: View, student: Student, field: str, text: str, check: str = "") -> Batch:
    """Sets one `field`: score, which needs a `check`, or total, comment, due or submitted."""
    draft, text = Draft(view.marks, student.row, labels=_LABELS), text.strip()
    if len(text) > MAX_COMMENT:
        raise InputError(f"A text can have {MAX_COMMENT:,} characters, and not {len(text):,}.")
    requests = {
        "score": AdjustmentRequest(check, text or None, clear=not text),
        "total": AdjustmentRequest(score=text),
        "comment": AdjustmentRequest(comment=text),
        "due": AdjustmentRequest(due=text),
        "submitted": AdjustmentRequest(submitted=text),
    }
    if field not in requests:
        raise InputError(f"There is no field {field!r}.")
    if text or field in ("score", "comment"):
        draft.add(requests[field])
    else:
        draft.append(replace(draft.blank, drops=field))
    return Batch(tuple(draft.made))


def together(batches: Sequence[Batch]) -> Batch:
    """Joins the batches for several students into one action."""
    if not batches:
        raise InputError("No student is ticked.")
    return Batch(tuple(made for batch in batches for made in batch.adjustments))


def undo(view: View, event: str) -> Undo:
    standing = {one.id: one.what for one in view.marks.events if not one.undone}
    if event not in standing:
        raise OutdatedError("That has been undone already.")
    if not any(isinstance(what, GradingRun) for id, what in standing.items() if id != event):
        raise InputError("The only run cannot be undone.")
    return Undo(event)
