"""Gives each attempt its time, and notices a time that belongs to other work."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from enum import Enum

from ..course.late import LateRule
from ..intake.times import read_time
from ..notes import NoteKind
from ..origin import NO_SUBMISSION, Origin
from ..results import Results
from .gradebook.marks import ClassMarks
from .gradebook.records import Attempt, with_passed_over
from .joining import is_later, origins_of
from .lms.systems import system_of
from .lms.upload import Export
from .wording import some

_STALE = NoteKind.STALE_EXPORT.of()
_NEWER = NoteKind.NEWER_IN_EXPORT.of()
_OLDER = NoteKind.STALE_DOWNLOAD.of()

FirstTimes = dict[str, dict[str, datetime]]  # by student and work


class _Advice(Enum):
    """Has what the instructor is told about each kind of doubtful time."""

    NEWER_WORK = "The export shows newer work of {who}. Download it, and give it with --add."
    STALE_EXPORT = (
        "The work of {who} has changed but its time has not, so the export is stale. "
        "Export afresh, and give that: grade --add --gradebook FILE"
    )
    STALE_DOWNLOAD = (
        "The time of {who} has changed but the work has not. If the download is stale, add a "
        "fresh one; else --accept."
    )
    SAME_TIME = "The work of {who} has changed but its time has not. That time may be stale."
    NOT_IN_EXPORT = (
        "The export is stale: it shows no submission of {who}. "
        "Export afresh, and give that: grade --add --gradebook FILE"
    )
    UNREADABLE = (
        "The time of submission of {who} cannot be read for sure. Set zone, day_first or "
        "language under [late], or enter it: grade adjust STUDENT --submitted TIME"
    )
    FAR_OFF = "The time of {who} is far from the deadline. Check the year of due under [late]."
    OWN_DEADLINE = "The export has another deadline for {who}: grade adjust STUDENT --due TIME"
    NO_TIME = "The download has no time of submission for {who}, so no late penalty was worked out."
    ONLY_FLAGS = (
        f"{NO_TIME} To charge those whom the LMS flags, set percent_if_flagged under [late]."
    )


_ADVICE_FOR = {NoteKind.TIME_FAR_OFF: _Advice.FAR_OFF, NoteKind.OWN_DEADLINE: _Advice.OWN_DEADLINE}


def by_the_rule(attempt: Attempt, rule: LateRule | None) -> Attempt:
    """Reads a time that was unreadable without the late rule's zone or its order of dates."""
    origin = attempt.origin
    if origin.time_text in ("", NO_SUBMISSION):
        return attempt
    submitted = read_time(origin.time_text, rule.spelling, rule.clock) if rule else None
    return replace(attempt, origin=replace(origin, submitted=submitted))


def completed(
    attempts: Sequence[Attempt],
    downloaded: Collection[str],
    export: Export | None,
    rule: LateRule | None,
    history: Sequence[Attempt],
) -> list[Attempt]:
    """Adds the export's names and times. `downloaded` has the keys of the work given just now."""
    origins = export.completed(origins_of(attempts)) if export else origins_of(attempts)
    first_times: FirstTimes = {}
    for one in (by_the_rule(one, rule) for one in history):
        if one.origin.submitted and one.time_doubt != _STALE:
            first_times.setdefault(one.student, {}).setdefault(one.work, one.origin.submitted)
    sendings: dict[tuple[str, str], list[Origin]] = {}
    for one in with_passed_over([*history, *attempts]):
        sendings.setdefault((one.student, one.work), []).append(by_the_rule(one, rule).origin)
    found = []
    for attempt in attempts:
        doubts = tuple(doubt for doubt in attempt.doubts if doubt != _NEWER)
        now = replace(attempt, origin=origins[attempt.student], doubts=doubts, time_doubt=None)
        now = by_the_rule(now, rule)
        now = replace(now, first_sent=_first(now.origin, sendings[now.student, now.work]))
        if system_of(now.origin).times_from_export:
            now = _checked(now, attempt, attempt.kept in downloaded, first_times, rule)
        if rule and now.origin.submitted:
            rule.days(now.origin.submitted)  # raises now, before anyone is graded, if it ever will
        found.append(now)
    return found


def _first(origin: Origin, sendings: Sequence[Origin]) -> Origin | None:
    """Returns the first of the times when the same work was sent, if that was before `origin`."""
    earlier = (one for one in sendings if is_later(origin, one))
    return min(earlier, key=lambda one: system_of(one).attempt_order(one) or 0, default=None)


def _checked(
    now: Attempt,
    before: Attempt,
    is_downloaded: bool,
    first_times: FirstTimes,
    rule: LateRule | None,
) -> Attempt:
    """Compares an attempt's time with the earlier ones, and adds a doubt if it may be wrong."""
    time, earlier = now.origin.submitted, before.origin.submitted
    # If the time's text is the same, only the rule for reading it can have changed.
    moved = now.origin.time_text != before.origin.time_text or not now.origin.time_text
    if earlier and moved and not is_downloaded and before.time_doubt != _STALE:
        is_newer = time is not None and time.replace(tzinfo=None) > earlier.replace(tzinfo=None)
        return replace(before, doubts=(*now.doubts, _NEWER) if is_newer else now.doubts)
    times = first_times.get(now.student, {})
    first = times.get(now.work)
    if time and first != time and time in times.values():
        return replace(now, time_doubt=_STALE)
    if time and first and rule and rule.days(time) > rule.days(first):
        return replace(now, time_doubt=_OLDER, first_sent=replace(now.origin, submitted=first))
    return now


def about_times(marks: ClassMarks, results: Results, before: ClassMarks | None) -> Iterator[str]:
    """Tells the instructor what to do about each kind of doubtful time."""
    rule, kinds = marks.run.late, dict[_Advice | None, list[str]]()
    earlier = {row.attempt.student: row.attempt for row in before.graded} if before else {}
    for row, student in zip(marks.rows, results.students, strict=True):
        if student.checks and "submitted" not in student.decided:
            held = (
                _ADVICE_FOR[doubt.kind] for doubt in student.doubts if doubt.kind in _ADVICE_FOR
            )
            advice = next(held, None) or _advice_on(row.attempt, earlier.get(student.id), rule)
            kinds.setdefault(advice, []).append(student.id)
    for advice, students in kinds.items():
        is_everyone = len(kinds) == 1 and advice in (_Advice.NO_TIME, _Advice.ONLY_FLAGS)
        if advice:
            yield advice.value.format(who="anyone" if is_everyone else some(students))


def _advice_on(now: Attempt, before: Attempt | None, rule: LateRule | None) -> _Advice | None:
    """Returns what to tell the instructor about an attempt's time, if anything."""
    origin = now.origin
    if _NEWER in now.doubts:
        return _Advice.NEWER_WORK
    if now.time_doubt:
        return _Advice.STALE_EXPORT if now.time_doubt == _STALE else _Advice.STALE_DOWNLOAD
    if origin.submitted:
        has_changed = before and before.work != now.work
        is_same = before and origin.submitted == before.origin.submitted
        return _Advice.SAME_TIME if has_changed and is_same else None
    if not rule:
        return None
    if origin.time_text:
        return _Advice.NOT_IN_EXPORT if origin.time_text == NO_SUBMISSION else _Advice.UNREADABLE
    if not system_of(origin).flags_late_work:
        return _Advice.NO_TIME
    return _Advice.ONLY_FLAGS if rule.percent_if_flagged is None else None
