"""Derives the marks that count from a run, the late rule and the instructor's adjustments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal

from ..checking.results import Results, Standing, StudentResult
from .records import Adjustment, Event, Row, Run
from .store import Store

_CHANGED = "The work has changed since the instructor adjusted its mark."
_NO_TIME = "This is flagged as late, but the download has no time, so no penalty was worked out."


@dataclass
class Decisions:
    """What holds of one student's adjustments, each with the work that it was made for."""

    scores: dict[str | None, tuple[Decimal, str]] = field(default_factory=dict)  # None: the total
    comment: tuple[str, str] | None = None
    due: datetime | None = None
    accepted: Adjustment | None = None

    def add(self, made: Adjustment) -> None:
        if made.clear:
            self.scores.pop(made.check, None)
        if made.score is not None:
            self.scores[made.check] = made.score, made.work
        if made.comment is not None:
            self.comment = (made.comment, made.work) if made.comment else None
        self.due = made.due or self.due
        if made.accepted_notes is not None:
            self.accepted = made
            self.scores = {check: (score, made.work) for check, (score, _) in self.scores.items()}
            self.comment = self.comment and (self.comment[0], made.work)

    def are_for(self, work: str) -> bool:
        """A personal deadline is not among them: new work is just what it is for."""
        return all(made[1] == work for made in [*self.scores.values(), self.comment] if made)


def decisions_in(events: Iterable[Event]) -> dict[str, Decisions]:
    found: dict[str, Decisions] = {}
    for event in events:
        if isinstance(made := event.what, Adjustment) and not event.undone:
            if made.clear and made.check is None:
                found.pop(made.student.casefold(), None)
            found.setdefault(made.student.casefold(), Decisions()).add(made)
    return found


@dataclass(frozen=True)
class Marks:
    run: Run
    rows: Sequence[Row]
    decisions: dict[str, Decisions]
    export: bytes | None = None

    @classmethod
    def current(cls, store: Store) -> "Marks | None":
        events = store.events()
        for event in reversed(events):
            if isinstance(event.what, Run) and not event.undone:
                rows = store.rows(event.id)
                return cls(event.what, rows, decisions_in(events), store.export(event.id))
        return None

    def results(self) -> Results:
        run, students = self.run, tuple(map(self.final, self.rows))
        header = run.assignment, run.title, run.course, run.points, run.isolation, run.seed
        return Results(*header, students, run.reused)

    def final(self, row: Row) -> StudentResult:
        made = self.decisions.get(row.result.id.casefold())
        result = _adjusted(row, made) if made else row.result
        rule, origin = self.run.late, result.origin
        if not rule or not result.checks:
            return result
        if not origin.submitted:
            return replace(result, notes=(*result.notes, _NO_TIME)) if origin.late else result
        days = rule.days(origin.submitted, made.due if made else None)
        earned = sum((check.score for check in result.checks), Decimal(0))
        penalty = rule.penalty(days, earned, self.run.max_score) if result.adjusted is None else 0
        return replace(result, days_late=days, penalty=Decimal(penalty))


def _adjusted(row: Row, made: Decisions) -> StudentResult:
    result = row.result
    scores = {check: score for check, (score, _) in made.scores.items() if check is not None}
    total, status = made.scores[None][0] if None in made.scores else None, result.status
    checks = tuple(replace(check, adjusted=scores.get(check.id)) for check in result.checks)
    worth = {check.id: check.max_score for check in checks}
    doubts = [] if made.are_for(row.work) else [_CHANGED]
    doubts += [
        f"The instructor gave {check} a score of {score}, which it is no longer worth."
        for check, score in scores.items()
        if checks and score > worth.get(check, -1)
    ]
    notes = (*doubts, *result.notes)
    if status in (Standing.MISSING, Standing.ERROR) and total is not None:
        status = Standing.GRADED  # such as for work that came by email
    if status in (Standing.GRADED, Standing.REVIEW):
        seen = made.accepted
        if seen and seen.work == row.work and set(notes) <= set(seen.accepted_notes or ()):
            status, notes = Standing.GRADED, result.notes
        elif doubts:
            status = Standing.REVIEW
    comment = made.comment[0] if made.comment else ""
    return replace(
        result, status=status, notes=notes, checks=checks, adjusted=total, comment=comment
    )
