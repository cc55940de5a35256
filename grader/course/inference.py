"""Tells from the files which assignment was handed in."""

from collections import Counter
from collections.abc import Sequence

from ..errors import InputError
from ..intake.choosing import resemblance
from ..intake.entries import Entry
from ..text import listed
from .catalog import Course

_SAMPLE = 50


def infer_assignment(course: Course, entries: Sequence[Entry]) -> str:
    names = course.names()
    if not names:
        raise InputError(f"The course {course.root} has no assignments.")
    if len(names) == 1:
        return names[0]
    wanted = {name: course.wanted(name) for name in names}
    votes: Counter[str] = Counter()
    for entry in entries[:: max(1, len(entries) // _SAMPLE)]:
        scores = resemblance(entry, wanted)
        best, second = sorted(names, key=lambda name: -scores[name])[:2]
        if scores[best] > scores[second]:
            votes[best] += 1
    for name, count in votes.most_common(1):
        if count * 3 >= votes.total() * 2:
            return name
    raise InputError(
        f"Cannot tell which assignment this is; choose {listed(names, 'or')} with --assignment."
    )
