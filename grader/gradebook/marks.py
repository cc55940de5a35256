"""Derives the marks that count from a run, the late rule and the instructor's adjustments."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from ..origin import Origin
from ..results import CheckResult, Results, Standing, StudentResult
from . import lateness
from .decisions import Decisions, decisions_in
from .records import Adjustment, Attempt, DamagedError, Event, GradingRun, StoredResult
from .store import Store

_EXCUSED = "The instructor has excused this student from the assignment."


@dataclass(frozen=True)
class ClassMarks:
    """One run of a class, with the adjustments that have not been undone."""

    run: GradingRun
    graded: Sequence[StoredResult]
    adjustments: Sequence[Adjustment]
    export: bytes | None = None

    @classmethod
    def current(cls, store: Store) -> "ClassMarks | None":
        events = store.events()
        for event in reversed(events):
            if isinstance(run := event.what, GradingRun) and not event.undone:
                if len(rows := store.rows(event.id)) != run.students:
                    raise DamagedError("a run in it has lost students")
                return cls(run, rows, standing_adjustments(events), store.export(event.id))
        return None

    @functools.cached_property
    def decisions(self) -> Mapping[str, Decisions]:
        return decisions_in(self.adjustments, self.run.renamed)

    def decided_for(self, student: str) -> Decisions:
        return self.decisions.get(student.casefold(), Decisions())

    @functools.cached_property
    def rows(self) -> list[StoredResult]:
        """Those of the run, and those who were adjusted though they handed in nothing."""
        here = {row.result.id.casefold() for row in self.graded}
        absent = [made.absent for id, made in self.decisions.items() if id not in here]
        return in_order([*self.graded, *(absent_row(*one) for one in absent if one)])

    def results(self) -> Results:
        run, students = self.run, tuple(map(self.final, self.rows))
        header = run.assignment, run.title, run.course, run.points, run.isolation, run.seed
        return Results(*header, students, run.reused)

    def unclaimed(self) -> list[str]:
        """The students with adjustments who are not in this run, as when an id has changed."""
        here = {row.result.id.casefold() for row in self.rows}
        return [id for id in self.decisions if id not in here]

    def final(self, row: StoredResult, made: Decisions | None = None) -> StudentResult:
        """`made` takes the place of the student's decisions, to see what would follow."""
        made, rule = made or self.decided_for(row.result.id), self.run.late
        origin, time_doubt = lateness.timed(row.attempt, made)
        result = _with_scores(replace(row.result, origin=origin), made)
        doubts = [*made.doubts(row, self.run), *row.attempt.doubts]
        can_be_charged = result.checks and result.adjusted is None and not made.excused
        if rule and time_doubt and can_be_charged:
            doubts.append(time_doubt)
        result = _settled(result, doubts, made, row.work)
        if rule and result.checks and result.status != Standing.EXCUSED:
            return lateness.charged(result, rule, made.due, self.run.max_score)
        return result


def standing_adjustments(events: Iterable[Event]) -> list[Adjustment]:
    return [made for event in events if not event.undone for made in event.adjustments]


def in_order(rows: Iterable[StoredResult]) -> list[StoredResult]:
    return sorted(rows, key=lambda row: (row.result.id.casefold(), row.result.id))


def absent_row(student: str, origin: Origin) -> StoredResult:
    result = StudentResult(student, None, Standing.MISSING, ("Nothing was handed in.",), (), origin)
    return StoredResult(result, None, Attempt(student, origin, work=""))


def _with_scores(result: StudentResult, made: Decisions) -> StudentResult:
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


def _settled(result: StudentResult, doubts: list[str], made: Decisions, work: str) -> StudentResult:
    """With its status, and the doubts among its notes unless the instructor has accepted them."""
    status, notes = result.status, tuple(dict.fromkeys((*doubts, *result.notes)))
    seen = made.accepted
    accepted = seen and seen.work == work and set(notes) <= set(seen.accepted_notes or ())
    if made.excused and (made.excused.work == work or accepted or not result.checks):
        return replace(result, status=Standing.EXCUSED, notes=(_EXCUSED,))
    if status in (Standing.MISSING, Standing.ERROR):
        if result.adjusted is None:
            return replace(result, notes=notes)
        status = Standing.GRADED  # such as for work that came by email
    if accepted:
        notes, decided = tuple(dict.fromkeys(result.notes)), result.decided | {"accept": "yes"}
        return replace(result, status=Standing.GRADED, notes=notes, decided=decided)
    return replace(result, status=Standing.REVIEW if doubts else status, notes=notes)
