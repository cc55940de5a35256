"""Works out which of a student's adjustments are in force, and whether they are in doubt."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal

from ...notes import Note, NoteKind
from ...origin import Origin
from ...results import Deduction, StudentResult, plain_number
from .disagreements import Latest, with_decision
from .records import Adjustment, GradingRun, OutOf, StoredResult
from .rubric import Key, Rubric


@dataclass(frozen=True)
class Decisions:
    """Holds the adjustments that are in force for one student."""

    # These are the scores by check. The total is under None.
    scores: Mapping[str | None, Adjustment] = field(default_factory=dict)
    excused: Adjustment | None = None
    comment: Adjustment | None = None
    due: datetime | None = None
    submitted: Adjustment | None = None
    accepted: Adjustment | None = None
    code_comments: Mapping[str, Adjustment] = field(default_factory=dict)  # by their ids
    # A student who is only in the export has an id and an origin here.
    absent: tuple[str, Origin] | None = field(default=None, compare=False)
    latest: Latest = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, adjustments: Sequence[Adjustment]) -> "Decisions":
        """Applies the adjustments in order. An unseen one about other work voids an acceptance."""
        made = functools.reduce(cls.after, adjustments, cls())
        # An acceptance ends if a merge has since brought in a decision about other work.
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
        """Returns the decisions that are in force once this adjustment is added."""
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
        """Lists the scores, and any excuse, that were given for other work or other results."""
        return [
            made
            for made in [*self.scores.values(), *filter(None, [self.excused])]
            if made.work != row.work
            or made.instead_of not in (None, checks_gave(row.result, run, made.check))
        ]

    def doubts(self, row: StoredResult, run: GradingRun, rubric: Rubric) -> Iterator[Note]:
        """Yields the reasons why these decisions may no longer be what their authors want.

        A personal deadline raises no doubt when the work changes, since that is what it is for.
        """
        if any(made.work != row.work for made in self.about_the_work):
            yield NoteKind.WORK_CHANGED.of()
        yield from filter(None, map(rubric.disputes.get, self.deductions))
        for check, made in self.scores.items():
            then, now = made.instead_of, checks_gave(row.result, run, check)
            if made.score is None or then is None:  # an item that was marked with deductions
                if not rubric.item(check):
                    yield NoteKind.ITEM_GONE.of(check)
            elif rubric.item(check):
                if then.most != now.most:
                    yield NoteKind.ITEM_RESCALED.of(
                        check, *map(plain_number, (then.most, now.most))
                    )
            elif now not in (then, OutOf.of(made.score, made.score)):
                numbers = map(plain_number, (*then, *now))
                yield NoteKind.CHECKS_CHANGED.of(check or "the total", made.score, *numbers)
            most = run.points.get(check or "")
            if most is not None and (made.score or 0) > most and not made.deductions:
                yield NoteKind.SCORE_CUT.of(check, plain_number(most))


def checks_gave(result: StudentResult, run: GradingRun, check: str | None) -> OutOf:
    """Returns the score of that check, or with None of all checks, before any adjustment."""
    scores = [found.score for found in result.checks if check in (None, found.id)]
    most = run.max_score if check is None else run.points.get(check, Decimal(0))
    return OutOf.of(sum(scores, Decimal(0)), most)
