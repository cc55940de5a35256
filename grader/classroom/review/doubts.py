"""Groups the students who are held for the same reason, and settles them."""

import functools
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...errors import InputError
from ...notes import Note, NoteKind
from ...report.notes import group_heading, in_general, sentence
from ...report.question_tables import Wording
from ...results import CheckResult, Standing, StudentResult
from ...versions import digest
from ..draft import AdjustmentRequest, Draft
from ..gradebook.decisions import checks_gave
from ..gradebook.records import Batch, RubricEdit, unreplaced
from ..gradebook.rubric import Key
from .old_scores import ACCEPT, outdated_for, without_old_scores
from .view import OutdatedError, Student, View


class Choices(NamedTuple):
    """Says which verdicts a held student can be given. A group's students all have the same."""

    checks: tuple[str, ...]  # the doubtful checks, which can be passed or failed
    has_old_scores: bool  # If so, the marker chooses between those and what the work earns now.
    is_disputed: bool  # If so, the marker must first choose between the markers.


@dataclass(frozen=True)
class DoubtGroup:
    """Groups the students who are held for the same reasons."""

    key: str
    students: list[Student]
    choices: Choices

    @functools.cached_property
    def shared_doubts(self) -> list[Note]:
        """Lists the doubts that every student of the group has, with the same particulars."""
        first, *others = (other_doubts(student.result) for student in self.students)
        return [doubt for doubt in first if all(doubt in own for own in others)]

    @property
    def reasons(self) -> list[str]:
        shared, doubts = self.shared_doubts, other_doubts(self.students[0].result)
        return [sentence(doubt) if doubt in shared else group_heading(doubt) for doubt in doubts]


def doubtful_checks(student: StudentResult) -> list[CheckResult]:
    """Lists the doubtful checks that have no score by hand, and no row in a table of questions."""
    return [c for c in student.checks if c.doubtful and c.adjusted is None and not c.questions]


def other_doubts(student: StudentResult) -> list[Note]:
    """Lists why the student is held, apart from the checks' questions."""
    return [doubt for doubt in student.doubts if doubt.kind != NoteKind.QUESTIONS]


def choices_for(view: View, student: Student) -> Choices:
    has_old_scores = bool(outdated_for(view, student))
    # A check with partial credit may be surely wrong in some cases, so it cannot pass as a whole.
    doubtful = (one.id for one in doubtful_checks(student.result) if not one.share)
    checks = () if has_old_scores else tuple(doubtful)
    is_disputed = view.marks.disagreements(student.result.id) or disputes_of(view, student)
    return Choices(checks, has_old_scores, bool(is_disputed))


def group_key(view: View, student: Student) -> str:
    """Returns a key that is equal for students whom the same verdict can settle."""
    checks = [(one.id, one.behaviour) for one in doubtful_checks(student.result)]
    reasons = [doubt if checks else in_general(doubt) for doubt in other_doubts(student.result)]
    return digest(reasons, checks, choices_for(view, student))[:12]


def doubt_groups(view: View, students: Iterable[Student]) -> list[DoubtGroup]:
    """Groups held students by their doubts, the largest group first."""
    groups: dict[str, list[Student]] = {}
    for student in students:
        groups.setdefault(group_key(view, student), []).append(student)
    found = (DoubtGroup(key, own, choices_for(view, own[0])) for key, own in groups.items())
    return sorted(found, key=lambda group: -len(group.students))


def settle(view: View, student: Student, verdict: str, checks: Collection[str]) -> Batch:
    return Batch(tuple(_settled(view, student, verdict, checks).made))


def outcome(view: View, student: Student, verdict: str) -> StudentResult | None:
    """Returns the result that a verdict would lead to, or None if it would be refused."""
    try:
        return _settled(view, student, verdict, choices_for(view, student).checks).now
    except InputError:
        return None


def _settled(view: View, student: Student, verdict: str, checks: Collection[str]) -> Draft:
    """Drafts the release of a held student.

    `verdict` is pass or fail for the doubtful `checks`, accept for what the work earns now, or keep
    for that with the scores that were given for other work or other results.
    """
    if student.result.status != Standing.REVIEW:
        raise OutdatedError("This student is no longer held.")
    choices = choices_for(view, student)
    if choices.is_disputed:
        raise InputError("Markers disagree about this student. Choose between them first.")
    if verdict == "accept" and choices.has_old_scores:
        return without_old_scores(view, student)
    draft, chosen = Draft(view.marks, student.row), [id for id in choices.checks if id in checks]
    if verdict == "pass" and chosen:
        for check in student.result.checks:
            if check.id in chosen and draft.has_needs_of(check):
                draft.add(AdjustmentRequest(check.id, str(check.max_score)))
                draft.follow_needs()
    elif verdict == "fail" and chosen:
        for id in chosen:
            draft.add(AdjustmentRequest(id, "0"))
    elif verdict not in ("accept", "keep"):
        raise InputError("No doubtful check is ticked.")
    draft.add(ACCEPT)
    return draft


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
    """Returns a digest of a row's answers, by which an outdated page is noticed."""
    return digest([one.event for one in view.marks.answers.latest(row.check, row.question)])[:16]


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


def disputed_deductions(view: View) -> dict[Key, list[RubricEdit]]:
    """Returns, for each deduction to which markers gave different points, each marker's edit."""
    rubric = view.marks.rubric
    return {key: unreplaced(rubric.edits[key]) for key in rubric.disputes if rubric.item(key[0])}


def disputes_of(view: View, student: Student) -> list[list[RubricEdit]]:
    own = view.marks.decided_for(student.result.id).deductions
    return [edits for key, edits in disputed_deductions(view).items() if key in own]
