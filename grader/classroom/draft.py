"""Turns what the instructor asks for into adjustments, or says why it cannot be done."""

import functools
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal

from ..errors import InputError
from ..intake.times import UNKNOWN, Spelling, read_time
from ..notes import NoteKind
from ..origin import ABSENT
from ..results import CheckResult, CodeComment, Deduction, Status, StudentResult, plain_number
from ..text import listed, printable
from .gradebook.decisions import Decisions, checks_gave
from .gradebook.marks import ClassMarks
from .gradebook.records import Adjustment, OutOf, StoredResult, following

_OPTIONS = {"score": "--score", "due": "--due", "submitted": "--submitted"}
_EXTRA_CREDIT = Decimal("1.25")  # a total above this share of the maximum is likely a typo


@dataclass(frozen=True)
class AdjustmentRequest:
    """Holds the options of `grade adjust`, as they were typed."""

    check: str | None = None
    score: str | None = None
    comment: str | None = None
    due: str | None = None
    accept: bool = False
    clear: bool = False
    submitted: str | None = None
    excuse: bool = False
    keeps_questions: bool = False  # `accept` then leaves the checks' questions open


def means_excused(score: str | None) -> bool:
    return (score or "").strip().casefold() in ("ex", "excused")


def points_in(text: str, most: Decimal, what: str) -> Decimal:
    text = text.strip()
    is_number = re.fullmatch(r"\d{1,9}([.,]\d{1,2}|\.\d{1,20})?|\.\d{1,9}", text, re.ASCII)
    if is_number and (points := Decimal(text.replace(",", "."))) <= most:
        return points
    raise InputError(f"{what} takes a number from 0 to {plain_number(most)} here, not {text!r}.")


def _earned_alone(check: CheckResult) -> Decimal:
    """Returns the score that a check would have if it needed no other."""
    return check.max_score if check.passes_alone else replace(check, unmet=()).gave


class Draft:
    """Collects new adjustments for one student, without storing them."""

    def __init__(
        self,
        marks: ClassMarks,
        row: StoredResult,
        spelling: Spelling = UNKNOWN,
        labels: Mapping[str, str] = _OPTIONS,
    ) -> None:
        self._labels = labels  # what error messages call the score and the two times
        self.marks, self.row, self._spelling = marks, row, spelling
        self.decided = marks.decided_for(row.result.id)
        self.made: list[Adjustment] = []

    @property
    def now(self) -> StudentResult:
        """Returns the student's result as it would be with the drafted adjustments."""
        return self.marks.final(self.row, self.decided)

    @functools.cached_property
    def blank(self) -> Adjustment:
        """Returns an adjustment for this student and work that changes nothing yet."""
        result = self.row.result
        absent = result.origin if result.origin.system == ABSENT else None
        made = Adjustment(result.id, self.row.work, absent=absent)
        return following(made, self.marks.adjustments_of(result.id))

    def add(self, request: AdjustmentRequest, instead_of: OutOf | None = None) -> None:
        """Drafts the request.

        `instead_of` is what the checks gave, if the score was chosen earlier.
        """
        result, check = self.row.result, request.check
        if check is None and means_excused(request.score):
            request = replace(request, score=None, excuse=True)
        if request.excuse and request.score is not None:
            raise InputError("An excused student has no score; give --excuse or --score.")
        if check is not None and check not in (*self.marks.run.points, *self.decided.scores):
            choices = listed(list(self.marks.run.points), "or")
            raise InputError(f"There is no check {check!r}; choose {choices}.")
        made = replace(
            self.blank,
            check=check,
            comment=request.comment and printable(request.comment),
            due=self._parse_time("due", request.due),
            submitted=self._parse_time("submitted", request.submitted),
            clear=request.clear,
            excused=request.excuse,
        )
        if request.score is not None:
            gave = instead_of or checks_gave(result, self.marks.run, check)
            made = replace(made, score=self._parse_score(request.score, check), instead_of=gave)
        if request.accept:
            made = self._accepting(made, request.keeps_questions)
        self.append(made)

    def follow_needs(self, fixed: Collection[str] = ()) -> None:
        """Drafts what follows for the checks that need one whose score this draft changes.

        Once all that a check needs has full points, it gets what it earned by itself. If that
        ceases to be so, that score is taken back. The scores of the `fixed` checks stay.
        """
        changed = {made.check for made in self.made}
        for check in self.now.checks:  # A check comes after the checks that it needs.
            if check.id in (*changed, *fixed) or changed.isdisjoint(check.unmet):
                continue
            if check.adjusted is None and self.has_needs_of(check):
                if check.doubtful and check.questions:
                    raise InputError(f"{check.id} needs this check. Answer its questions first.")
                if (earned := _earned_alone(check)) or check.passes_alone:
                    self.add(AdjustmentRequest(check.id, str(earned)))
            elif not self.has_needs_of(check) and self._was_freed(check):
                self.add(AdjustmentRequest(check.id, clear=True))
            changed.add(self.made[-1].check)

    def has_needs_of(self, check: CheckResult) -> bool:
        """Says whether each lost check that this one needs has been given its full points."""
        given = {one.id for one in self.now.checks if one.adjusted == one.max_score}
        return given.issuperset(check.unmet)

    def _was_freed(self, check: CheckResult) -> bool:
        """Says whether a check got just what it earned, when its needs were given full points."""
        before = Draft(self.marks, self.row)
        stored = before.decided.scores
        if check.id not in stored or not before.has_needs_of(check):
            return False
        is_same_action = stored[check.id].event in {stored[other].event for other in check.unmet}
        return is_same_action and check.adjusted == _earned_alone(check)

    def mark(
        self,
        item: str,
        deductions: Sequence[Deduction],
        marker: str = "",
        start: Decimal | None = None,
    ) -> None:
        """Marks an item by hand. The deductions are taken from `start`, or else from its points."""
        if not self.marks.rubric.item(item):
            raise InputError(f"There is no item {item!r} to mark by hand.")
        self._refuse_without_checks()
        costs = {one.id: one.points for one in reversed(deductions)}  # Repeats come without points.
        given = tuple(replace(one, points=costs[one.id]) for one in deductions)
        gave = None if start is None else checks_gave(self.row.result, self.marks.run, item)
        made = replace(self.blank, check=item, deductions=given, author=marker)
        self.append(replace(made, score=start, instead_of=gave))

    def comment_on_code(self, comment: CodeComment) -> None:
        """Adds the comment, or replaces the one that has the same id."""
        plain = replace(comment, text=printable(comment.text).strip(), marker="")
        self.append(replace(self.blank, code_comment=plain, author=comment.marker))

    def append(self, made: Adjustment) -> None:
        # This raises if the times cannot be compared.
        self.marks.final(self.row, decided := self.decided.after(made))
        self.decided = decided
        self.made.append(made)

    def add_new_times(self, texts: Mapping[str, str]) -> None:
        """Drafts the `due` and `submitted` times in `texts`, unless they are set already."""

        def if_new(name: str) -> str | None:
            time = self._parse_time(name, texts.get(name))
            return texts[name] if time and time.isoformat() != self.now.decided.get(name) else None

        request = AdjustmentRequest(due=if_new("due"), submitted=if_new("submitted"))
        if request != AdjustmentRequest():
            self.add(request)

    def hold(self) -> None:
        """Ties the drafted adjustments to other work than the student's, which holds the mark."""
        self.made = [replace(made, work="unknown") for made in self.made]
        earlier = self.marks.decided_for(self.row.result.id)
        self.decided = functools.reduce(Decisions.after, self.made, earlier)

    def _parse_time(self, field: str, text: str | None) -> datetime | None:
        """Reads a time as the class's download spells them, and raises if it is unusable."""
        if text is None:
            return None
        rule, (day_first, languages) = self.marks.run.late, self._spelling
        if rule:
            day_first = rule.day_first if day_first is None else day_first
            languages = rule.spelling.languages or languages
        moment = read_time(
            text, Spelling(day_first, languages), rule.clock if rule else None, or_day=True
        )
        if moment is None:
            raise InputError(
                f"{self._labels[field]} takes a time such as 2026-11-02T20:00, not {text!r}."
            )
        if rule:
            rule.days(moment)  # raises if it cannot be compared with the deadline
        return moment

    def _highest_allowed_score(self, check: str | None) -> Decimal:
        run = self.marks.run
        if check is not None:
            return run.points.get(check, Decimal(0))
        return max(run.max_score * _EXTRA_CREDIT, sum(run.points.values(), Decimal(0)))

    def _parse_score(self, text: str, check: str | None) -> Decimal:
        if check is not None:
            self._refuse_without_checks()
        return points_in(text, self._highest_allowed_score(check), self._labels["score"])

    def _refuse_without_checks(self) -> None:
        if not (result := self.row.result).checks:
            raise InputError(f"{result.id} is {result.status}, so only the total can be set.")

    def _accepting(self, made: Adjustment, keeps_questions: bool) -> Adjustment:
        """Adds to `made` the notes and lost marks that it accepts, or raises if it cannot."""
        after = self.marks.final(self.row, replace(self.decided.after(made), accepted=None))
        if after.score is None:
            raise InputError(f"{after.id} is {after.status}, with no mark to accept; give --score.")
        if any(doubt.kind == NoteKind.DISPUTED_DEDUCTION for doubt in after.doubts):
            raise InputError(
                f"Markers disagree on a deduction that {after.id} has. Choose its points in "
                "`grade review` first."
            )
        if after.adjusted is not None and after.adjusted > self._highest_allowed_score(None):
            raise InputError(
                f"{after.id}'s total of {plain_number(after.adjusted)} is too high now that there "
                f"are {plain_number(self.marks.run.max_score)} points; give --score or --clear."
            )
        lost = {check.id: check.score for check in after.checks if check.status != Status.PASSED}
        notes = after.notes
        if keeps_questions:
            notes = tuple(note for note in notes if note.kind != NoteKind.QUESTIONS)
            lost = {
                one.id: lost[one.id] for one in after.checks if one.id in lost and not one.questions
            }
        return replace(made, accepted_notes=notes, confirmed=lost)
