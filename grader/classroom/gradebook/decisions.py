"""Those of a student's adjustments that hold, and the doubts that later runs cast on them."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal

from ...origin import Origin
from ...report.wording import out_of
from ...results import Deduction, StudentResult, plain_number
from .disagreements import Latest, with_decision
from .records import Adjustment, GradingRun, StoredResult
from .rubric import Key, Rubric

CHANGED = "The work has changed since the instructor adjusted its mark."


@dataclass(frozen=True)
class Decisions:
    """One student's."""

    scores: Mapping[str | None, Adjustment] = field(default_factory=dict)  # None: the total
    excused: Adjustment | None = None
    comment: Adjustment | None = None
    due: datetime | None = None
    submitted: Adjustment | None = None
    accepted: Adjustment | None = None
    code_comments: Mapping[str, Adjustment] = field(default_factory=dict)  # by their ids
    absent: tuple[str, Origin] | None = field(default=None, compare=False)  # id and origin
    latest: Latest = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, adjustments: Sequence[Adjustment]) -> "Decisions":
        made = functools.reduce(cls.after, adjustments, cls())
        # Accepting cannot cover a mark on other work that a merge has brought in since.
        if (seen := made.accepted) and any(
            one.work != seen.work and not seen.saw(one) for one in adjustments
        ):
            return replace(made, accepted=None)
        return made

    @property
    def deductions(self) -> dict[Key, Deduction]:
        return {
            (item or "", one.id): one
            for item, made in self.scores.items()
            for one in made.deductions or ()
        }

    @property
    def about_the_work(self) -> list[Adjustment]:
        others = filter(None, [self.comment, self.excused])
        return [*self.code_comments.values(), *others, *self.scores.values()]

    def after(self, made: Adjustment) -> "Decisions":
        now = Decisions() if made.clear and made.check is None else self
        scores = dict(now.scores)
        if made.clear:
            scores.pop(made.check, None)
        if made.drops == "total":
            scores.pop(None, None)
            now = replace(now, excused=None)
        if made.excused:
            scores.pop(None, None)
            now = replace(now, excused=made)
        if made.score is not None or made.deductions is not None:
            scores[made.check] = made
            now = replace(now, excused=now.excused if made.check else None)
        if made.comment is not None:
            now = replace(now, comment=made if made.comment else None)
        if comment := made.code_comment:
            comments = {**now.code_comments, comment.id: made}
            if not comment.text:
                del comments[comment.id]
            now = replace(now, code_comments=comments)
        if made.accepted_notes is not None:
            now = replace(now, accepted=made)
        elif now.accepted and now.accepted.work != made.work:
            now = replace(now, accepted=None)
        submitted = None if made.drops == "submitted" else now.submitted
        return replace(
            now,
            scores=scores,
            due=None if made.drops == "due" else made.due or now.due,
            submitted=made if made.submitted else submitted,
            absent=(made.student, made.absent) if made.absent else now.absent,
            latest=with_decision(self.latest, made),
        )

    def outdated(self, row: StoredResult, run: GradingRun) -> list[Adjustment]:
        """The scores, and any excuse, that were given for other work or beside other results."""
        return [
            made
            for made in [*self.scores.values(), *filter(None, [self.excused])]
            if made.work != row.work
            or made.instead_of not in ("", checks_gave(row.result, run, made.check))
        ]

    def doubts(self, row: StoredResult, run: GradingRun, rubric: Rubric) -> Iterator[str]:
        """A personal deadline gives none: new work is just what it is for."""
        if any(made.work != row.work for made in self.about_the_work):
            yield CHANGED
        yield from filter(None, map(rubric.disputes.get, self.deductions))
        for check, made in self.scores.items():
            now, item = checks_gave(row.result, run, check), rubric.item(check)
            full_anyway = made.score is not None and now == out_of(made.score, made.score)
            if made.score is None:
                if not item:
                    yield f"{check} was marked by hand, but is no such item any more."
            elif item:
                then, most_now = (text.rpartition(" ")[2] for text in (made.instead_of, now))
                if then != most_now:
                    yield f"{check} was marked out of {then}, and is now out of {most_now}."
            elif now != made.instead_of and not full_anyway:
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
