"""Derives the marks that count from a run, the late rule and the instructor's adjustments."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal

from ..report.wording import out_of
from ..results import Results, Standing, StudentResult
from .records import Adjustment, Event, GradingRun, StoredResult
from .store import Store

_CHANGED = "The work has changed since the instructor adjusted its mark."
_NO_TIME = "This is flagged as late, but the download has no time, so no penalty was worked out."


@dataclass
class Decisions:
    """Those of one student's adjustments that hold."""

    scores: dict[str | None, Adjustment] = field(default_factory=dict)  # None: the total
    comment: Adjustment | None = None
    due: datetime | None = None
    accepted: Adjustment | None = None

    def add(self, made: Adjustment) -> None:
        if self.accepted and self.accepted.work != made.work:
            self.accepted = None
        if made.clear:
            self.scores.pop(made.check, None)
        if made.score is not None:
            self.scores[made.check] = made
        if made.comment is not None:
            self.comment = made if made.comment else None
        self.due = made.due or self.due
        if made.accepted_notes is not None:
            self.accepted = made

    def doubts(self, row: StoredResult, run: GradingRun) -> Iterator[str]:
        """A personal deadline gives none: new work is just what it is for."""
        if any(made.work != row.work for made in [*self.scores.values(), self.comment] if made):
            yield _CHANGED
        for check, made in self.scores.items():
            now = checks_gave(row.result, run, check)
            full_anyway = made.score is not None and now == out_of(made.score, made.score)
            if now != made.instead_of and not full_anyway:
                yield (
                    f"The instructor set {check or 'the total'} to {made.score} when the checks "
                    f"gave {made.instead_of}. Now they give {now}."
                )


def checks_gave(result: StudentResult, run: GradingRun, check: str | None) -> str:
    scores = [found.score for found in result.checks if check in (None, found.id)]
    most = run.max_score if check is None else run.points.get(check, Decimal(0))
    return out_of(sum(scores, Decimal(0)), most)


def decisions_in(events: Iterable[Event]) -> dict[str, Decisions]:
    found: dict[str, Decisions] = {}
    for event in events:
        if isinstance(made := event.what, Adjustment) and not event.undone:
            if made.clear and made.check is None:
                found.pop(made.student.casefold(), None)
            found.setdefault(made.student.casefold(), Decisions()).add(made)
    return found


@dataclass(frozen=True)
class ClassMarks:
    """One run of a class, with the decisions that apply to it."""

    run: GradingRun
    rows: Sequence[StoredResult]
    decisions: dict[str, Decisions]
    export: bytes | None = None

    @classmethod
    def current(cls, store: Store) -> "ClassMarks | None":
        events = store.events()
        for event in reversed(events):
            if isinstance(event.what, GradingRun) and not event.undone:
                rows = store.rows(event.id)
                return cls(event.what, rows, decisions_in(events), store.export(event.id))
        return None

    def results(self) -> Results:
        run, students = self.run, tuple(map(self.final, self.rows))
        header = run.assignment, run.title, run.course, run.points, run.isolation, run.seed
        return Results(*header, students, run.reused)

    def unclaimed(self) -> list[str]:
        """The students with adjustments who are not in this run, as when an id has changed."""
        here = {row.result.id.casefold() for row in self.rows}
        return [id for id, made in self.decisions.items() if id not in here and made != Decisions()]

    def final(self, row: StoredResult) -> StudentResult:
        made = self.decisions.get(row.result.id.casefold())
        result = _adjusted(row, self.run, made) if made else row.result
        rule, origin = self.run.late, result.origin
        if not rule or not result.checks:
            return result
        if not origin.submitted:
            return replace(result, notes=(*result.notes, _NO_TIME)) if origin.late else result
        days = rule.days(origin.submitted, made.due if made else None)
        charged = days if result.adjusted is None else 0
        penalty = rule.penalty(charged, result.earned, self.run.max_score)
        return replace(result, days_late=days, penalty=penalty)


def _adjusted(row: StoredResult, run: GradingRun, made: Decisions) -> StudentResult:
    result = row.result
    scores = {check: adjustment.score for check, adjustment in made.scores.items()}
    total, status = scores.get(None), result.status
    checks = tuple(replace(check, adjusted=scores.get(check.id)) for check in result.checks)
    doubts = list(made.doubts(row, run))
    notes = (*doubts, *result.notes)
    if status in (Standing.MISSING, Standing.ERROR) and total is not None:
        status = Standing.GRADED  # such as for work that came by email
    if status in (Standing.GRADED, Standing.REVIEW):
        seen = made.accepted
        if seen and seen.work == row.work and set(notes) <= set(seen.accepted_notes or ()):
            status, notes = Standing.GRADED, result.notes
        elif doubts:
            status = Standing.REVIEW
    comment = (made.comment and made.comment.comment) or ""
    return replace(
        result, status=status, notes=notes, checks=checks, adjusted=total, comment=comment
    )
