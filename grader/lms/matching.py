"""Finds each student's row in an export. Where there is doubt, it finds none."""

from collections import Counter
from collections.abc import Mapping

from ..origin import Origin
from .exports.roster import Roster, letters
from .exports.sheet import Sheet
from .system import Match
from .systems import system_of


def match_all(sheet: Sheet, origins: Mapping[str, Origin]) -> dict[str, Match]:
    """Goes by ids and keys alone, so that a completed origin matches as it did before."""
    roster = Roster(sheet)
    matches = {id: system_of(o).match(roster, id, o) for id, o in origins.items()}
    hints = {id: system_of(o).weak_match(roster, id, o) for id, o in origins.items()}
    if sum(map(bool, hints.values())) * 2 > len(hints):
        matches |= {id: Match(matches[id].rows | rows) for id, rows in hints.items() if rows}
    for id in _in_the_rarer_order(roster, origins, matches):
        matches[id] = Match(matches[id].rows, is_contested=True)
    claims = Counter(row for match in matches.values() if match.is_sure for row in match.rows)
    return {
        id: Match(match.rows, is_contested=True)
        if any(claims[r] > 1 for r in match.rows)
        else match
        for id, match in matches.items()
    }


def _in_the_rarer_order(
    roster: Roster, origins: Mapping[str, Origin], matches: Mapping[str, Match]
) -> list[str]:
    """A download has all names in one order, so Lee Kim is not Kim Lee where the others fit."""
    straight, turned = [], []
    for id, origin in origins.items():
        name = letters(system_of(origin).matched_name(roster, origin))
        for person in (roster.people[row] for row in matches[id].rows if matches[id].is_sure):
            if name and name == letters(person.name):
                straight.append(id)
            elif name and name == letters(person.surname_first):
                turned.append(id)
    return turned if len(turned) <= len(straight) else straight
