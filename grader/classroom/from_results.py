"""Recovers the adjustments that a results.json shows."""

from decimal import Decimal

from ..errors import InputError
from ..gradebook.changes import mark_of
from ..gradebook.marks import ClassMarks
from ..report.wording import name_and_id, out_of
from ..results import Standing, plain_number
from .draft import AdjustmentRequest, Draft
from .finding import Finder
from .results_file import FiledCheck, FiledResults, FiledStudent
from .wording import some


def drafts_from_results(filed: FiledResults, marks: ClassMarks) -> tuple[list[Draft], list[str]]:
    """With warnings about all that did not come back."""
    if filed.assignment != marks.run.assignment:
        raise InputError(f"it has the marks of {filed.assignment}, not {marks.run.assignment}.")
    finder, drafts, absent, different = Finder(marks), [], [], []
    for old in filed.students:
        if len(found := finder.all_called(old.id)) != 1:
            absent.append(old.id)
            continue
        drafts.append(draft := Draft(marks, found[0]))
        try:
            _redo(old, draft)
        except InputError as cause:
            raise InputError(f"for {old.id}, {cause}") from None
        now, score = draft.now, None if old.score is None else plain_number(old.score)
        if (old.status, score) != (now.status, now.score and plain_number(now.score)):
            was = old.status if score is None else score
            different.append(f"{name_and_id(now)} had {was} and has {mark_of(now)}")
    warnings = [
        f"{what}: {some(students)}."
        for students, what in (
            (absent, "In the file but not in the class; add their download, and repeat this"),
            (different, "Not as in the file"),
        )
        if students
    ]
    return drafts, warnings


def _redo(old: FiledStudent, draft: Draft) -> None:
    now = draft.now
    draft.add_new_times(old.decided)
    set_now = {check.id: check.adjusted for check in now.checks}
    for check in old.checks:
        if check.adjusted not in (None, set_now.get(check.id)):
            draft.add(AdjustmentRequest(check.id, str(check.adjusted)), _gave([check]))
    if old.adjusted not in (None, now.adjusted):
        draft.add(
            AdjustmentRequest(score=str(old.adjusted)), _gave(old.checks) if old.checks else None
        )
    if old.comment not in ("", now.comment):
        draft.add(AdjustmentRequest(comment=old.comment))
    if old.status == Standing.EXCUSED != now.status:
        draft.add(AdjustmentRequest(excuse=True))

    if old.status == Standing.REVIEW and draft.now.status == Standing.GRADED and draft.made:
        draft.hold()
    elif old.status == Standing.GRADED and draft.now.status == Standing.REVIEW:
        # Format 1 does not say who was accepted, but it has the doubts that were.
        seen = "accept" in old.decided or set(draft.now.notes) <= set(old.notes)
        gave = [(check.id, check.status, check.max_score) for check in old.checks]
        if seen and gave == [(check.id, check.status, check.max_score) for check in now.checks]:
            draft.add(AdjustmentRequest(accept=True))


def _gave(checks: list[FiledCheck]) -> str:
    gave = sum((check.gave for check in checks), Decimal(0))
    return out_of(gave, sum((check.max_score for check in checks), Decimal(0)))
