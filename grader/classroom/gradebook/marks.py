"""Derives the marks that count from a run, the late rule and the instructor's adjustments."""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from decimal import Decimal

from ...notes import Note, NoteKind
from ...origin import Origin
from ...results import CheckResult, Deduction, Results, Standing, StudentResult
from . import lateness
from .answers import Answers, without_questions
from .decisions import Decisions
from .disagreements import Disagreement, disagreements
from .records import (
    Adjustment,
    Attempt,
    Batch,
    DamagedError,
    Event,
    GradingRun,
    StoredResult,
    in_causal_order,
)
from .rubric import Key, Rubric, seen_from
from .store import Store


@dataclass(frozen=True)
class ClassMarks:
    """Combines one run of a class with the history of decisions about its students."""

    run: GradingRun
    graded: Sequence[StoredResult]
    events: Sequence[Event]
    export: bytes | None = None
    # These cache what has been worked out, by student id. `_decided` has the ids casefolded.
    _decided: dict[str, Decisions] = field(default_factory=dict, init=False, compare=False)
    _finals: dict[str, StudentResult] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def current(cls, store: Store) -> "ClassMarks | None":
        return cls.stored(store, store.events())

    @classmethod
    def stored(cls, store: Store, events: Sequence[Event]) -> "ClassMarks | None":
        """Loads the marks of the current run, or returns None if there is no run."""
        if not (event := current_run(events)):
            return None
        run = event.what
        assert isinstance(run, GradingRun)
        if len(rows := store.rows(event.id)) != run.students:
            raise DamagedError("a run in it has lost students")
        return cls(run, rows, events, store.export(event.id))

    def with_events(self, events: Sequence[Event]) -> "ClassMarks":
        """Returns the marks after these events, reusing the cache for untouched students."""
        new = replace(self, events=events)
        same = {
            id: made
            for id, made in self._decided.items()
            if new._adjustments_by_student.get(id) == self._adjustments_by_student.get(id)
        }
        new._decided.update(same)
        changed = new.rubric.differences(self.rubric)
        has_new_answers = new.answers != self.answers
        for id, student in self._finals.items():
            kept = same.get(id.casefold())
            is_answered = has_new_answers and any(check.questions for check in student.checks)
            if kept and not is_answered and not (changed and _depends_on(kept, changed)):
                new._finals[id] = student
        return new

    def with_batch(self, batch: Batch) -> "ClassMarks":
        """Returns the marks as they would be once that batch is stored."""
        return self.with_events([*self.events, Event("", datetime.now(UTC), "", batch)])

    @functools.cached_property
    def adjustments(self) -> list[Adjustment]:
        """Lists the adjustments that have not been undone."""
        return [made for event in self.events if not event.undone for made in event.adjustments]

    @functools.cached_property
    def _adjustments_by_student(self) -> Mapping[str, list[Adjustment]]:
        found: dict[str, list[Adjustment]] = {}
        for made in self.adjustments:
            student = self.run.renamed.get(made.student, made.student)
            found.setdefault(student.casefold(), []).append(made)
        return found

    @functools.cached_property
    def answers(self) -> Answers:
        return Answers.of(self.events)

    @functools.cached_property
    def rubric(self) -> Rubric:
        """Returns the rubric as it stands now, with every deduction that a student has."""
        used: dict[Key, Deduction] = {}
        for id in sorted(self._adjustments_by_student):
            used |= self.decided_for(id).deductions
        return Rubric.of(self.run, self.events, used)

    @functools.cached_property
    def deductions_in_use(self) -> Counter[Key]:
        """Counts the students who have each deduction."""
        return Counter(
            key for id in self._adjustments_by_student for key in self.decided_for(id).deductions
        )

    def adjustments_of(self, student: str) -> list[Adjustment]:
        return in_causal_order(self._adjustments_by_student.get(student.casefold(), ()))

    def decided_for(self, student: str) -> Decisions:
        if (id := student.casefold()) not in self._decided:
            self._decided[id] = Decisions.of(self.adjustments_of(id))
        return self._decided[id]

    def disagreements(self, student: str) -> list[Disagreement]:
        return disagreements(self.decided_for(student).latest, self.rubric)

    def _others(self) -> dict[str, Decisions]:
        """Returns the decisions about students who are not in this run."""
        here = {row.result.id.casefold() for row in self.graded}
        others = {id: self.decided_for(id) for id in self._adjustments_by_student if id not in here}
        return {id: made for id, made in others.items() if made != Decisions()}

    @functools.cached_property
    def rows(self) -> list[StoredResult]:
        """Lists the run's rows with the answers applied, and adjusted students who have no work."""
        absent = [made.absent for made in self._others().values()]
        return in_order(
            [*map(self.answered, self.graded), *(absent_row(*one) for one in absent if one)]
        )

    def answered(self, row: StoredResult) -> StoredResult:
        result = self.answers.applied_to(row.result)
        return row if result is row.result else replace(row, result=result)

    def results(self) -> Results:
        run, students = self.run, tuple(map(self.student, self.rows))
        header = run.assignment, run.title, run.course, run.points, run.isolation, run.seed
        return Results(*header, students, run.reused, run.bonus)

    def unclaimed(self) -> list[str]:
        """Lists the students who have adjustments but are not in this run, as after a new id."""
        return [id for id, made in self._others().items() if not made.absent]

    def student(self, row: StoredResult) -> StudentResult:
        """Returns `final` for one of `rows`, and caches it."""
        if row.result.id not in self._finals:
            self._finals[row.result.id] = self.final(row)
        return self._finals[row.result.id]

    def final(self, row: StoredResult, made: Decisions | None = None) -> StudentResult:
        """Returns the student's result with adjustments, marks by hand, holds and late penalty.

        `made` replaces the stored decisions, to show what would follow from it.
        """
        made, rule = made or self.decided_for(row.result.id), self.run.late
        origin, time_doubt = lateness.timed(row.attempt, made)
        result = _with_scores(replace(row.result, origin=origin), made)
        result = without_questions(result, _scored_by_hand(result))
        result = _with_hand_marks(result, made, self.rubric, row.work)
        disputed = disagreements(made.latest, self.rubric)
        doubts = [one.note for one in disputed]
        doubts += [*made.doubts(row, self.run, self.rubric), *row.attempt.doubts]
        can_be_charged = result.checks and result.adjusted is None and not made.excused
        if rule and can_be_charged:
            doubts += filter(
                None, [time_doubt, *lateness.about_the_deadline(origin, rule, made.due)]
            )
        if disputed:  # while markers disagree, no acceptance or excuse releases the student
            made = replace(made, accepted=None, excused=None)
        elif any(
            key in self.rubric.disputes and self.rubric.item(key[0]) for key in made.deductions
        ):
            made = replace(made, accepted=None)
        if any(one.subject.kind == "total" for one in disputed):  # even a student without work
            result = replace(result, status=Standing.REVIEW)
        result = _settled(result, doubts, made, row.work)
        if result.status == Standing.GRADED and result.open_items:
            result = replace(result, status=Standing.UNMARKED)
        if rule and result.checks and result.status != Standing.EXCUSED:
            if row.attempt.first_sent and not made.submitted:
                result = replace(result, notes=(*result.notes, NoteKind.SENT_BEFORE.of()))
            return lateness.charged(result, rule, made.due, self.run.max_score)
        return result


def current_run(events: Sequence[Event]) -> Event | None:
    standing = (event for event in reversed(events) if not event.undone)
    return next((event for event in standing if isinstance(event.what, GradingRun)), None)


def _depends_on(made: Decisions, changed: set[Key]) -> bool:
    """Says whether a student's mark may change when these deductions do."""
    is_contested = any(len(own) > 1 for own in made.latest.values())
    return is_contested or not changed.isdisjoint(made.deductions)


def in_order(rows: Iterable[StoredResult]) -> list[StoredResult]:
    return sorted(rows, key=lambda row: (row.result.id.casefold(), row.result.id))


def absent_row(student: str, origin: Origin) -> StoredResult:
    notes = (NoteKind.NOTHING_HANDED_IN.of(),)
    result = StudentResult(student, None, Standing.MISSING, notes, (), origin, student_notes=notes)
    return StoredResult(result, None, Attempt(student, origin, work=""))


def _with_scores(result: StudentResult, made: Decisions) -> StudentResult:
    """Adds the scores, the comment and the times that were set by hand."""
    scores = {check: adjustment.score for check, adjustment in made.scores.items()}

    def adjusted(check: CheckResult) -> CheckResult:
        score: Decimal | None = scores.get(check.id)
        return check if score is None else replace(check, adjusted=min(score, check.max_score))

    times = {"due": made.due, "submitted": made.submitted and made.submitted.submitted}
    return replace(
        result,
        checks=tuple(map(adjusted, result.checks)),
        adjusted=scores.get(None),
        comment=(made.comment and made.comment.comment) or "",
        decided={name: time.isoformat() for name, time in times.items() if time},
    )


def _scored_by_hand(result: StudentResult) -> list[str]:
    """Lists the checks whose questions no longer matter: they have a score, and none needs them."""
    needed = {other for check in result.checks if check.adjusted is None for other in check.unmet}
    return [one.id for one in result.checks if one.adjusted is not None and one.id not in needed]


def _with_hand_marks(
    result: StudentResult, made: Decisions, rubric: Rubric, work: str
) -> StudentResult:
    """Adds the items that are marked by hand, and the comments on the code."""
    items = rubric.items if result.checks else ()
    comments = (
        replace(comment, line=seen_from(comment.line, one.work, work), marker=one.author)
        for one in made.code_comments.values()
        if (comment := one.code_comment)
    )
    marks = (rubric.mark(item, made.scores.get(item.id), work) for item in items)
    return replace(result, by_hand=tuple(marks), code_comments=tuple(comments))


def _settled(
    result: StudentResult, doubts: list[Note], made: Decisions, work: str
) -> StudentResult:
    """Gives the result its status, and adds the `doubts` unless they have been accepted."""
    status, notes = result.status, tuple(dict.fromkeys((*doubts, *result.notes)))
    seen = made.accepted.accepted_notes if made.accepted and made.accepted.work == work else None
    unseen = tuple(note for note in notes if note not in (seen or ()))
    # Questions are answered separately. An open one holds the student, but undoes no acceptance.
    accepted = seen is not None and all(note.kind == NoteKind.QUESTIONS for note in unseen)
    if made.excused and (made.excused.work == work or accepted or not result.checks):
        return replace(result, status=Standing.EXCUSED, notes=(NoteKind.EXCUSED.of(),), doubts=())
    if status in (Standing.MISSING, Standing.ERROR):
        if result.adjusted is None:
            return replace(result, notes=notes)
        status = Standing.GRADED  # the instructor gave a total, as for work that came by email
    if accepted:
        notes, decided = tuple(dict.fromkeys(result.notes)), result.decided | {"accept": "yes"}
        status = Standing.REVIEW if unseen else Standing.GRADED
        return replace(result, status=status, notes=notes, doubts=unseen, decided=decided)
    status = Standing.REVIEW if doubts else status
    held_for = tuple(dict.fromkeys((*doubts, *result.doubts))) if status == Standing.REVIEW else ()
    return replace(result, status=status, notes=notes, doubts=held_for)
