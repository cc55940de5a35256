"""Matches students who are in the export, but have handed in nothing."""

from ...origin import ABSENT, Origin
from .exports.roster import Roster
from .exports.sheet import Person
from .system import Match, System

ID_KINDS = ("user", "participant", "username", "sid", "email")  # the most reliable kind first


class Absent(System):
    """Matches such a student by the ids that their row had."""

    name = ABSENT

    def match(self, roster: Roster, student: str, origin: Origin) -> Match:
        found = (roster.find(origin.keys[kind], kind) for kind in ID_KINDS if kind in origin.keys)
        return Match(frozenset(next(filter(None, found), ())))

    def weak_match(self, roster: Roster, student: str, origin: Origin) -> set[int]:
        return set()


def absent_origin(person: Person) -> Origin:
    keys = {kind: value for kind in ID_KINDS if (value := person.ids.get(kind))}
    return Origin(ABSENT, person.name or None, keys=keys)
