"""Gives each attempt its time, and notices a time that belongs to other work."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from ..course.late import LateRule
from ..intake.times import read_time
from ..origin import NO_SUBMISSION, Origin
from ..results import Results
from .gradebook.marks import ClassMarks
from .gradebook.records import Attempt
from .joining import origins_of
from .lms.systems import system_of
from .lms.upload import Export
from .wording import some

_STALE = "The work has changed but its time of submission has not, so the export is stale."
_NEWER = "The export shows a later submission than the one that was graded."
_OLDER = "The time of submission has changed but the work has not, so the download may be stale."
_NO_TIME = "The download has no time of submission for {who}, so no late penalty was worked out."

FirstTimes = dict[str, dict[str, datetime]]  # by student and work


def by_the_rule(attempt: Attempt, rule: LateRule | None) -> Attempt:
    """With a time that only the rule's zone, or its order of day and month, can settle."""
    origin = attempt.origin
    if origin.time_text in ("", NO_SUBMISSION):
        return attempt
    submitted = read_time(origin.time_text, rule.day_first, rule.clock) if rule else None
    return replace(attempt, origin=replace(origin, submitted=submitted))


def completed(
    attempts: Sequence[Attempt],
    downloaded: Collection[str],
    export: Export | None,
    rule: LateRule | None,
    history: Sequence[Attempt],
) -> list[Attempt]:
    """With what the export adds. `downloaded` has the keys of the work that was given just now."""
    origins = export.completed(origins_of(attempts)) if export else origins_of(attempts)
    first_times: FirstTimes = {}
    for one in (by_the_rule(one, rule) for one in history):
        if one.origin.submitted and one.time_doubt != _STALE:
            first_times.setdefault(one.student, {}).setdefault(one.work, one.origin.submitted)
    found = []
    for attempt in attempts:
        doubts = tuple(doubt for doubt in attempt.doubts if doubt != _NEWER)
        now = replace(attempt, origin=origins[attempt.student], doubts=doubts, time_doubt="")
        now = by_the_rule(now, rule)
        if system_of(now.origin).times_from_export:
            now = _checked(now, attempt, attempt.kept in downloaded, first_times, rule)
        if rule and now.origin.submitted:
            rule.days(now.origin.submitted)  # raises now, before anyone is graded, if it ever will
        found.append(now)
    return found


def _checked(
    now: Attempt,
    before: Attempt,
    is_downloaded: bool,
    first_times: FirstTimes,
    rule: LateRule | None,
) -> Attempt:
    time, earlier = now.origin.submitted, before.origin.submitted
    # The same words may be read in another way now, but then it is no other time.
    moved = now.origin.time_text != before.origin.time_text or not now.origin.time_text
    if earlier and moved and not is_downloaded and before.time_doubt != _STALE:
        is_newer = time is not None and time.replace(tzinfo=None) > earlier.replace(tzinfo=None)
        return replace(before, doubts=now.doubts + (_NEWER,) * is_newer)
    times = first_times.get(now.student, {})
    first = times.get(now.work)
    if time and first != time and time in times.values():
        return replace(now, time_doubt=_STALE)
    if time and first and rule and rule.days(time) > rule.days(first):
        return replace(now, time_doubt=_OLDER)
    return now


def about_times(marks: ClassMarks, results: Results, before: ClassMarks | None) -> Iterator[str]:
    """What the instructor can do about each kind of doubtful time."""
    rule, kinds = marks.run.late, dict[str, list[str]]()
    earlier = {row.attempt.student: row.attempt for row in before.graded} if before else {}
    for row, student in zip(marks.rows, results.students, strict=True):
        if student.checks and "submitted" not in student.decided:
            warning = _about_one(row.attempt, earlier.get(student.id), rule)
            kinds.setdefault(warning, []).append(student.id)
    everyone = sum(map(len, kinds.values()))
    for warning, students in kinds.items():
        is_all = len(students) == everyone and warning.startswith(_NO_TIME)
        if warning:
            yield warning.replace("{who}", "anyone" if is_all else some(students))


def _about_one(now: Attempt, before: Attempt | None, rule: LateRule | None) -> str:
    origin = now.origin
    if _NEWER in now.doubts:
        return "The export shows newer work of {who}. Download it, and give it with --add."
    if now.time_doubt == _STALE:
        return (
            "The work of {who} has changed but its time has not, so the export is stale. "
            "Export afresh, and give that: grade --add --gradebook FILE"
        )
    if now.time_doubt == _OLDER:
        return (
            "The time of {who} has changed but the work has not. If the download is stale, add a "
            "fresh one; else --accept."
        )
    if before and before.work != now.work and origin.submitted == (before.origin.submitted or 0):
        return "The work of {who} has changed but its time has not. That time may be stale."
    return _without_a_time(origin, rule) if rule and not origin.submitted else ""


def _without_a_time(origin: Origin, rule: LateRule) -> str:
    if origin.time_text == NO_SUBMISSION:
        return (
            "The export is stale: it shows no submission of {who}. "
            "Export afresh, and give that: grade --add --gradebook FILE"
        )
    if origin.time_text:
        return (
            "The time of submission of {who} cannot be read for sure. Set zone or day_first "
            "under [late], or enter it: grade adjust STUDENT --submitted TIME"
        )
    if not system_of(origin).flags_late_work:
        return _NO_TIME
    if rule.percent_if_flagged is None:
        return (
            f"{_NO_TIME} To charge those whom the LMS flags, set percent_if_flagged under [late]."
        )
    return ""
