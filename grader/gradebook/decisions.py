"""Those of a student's adjustments that hold, and the doubts that later runs cast on them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal

from ..origin import Origin
from ..report.wording import out_of
from ..results import StudentResult, plain_number
from .records import Adjustment, GradingRun, StoredResult

_CHANGED = "The work has changed since the instructor adjusted its mark."


@dataclass(frozen=True)
class Decisions:
    """One student's."""

    scores: Mapping[str | None, Adjustment] = field(default_factory=dict)  # None: the total
    excused: Adjustment | None = None
    comment: Adjustment | None = None
    due: datetime | None = None
    submitted: Adjustment | None = None
    accepted: Adjustment | None = None
    absent: tuple[str, Origin] | None = field(default=None, compare=False)  # id and origin

    def after(self, made: Adjustment) -> "Decisions":
        now = Decisions() if made.clear and made.check is None else self
        scores = dict(now.scores)
        if made.clear:
            scores.pop(made.check, None)
        if made.excused:
            scores.pop(None, None)
            now = replace(now, excused=made)
        if made.score is not None:
            scores[made.check] = made
            now = replace(now, excused=now.excused if made.check else None)
        if made.comment is not None:
            now = replace(now, comment=made if made.comment else None)
        if made.accepted_notes is not None:
            now = replace(now, accepted=made)
        elif now.accepted and now.accepted.work != made.work:
            now = replace(now, accepted=None)
        return replace(
            now,
            scores=scores,
            due=made.due or now.due,
            submitted=made if made.submitted else now.submitted,
            absent=(made.student, made.absent) if made.absent else now.absent,
        )

    def doubts(self, row: StoredResult, run: GradingRun) -> Iterator[str]:
        """A personal deadline gives none: new work is just what it is for."""
        about_the_work = [*self.scores.values(), self.comment, self.excused]
        if any(made.work != row.work for made in about_the_work if made):
            yield _CHANGED
        for check, made in self.scores.items():
            now = checks_gave(row.result, run, check)
            full_anyway = made.score is not None and now == out_of(made.score, made.score)
            if now != made.instead_of and not full_anyway:
                yield (
                    f"The instructor set {check or 'the total'} to {made.score} when the checks "
                    f"gave {made.instead_of}. Now they give {now}."
                )
            most = run.points.get(check or "")
            if most is not None and (made.score or 0) > most:
                yield f"The score for {check} was cut to its {plain_number(most)} points."


def checks_gave(result: StudentResult, run: GradingRun, check: str | None) -> str:
    scores = [found.score for found in result.checks if check in (None, found.id)]
    most = run.max_score if check is None else run.points.get(check, Decimal(0))
    return out_of(sum(scores, Decimal(0)), most)


def decisions_in(
    adjustments: Iterable[Adjustment], renamed: Mapping[str, str]
) -> dict[str, Decisions]:
    """By the student's id, folded."""
    found: dict[str, Decisions] = {}
    for made in adjustments:
        student = renamed.get(made.student, made.student).casefold()
        found[student] = found.get(student, Decisions()).after(made)
    return {student: made for student, made in found.items() if made != Decisions()}
