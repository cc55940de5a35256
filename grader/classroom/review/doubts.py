"""Groups the students who are held for the same reason, and settles them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from ...errors import InputError
from ...notes import Note, NoteKind
from ...report.notes import group_heading, in_general, sentence
from ...report.question_tables import Wording
from ...results import CheckResult, Standing, StudentResult
from ...versions import digest
from ..draft import AdjustmentRequest, Draft
from ..gradebook.decisions import checks_gave
from ..gradebook.records import Adjustment, Batch, RubricEdit, unreplaced
from .view import OutdatedError, Student, View

_ACCEPT = AdjustmentRequest(accept=True, keeps_questions=True)


@dataclass(frozen=True)
class DoubtGroup:
    """Groups the students who are held for the same reasons."""

    key: str
    students: list[Student]

    @property
    def shared_doubts(self) -> list[Note]:
        """Lists the doubts that every student of the group has, with the same particulars."""
        first, *others = (other_doubts(student.result) for student in self.students)
        return [doubt for doubt in first if all(doubt in own for own in others)]

    @property
    def reasons(self) -> list[str]:
        shared, doubts = self.shared_doubts, other_doubts(self.students[0].result)
        return [sentence(doubt) if doubt in shared else group_heading(doubt) for doubt in doubts]

    @property
    def checks(self) -> list[CheckResult]:
        return doubtful_checks(self.students[0].result)


def doubtful_checks(student: StudentResult) -> list[CheckResult]:
    """Lists the doubtful checks that have no score by hand, and no row in a table of questions."""
    return [c for c in student.checks if c.doubtful and c.adjusted is None and not c.questions]


def other_doubts(student: StudentResult) -> list[Note]:
    """Lists why the student is held, apart from the checks' questions."""
    return [doubt for doubt in student.doubts if doubt.kind != NoteKind.QUESTIONS]


def doubt_groups(students: Iterable[Student]) -> list[DoubtGroup]:
    """Groups held students by their doubts, the largest group first."""
    groups: dict[str, list[Student]] = {}
    for student in students:
        checks = [(one.id, one.behaviour) for one in doubtful_checks(student.result)]
        reasons = [doubt if checks else in_general(doubt) for doubt in other_doubts(student.result)]
        groups.setdefault(digest(reasons, checks)[:12], []).append(student)
    return sorted((DoubtGroup(*pair) for pair in groups.items()), key=lambda g: -len(g.students))


def settle(view: View, student: Student, verdict: str, checks: Collection[str]) -> Batch:
    """Releases a held student.

    `verdict` is pass or fail for the doubtful `checks`, accept for the mark as it is, or afresh to
    drop scores that were given for earlier work.
    """
    if student.result.status != Standing.REVIEW:
        raise OutdatedError("This student is no longer held.")
    if view.marks.disagreements(student.result.id):
        raise InputError("Markers disagree about this student. Choose between them first.")
    if verdict == "afresh":
        return _afresh(view, student)
    draft = Draft(view.marks, student.row)
    chosen = [check.id for check in doubtful_checks(student.result) if check.id in checks]
    if verdict == "pass" and chosen:
        for check in _earned_with(student.result.checks, chosen):
            draft.add(AdjustmentRequest(check.id, str(check.max_score)))
    elif verdict == "fail" and chosen:
        for id in chosen:
            draft.add(AdjustmentRequest(id, "0"))
    elif verdict != "accept":
        raise InputError("No doubtful check is ticked.")
    draft.add(_ACCEPT)
    return Batch(tuple(draft.made))


def answer(view: View, row_id: str, accepted: bool, stamp: str) -> Batch:
    """Accepts or refuses a wording. `stamp` is the row's `answer_stamp` as the marker saw it."""
    row = next((row for row in view.wordings if row.id == row_id), None)
    if row is None:
        raise OutdatedError("Nobody has this wording any more.")
    answers = view.marks.answers.new(row.check, row.question, accepted)
    if answers and stamp != answer_stamp(view, row):
        raise OutdatedError("This row was answered elsewhere. The page shows how it stands now.")
    return Batch(answers=tuple(answers))


def answer_stamp(view: View, row: Wording) -> str:
    return digest([one.event for one in view.marks.answers.latest(row.check, row.question)])[:16]


def outdated_scores(view: View, student: Student) -> list[Adjustment]:
    return view.marks.decided_for(student.result.id).outdated(student.row, view.marks.run)


def _afresh(view: View, student: Student) -> Batch:
    """Drops the outdated scores, and accepts the comments that were made on the earlier work."""
    draft = Draft(view.marks, student.row)
    for made in outdated_scores(view, student):
        drop = replace(draft.blank, check=made.check, clear=True)
        draft.append(drop if made.check else replace(draft.blank, drops="total"))
    if other_doubts(draft.now) == [NoteKind.WORK_CHANGED.of()]:
        draft.add(_ACCEPT)
    return Batch(tuple(draft.made))


def _earned_with(checks: Sequence[CheckResult], passed: Collection[str]) -> list[CheckResult]:
    """Lists the checks that earn their points once those in `passed` do, given what each needs."""
    given = {check.id for check in checks if check.adjusted == check.max_score}
    earned = []
    for check in checks:
        is_right = check.id in passed or (check.passes_alone and check.adjusted is None)
        if is_right and given.issuperset(check.unmet):
            given.add(check.id)
            earned.append(check)
    return earned


def take_side(view: View, student: Student, dispute: int, side: int) -> Batch:
    """Settles a disagreement between markers. `dispute` and `side` are positions in their lists."""
    try:
        chosen = view.marks.disagreements(student.result.id)[dispute].sides[side].made
    except IndexError:
        raise OutdatedError("The markers no longer disagree about that.") from None
    draft = Draft(view.marks, student.row)
    if chosen.score is not None and not chosen.instead_of:  # that marker accepted the check's score
        gave = checks_gave(student.row.result, view.marks.run, chosen.check)
        chosen = replace(chosen, instead_of=gave)
    blank = draft.blank
    draft.append(replace(chosen, seen=blank.seen, rank=blank.rank, event="", absent=blank.absent))
    return Batch(tuple(draft.made))


def disputed_deductions(view: View) -> list[list[RubricEdit]]:
    """Lists, for each deduction to which markers gave different points, each marker's edit."""
    rubric = view.marks.rubric
    return [unreplaced(rubric.edits[key]) for key in rubric.disputes if rubric.item(key[0])]
