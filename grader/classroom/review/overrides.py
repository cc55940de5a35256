"""Does what `grade adjust` does, one field at a time. A blank field takes its value back."""

from collections.abc import Sequence
from dataclasses import replace

from ...errors import InputError
from ..draft import AdjustmentRequest, Draft
from ..gradebook.records import Batch
from .marking import MAX_COMMENT, type_score
from .view import Student, View

_LABELS = {"score": "A score", "due": "A deadline", "submitted": "A time of submission"}


def override(view: View, student: Student, field: str, text: str, check: str = "") -> Batch:
    """Sets one `field`: score, which needs a `check`, or total, comment, due or submitted."""
    draft, text = Draft(view.marks, student.row, labels=_LABELS), text.strip()
    if len(text) > MAX_COMMENT:
        raise InputError(f"A text can have {MAX_COMMENT:,} characters, and not {len(text):,}.")
    if field == "score" and view.marks.rubric.item(check) and student.result.checks:
        return type_score(view, student, check, text)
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
        draft.follow_needs()
    else:
        draft.append(replace(draft.blank, drops=field))
    return Batch(tuple(draft.made))


def together(batches: Sequence[Batch]) -> Batch:
    """Joins the batches for several students into one action."""
    if not batches:
        raise InputError("No student is ticked.")
    return Batch(tuple(made for batch in batches for made in batch.adjustments))


def odd_time_in(view: View, batch: Batch) -> str:
    """Says why a time in the batch is probably mistyped, or returns an empty text."""
    rule = view.marks.run.late
    if not rule or not rule.due:
        return ""
    usual = f"the class's deadline, {rule.due:%Y-%m-%d %H:%M}"
    for made in batch.adjustments:
        time = made.due or made.submitted
        if time and rule.is_far_off(time):
            return f"{time:%Y-%m-%d %H:%M} is most of a year or more from {usual}."
        if made.due and rule.days(rule.due, extended_to=made.due):
            return f"{made.due:%Y-%m-%d %H:%M} is earlier than {usual}."
    return ""
