"""Picks the latest attempt, for the systems whose downloads hold them all."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from ....intake.entry import PYTHON_ENDING, Entry
from ....notes import NoteKind
from ....origin import Origin
from ....text import listed
from .layout import Part, clean, entry_of

_ONE_SITTING = timedelta(minutes=5)


@dataclass(frozen=True)
class HandIn:
    """Holds the files of one attempt of one student."""

    origin: Origin
    parts: list[Part]
    rough_time: datetime | None = None  # orders the attempts where the exact time is in doubt

    def programs(self) -> set[str]:
        names = [name for _, name in self.parts]
        names += [child.name for item, name in self.parts if not name for child in item.children]
        return {clean(name).lower() for name in names if PYTHON_ENDING.search(name)}


def latest_entry(student: str, attempts: Sequence[HandIn], file_names: Collection[str]) -> Entry:
    """Makes a student's entry from their latest attempt, and keeps the others as earlier ones."""
    if len(attempts) == 1:
        return entry_of(student, attempts[0].origin, attempts[0].parts)
    dated = [(time, one) for one in attempts if (time := one.origin.submitted or one.rough_time)]
    dated.sort(key=lambda pair: pair[0])
    if len(dated) < len(attempts) or dated[-1][0] == dated[-2][0]:
        return _undecided(student, attempts)
    *earlier, (time, latest) = dated
    entry = entry_of(student, latest.origin, latest.parts)
    entry.earlier = [entry_of(student, one.origin, one.parts) for _, one in earlier]
    entry.notes.append(NoteKind.LATEST_ATTEMPT.of(len(attempts)))
    if left_behind := _left_behind(latest, time, earlier, file_names):
        entry.doubts.append(NoteKind.FILES_LEFT_BEHIND.of(listed(sorted(left_behind))))
    return entry


def _left_behind(
    latest: HandIn,
    time: datetime,
    earlier: list[tuple[datetime, HandIn]],
    file_names: Collection[str],
) -> set[str]:
    """Returns the programs that only an earlier attempt has, if they may still be meant.

    Students hand in files one at a time, or hand in again only the one that they mended.
    """
    now = latest.programs()
    left: set[str] = set()
    for then, attempt in earlier:
        before = attempt.programs()
        lost_the_program = any(name in file_names for name in before - now)
        if time - then <= _ONE_SITTING or (now < before and lost_the_program):
            left |= before - now
    return left


def _undecided(student: str, attempts: Sequence[HandIn]) -> Entry:
    """Makes an entry with all attempts side by side, and holds it, as their order is unknown."""
    parts = [
        (item, f"attempt {number}/{name}")
        for number, attempt in enumerate(attempts, 1)
        for item, name in attempt.parts
    ]
    last = attempts[-1].origin
    entry = entry_of(student, Origin(last.system, last.name, keys=last.keys), parts)
    entry.doubts.append(NoteKind.ATTEMPTS_UNORDERED.of(len(attempts)))
    return entry
