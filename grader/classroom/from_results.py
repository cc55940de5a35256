"""Recovers the adjustments that a results.json shows."""

from dataclasses import replace
from decimal import Decimal

from ..errors import InputError
from ..report.wording import name_and_id
from ..results import CodeComment, Deduction, Standing, plain_number
from ..text import one_line
from .deductions import rubric_edit
from .draft import AdjustmentRequest, Draft
from .finding import Finder
from .gradebook.changes import mark_of
from .gradebook.marks import ClassMarks
from .gradebook.records import Answer, OutOf, RubricEdit
from .gradebook.upgrade.sentences import note_in
from .results_file import FiledCheck, FiledResults, FiledStudent
from .wording import some


def drafts_from_results(filed: FiledResults, marks: ClassMarks) -> tuple[list[Draft], list[str]]:
    """Drafts the file's adjustments, and warns of every student whose mark does not come back."""
    if filed.assignment != marks.run.assignment:
        raise InputError(f"it has the marks of {filed.assignment}, not {marks.run.assignment}.")
    finder, drafts, absent, different = Finder(marks), [], [], []
    for old in filed.students:
        if len(found := finder.all_called(old.id)) != 1:
            absent.append(old.id)
            continue
        drafts.append(draft := Draft(marks, found[0]))
        try:
            _recover(old, draft)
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


def edits_from_results(filed: FiledResults, marks: ClassMarks) -> list[RubricEdit]:
    """Returns the edits that bring back the deductions which markers had added or changed."""
    used = {
        (mark.id, one.id): Deduction(one.id, one_line(one.text), one.points)
        for student in filed.students
        for mark in student.by_hand
        for one in reversed(mark.deductions)  # Only the first of a repeated one has its points.
        if marks.rubric.item(mark.id)
    }
    return [
        rubric_edit(marks, item, deduction)
        for (item, id), deduction in used.items()
        if marks.rubric.deductions.get((item, id)) != deduction
    ]


def answers_from_results(filed: FiledResults, marks: ClassMarks) -> list[Answer]:
    """Returns the answers to questions that results.json shows and the gradebook lacks."""
    answered = {
        (check.id, question.key): (question, question.accepted)
        for student in filed.students
        for check in student.checks
        for question in check.questions
        if question.accepted is not None
    }
    return [new for (id, _), both in answered.items() for new in marks.answers.new(id, *both)]


def _recover_hand_marks(old: FiledStudent, draft: Draft) -> None:
    """Drafts the marks by hand and the comments on code that the gradebook lacks."""
    now = draft.now
    marks = {mark.id: mark for mark in now.by_hand}
    for mark in old.by_hand:
        if mark.score is None or mark.id not in marks:
            continue
        taken = [
            Deduction(one.id, one_line(one.text), one.points, one.place) for one in mark.deductions
        ]
        marker = mark.marker or ""
        if taken and (tuple(taken), mark.score) != (
            marks[mark.id].deductions,
            marks[mark.id].score,
        ):
            cost = sum(one.points for one in taken)
            is_typed = mark.score != max(0, mark.max_score - cost)
            draft.mark(mark.id, taken, marker, mark.score + cost if is_typed else None)
        elif not taken and mark.score != marks[mark.id].score:
            draft.add(
                AdjustmentRequest(mark.id, str(mark.score)), OutOf.of(Decimal(0), mark.max_score)
            )
            draft.made[-1] = replace(draft.made[-1], author=marker)
    for one in old.code_comments:
        if (one.id, one.text) not in ((had.id, had.text) for had in now.code_comments):
            draft.comment_on_code(CodeComment(one.id, one.text, one.place, one.marker))


def _recover(old: FiledStudent, draft: Draft) -> None:
    """Drafts each adjustment that the file shows for a student and the gradebook lacks."""
    now = draft.now
    draft.add_new_times(old.decided)
    set_now = {check.id: check.adjusted for check in now.checks}
    for check in old.checks:
        if check.adjusted not in (None, set_now.get(check.id)):
            draft.add(
                AdjustmentRequest(check.id, str(check.adjusted)),
                OutOf.of(check.gave, check.max_score),
            )
    _recover_hand_marks(old, draft)
    if old.adjusted not in (None, now.adjusted):
        by_hand = sum((mark.max_score for mark in old.by_hand), Decimal(0))
        draft.add(
            AdjustmentRequest(score=str(old.adjusted)),
            _total_from_checks(old.checks, by_hand) if old.checks else None,
        )
    if old.comment not in ("", now.comment):
        draft.add(AdjustmentRequest(comment=old.comment))
    if old.status == Standing.EXCUSED != now.status:
        draft.add(AdjustmentRequest(excuse=True))

    sure = Standing.GRADED, Standing.UNMARKED
    if old.status == Standing.REVIEW and draft.now.status in sure and draft.made:
        draft.hold()
    elif old.status in sure and draft.now.status == Standing.REVIEW:
        # A mark that was released with the same notes had been accepted, whether or not it says so.
        seen = "accept" in old.decided or set(draft.now.notes) <= set(map(note_in, old.notes))
        gave = [(one.id, one.status, one.gave, one.max_score) for one in old.checks]
        if seen and gave == [(one.id, one.status, one.gave, one.max_score) for one in now.checks]:
            draft.add(AdjustmentRequest(accept=True))


def _total_from_checks(checks: list[FiledCheck], by_hand: Decimal) -> OutOf:
    gave = sum((check.gave for check in checks), Decimal(0))
    return OutOf.of(gave, sum((check.max_score for check in checks if not check.bonus), by_hand))
