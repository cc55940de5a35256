"""Applies the late rule to one student."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from ...course.late import LateRule
from ...notes import Note, NoteKind
from ...origin import NO_SUBMISSION, Origin
from ...results import StudentResult
from .decisions import Decisions
from .records import Attempt


def timed(attempt: Attempt, made: Decisions) -> tuple[Origin, Note | None]:
    """Returns the origin with the time that counts, and any doubt about that time."""
    origin, entered = attempt.origin, made.submitted
    if entered and entered.work == attempt.work:
        return replace(origin, submitted=entered.submitted), None
    if first := attempt.first_sent:
        origin = replace(origin, submitted=first.submitted, late=origin.late and first.late)
    if origin.submitted:
        return origin, attempt.time_doubt
    if entered:
        return replace(origin, submitted=entered.submitted), NoteKind.TIME_FOR_OTHER_WORK.of()
    if origin.time_text == NO_SUBMISSION:
        return origin, NoteKind.NOT_IN_EXPORT.of()
    if origin.time_text:
        return origin, NoteKind.TIME_UNREADABLE.of(repr(origin.time_text))
    return origin, None


def about_the_deadline(origin: Origin, rule: LateRule, due: datetime | None) -> Iterator[Note]:
    """Yields the reasons to doubt that the rule's deadline is the one for this work."""
    if origin.submitted and not due:
        if rule.is_far_off(origin.submitted):
            yield NoteKind.TIME_FAR_OFF.of()
        if origin.has_own_deadline and rule.days(origin.submitted):
            yield NoteKind.OWN_DEADLINE.of()


def charged(
    result: StudentResult, rule: LateRule, due: datetime | None, max_score: Decimal
) -> StudentResult:
    """Adds the days late and the penalty. A personal deadline, `due`, overrules the LMS's flag."""
    origin = result.origin
    days = rule.days(origin.submitted, due) if origin.submitted else 0
    by_clock = bool(origin.submitted and (due or rule.due))
    if origin.late and not origin.submitted and rule.percent_if_flagged is None:
        return replace(result, notes=(*result.notes, NoteKind.FLAGGED_WITHOUT_TIME.of()))
    if result.adjusted is not None:
        penalty = Decimal(0)
    elif by_clock and rule.percent_per_day:
        penalty = rule.penalty(days, result.earned, max_score)
    elif origin.late and (days if by_clock else not due):
        penalty = rule.flat_penalty(result.earned, max_score)
    else:
        penalty = Decimal(0)
    return replace(result, days_late=days, penalty=penalty)
