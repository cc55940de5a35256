"""Groups the students who are held for the same reason, and settles them."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from ...errors import InputError
from ...notes import Note, NoteKind
from ...report.notes import group_heading, in_general, sentence
from ...results import CheckResult, Standing, StudentResult
from ...versions import digest
from ..draft import AdjustmentRequest, Draft
from ..gradebook.decisions import checks_gave
from ..gradebook.records import Adjustment, Batch, RubricEdit
from ..gradebook.rubric import unreplaced
from .view import OutdatedError, Student, View


@dataclass(frozen=True)
class DoubtGroup:
    """Students who are held for the same reasons."""

    key: str
    students: list[Student]

    @property
    def shared_doubts(self) -> list[Note]:
        """The doubts that every student of the group has, with the same particulars."""
        first, *others = (student.result.doubts for student in self.students)
        return [doubt for doubt in first if all(doubt in own for own in others)]

    @property
    def reasons(self) -> list[str]:
        shared, doubts = self.shared_doubts, self.students[0].result.doubts
        return [sentence(doubt) if doubt in shared else group_heading(doubt) for doubt in doubts]

    @property
    def checks(self) -> list[CheckResult]:
        return doubtful_checks(self.students[0].result)


def doubtful_checks(student: StudentResult) -> list[CheckResult]:
    """Those that nobody has given a score."""
    return [check for check in student.checks if check.doubtful and check.adjusted is None]


def doubt_groups(students: Iterable[Student]) -> list[DoubtGroup]:
    """The largest first."""
    groups: dict[str, list[Student]] = {}
    for student in students:
        checks = [(one.id, one.behaviour, one.words) for one in doubtful_checks(student.result)]
        reasons = [doubt if checks else in_general(doubt) for doubt in student.result.doubts]
        groups.setdefault(digest(reasons, checks)[:12], []).append(student)
    return sorted((DoubtGroup(*pair) for pair in groups.items()), key=lambda g: -len(g.students))


def words_setting(check: CheckResult) -> str:
    """What to give `agree`, so that this wording is right from now on."""
    ways = {name: list(own) for name, own in check.words}
    return f"words={json.dumps(ways, ensure_ascii=False)}" if ways else ""


def settle(view: View, student: Student, verdict: str, checks: Collection[str]) -> Batch:
    """`verdict` is accept, afresh, or else pass or fail for the doubtful `checks`."""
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
    draft.add(AdjustmentRequest(accept=True))
    return Batch(tuple(draft.made))


def outdated_scores(view: View, student: Student) -> list[Adjustment]:
    return view.marks.decided_for(student.result.id).outdated(student.row, view.marks.run)


def _afresh(view: View, student: Student) -> Batch:
    """Old comments are kept. They alone hold nobody, now that a marker has seen the new work."""
    draft = Draft(view.marks, student.row)
    for made in outdated_scores(view, student):
        drop = replace(draft.blank, check=made.check, clear=True)
        draft.append(drop if made.check else replace(draft.blank, drops="total"))
    now = draft.now
    if now.status == Standing.REVIEW != student.row.result.status and now.doubts == (
        NoteKind.WORK_CHANGED.of(),
    ):
        draft.add(AdjustmentRequest(accept=True))
    return Batch(tuple(draft.made))


def _earned_with(checks: Sequence[CheckResult], passed: Collection[str]) -> list[CheckResult]:
    """As if those had passed when they ran: a check also depends on those that it needs."""
    given = {check.id for check in checks if check.adjusted == check.max_score}
    earned = []
    for check in checks:
        is_right = check.id in passed or (check.passes_alone and check.adjusted is None)
        if is_right and given.issuperset(check.unmet):
            given.add(check.id)
            earned.append(check)
    return earned


def take_side(view: View, student: Student, dispute: int, side: int) -> Batch:
    """The numbers count among the student's disagreements, and among the views of that one."""
    try:
        chosen = view.marks.disagreements(student.result.id)[dispute].sides[side].made
    except IndexError:
        raise OutdatedError("The markers no longer disagree about that.") from None
    draft = Draft(view.marks, student.row)
    if chosen.score is not None and not chosen.instead_of:  # they accepted the check's own score
        gave = checks_gave(student.row.result, view.marks.run, chosen.check)
        chosen = replace(chosen, instead_of=gave)
    blank = draft.blank
    draft.append(replace(chosen, seen=blank.seen, rank=blank.rank, event="", absent=blank.absent))
    return Batch(tuple(draft.made))


def disputed_deductions(view: View) -> list[list[RubricEdit]]:
    """For each deduction to which markers gave different points, what each of them gave."""
    rubric = view.marks.rubric
    return [unreplaced(rubric.edits[key]) for key in rubric.disputes if rubric.item(key[0])]
