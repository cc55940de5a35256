"""Finds each student's row in an export. Where there is doubt, it finds none."""

from collections import Counter
from collections.abc import Mapping

from ...origin import Origin
from .downloads.layout import grouped
from .exports.roster import Roster, letters
from .exports.sheet import Sheet
from .system import Match
from .systems import system_of


def match_all(sheet: Sheet, origins: Mapping[str, Origin]) -> dict[str, Match]:
    """Matches by ids and keys alone, so that adding the export's names changes no match."""
    roster = Roster(sheet)
    matches = {id: system_of(o).match(roster, id, o) for id, o in origins.items()}
    hints = {id: system_of(o).weak_match(roster, id, o) for id, o in origins.items()}
    for ids in grouped(origins, lambda id: origins[id].system).values():
        hinted = [id for id in ids if hints[id]]
        if len(hinted) * 2 > len(ids):
            matches |= {id: Match(matches[id].rows | hints[id]) for id in hinted}
    for id in _in_the_rarer_order(roster, origins, matches):
        matches[id] = Match(matches[id].rows, is_contested=True)
    claims = Counter(row for match in matches.values() if match.is_sure for row in match.rows)
    return {
        id: Match(match.rows, is_contested=True)
        if any(claims[r] > 1 for r in match.rows)
        else match
        for id, match in matches.items()
    }


def same_students(
    these: Mapping[str, Origin], those: Mapping[str, Origin], sheet: Sheet | None
) -> dict[str, str]:
    """Maps each student of `these` who is also among `those` to their id there.

    Ids of different systems are one student's if both surely fit the same row of the export.
    """
    spelled = {
        spelling: id
        for id, origin in those.items()
        for spelling in system_of(origin).spellings(id, origin)
    } | {id: id for id in those}
    same = {}
    for id, origin in these.items():
        for spelling in [id, *sorted(system_of(origin).spellings(id, origin))]:
            if spelling in spelled:
                same[id] = spelled[spelling]
                break
    if sheet and those and len(same) < len(these):
        owners = {row: id for id, row in _own_rows(sheet, those).items()}
        for own in grouped(these, lambda id: these[id].system).values():
            for id, row in _own_rows(sheet, {id: these[id] for id in own}).items():
                if row in owners and those[owners[row]].system != these[id].system:
                    same.setdefault(id, owners[row])
    return same


def _own_rows(sheet: Sheet, origins: Mapping[str, Origin]) -> dict[str, int]:
    matches = match_all(sheet, origins).items()
    return {id: min(match.rows) for id, match in matches if match.is_sure and not match.is_group}


def _in_the_rarer_order(
    roster: Roster, origins: Mapping[str, Origin], matches: Mapping[str, Match]
) -> list[str]:
    """Lists the students whose name fits only with its parts in the order that fewer have.

    A download has all names in one order, so Lee Kim may not be Kim Lee.
    """
    straight, turned = [], []
    for id, origin in origins.items():
        name = letters(system_of(origin).matched_name(roster, origin))
        for person in (roster.people[row] for row in matches[id].rows if matches[id].is_sure):
            if name and name == letters(person.name):
                straight.append(id)
            elif name and name == letters(person.surname_first):
                turned.append(id)
    return turned if len(turned) <= len(straight) else straight
