"""Describes whose marks moved between two sets of results."""

from collections.abc import Iterator

from ...origin import ABSENT
from ...report.wording import name_and_id
from ...results import Results, Standing, StudentResult, plain_number
from ...text import counted, listed

_MAX_LINES = 200
_MAX_NAMES = 10


def changes(before: Results, after: Results) -> list[str]:
    """Returns the lines that say whose marks moved, and who has joined or left the class."""
    absent = [one.id for one in after.students if one.origin.system == ABSENT]
    old = {id: StudentResult(id, None, Standing.MISSING) for id in absent}
    old |= {student.id: student for student in before.students}
    moved = [
        line
        for student in after.students
        if student.id in old and (line := _describe_mark_change(old[student.id], student))
    ]
    lines = [f"Marks moved for {counted(len(moved), 'student')}:" if moved else "No mark moved."]
    lines += [f"  {line}" for line in moved[:_MAX_LINES]]
    if len(moved) > _MAX_LINES:
        lines.append(f"  ... and {len(moved) - _MAX_LINES:,} more.")
    now = {student.id for student in after.students}
    for ids, what in ((now - old.keys(), "New"), (old.keys() - now, "No longer in the class")):
        if ids:
            lines.append(f"{what}: {listed(sorted(ids), most=_MAX_NAMES)}.")
    return lines


def _describe_mark_change(old: StudentResult, new: StudentResult) -> str:
    if old == new:
        return ""
    why = ", ".join(_reasons(old, new))
    if not why and (old.status, old.score) == (new.status, new.score):
        return ""
    return f"{name_and_id(new)}: {mark_of(old)} -> {mark_of(new)}" + (f" ({why})" if why else "")


def _reasons(old: StudentResult, new: StudentResult) -> Iterator[str]:
    """Yields each part of a mark that has changed, in a few words."""
    if old.checks and new.checks:
        was, now = old.scores, new.scores
        for check in now | was:
            if step := now.get(check, 0) - was.get(check, 0):
                yield f"{check} {float(step):+g}"
    if old.penalty != new.penalty:
        yield f"late penalty {plain_number(old.penalty)} -> {plain_number(new.penalty)}"
    if old.adjusted != new.adjusted:
        yield "total set by hand" if new.adjusted is not None else "total no longer set by hand"


def mark_of(student: StudentResult) -> str:
    if student.score is None:
        return str(student.status)
    aside = {Standing.REVIEW: " in review", Standing.UNMARKED: " and unmarked"}
    return f"{plain_number(student.score)}{aside.get(student.status, '')}"
