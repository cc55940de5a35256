"""Finds each student's row in an export. Where there is doubt, it finds none."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from ..origin import Origin
from .exports.roster import Roster, letters, name_words
from .exports.sheet import Person, Sheet

_SCHOOL_IDS = ("sid", "username", "email", "mailbox")


@dataclass(frozen=True)
class Match:
    rows: frozenset[int]  # positions among the sheet's people
    is_group: bool = False  # every one of the rows gets the mark
    is_contested: bool = False  # another submission fits too, or id and name disagree

    @property
    def is_sure(self) -> bool:
        return not self.is_contested and (len(self.rows) == 1 or self.is_group)


def match_all(sheet: Sheet, origins: Mapping[str, Origin]) -> dict[str, Match]:
    """Goes by ids and keys alone, so that a completed origin matches as it did before."""
    roster = Roster(sheet.people)
    matches = {id: _match(sheet, roster, id, origin) for id, origin in origins.items()}
    hints = {id: _by_coincidence(roster, id, origin) for id, origin in origins.items()}
    if sum(map(bool, hints.values())) * 2 > len(hints):
        matches |= {id: Match(matches[id].rows | rows) for id, rows in hints.items() if rows}
    for id in _in_the_rarer_order(sheet, origins, matches):
        matches[id] = Match(matches[id].rows, is_contested=True)
    claims = Counter(row for match in matches.values() if match.is_sure for row in match.rows)
    return {
        id: Match(match.rows, is_contested=True)
        if any(claims[r] > 1 for r in match.rows)
        else match
        for id, match in matches.items()
    }


def _in_the_rarer_order(
    sheet: Sheet, origins: Mapping[str, Origin], matches: Mapping[str, Match]
) -> list[str]:
    """A download has all names in one order, so Lee Kim is not Kim Lee where the others fit."""
    straight, turned = [], []
    for id, origin in origins.items():
        if origin.system in ("brightspace", "moodle") and not sheet.is_worksheet:
            name = letters(origin.keys.get("name", ""))
            for person in (sheet.people[row] for row in matches[id].rows if matches[id].is_sure):
                if name and name == letters(person.name):
                    straight.append(id)
                elif name and name == letters(person.surname_first):
                    turned.append(id)
    return turned if len(turned) <= len(straight) else straight


def _match(sheet: Sheet, roster: Roster, student: str, origin: Origin) -> Match:
    keys = origin.keys
    match origin.system:
        case "canvas":
            return _canvas(roster, keys)
        case "moodle" if sheet.is_worksheet:
            return _moodle(roster, keys)
        case "moodle":
            rows = roster.find(keys.get("name", ""), "name")
        case "blackboard":
            pieces = keys.get("title_and_username", "").split("_")
            usernames = ["_".join(pieces[start:]) for start in range(1, len(pieces))] or [student]
            rows = {row for username in usernames for row in roster.find(username, "username")}
        case "brightspace":
            rows = _brightspace(roster, keys.get("name", ""))
        case "gradescope":
            return _gradescope(roster, keys)
        case "git":
            rows = roster.find(keys.get("roster", ""), *_SCHOOL_IDS, "name")
        case _:
            rows = roster.find(student, *_SCHOOL_IDS, "name")
    return Match(frozenset(rows))


def _by_coincidence(roster: Roster, student: str, origin: Origin) -> set[int]:
    """Matches that one student could have by chance. They count if most of the class has one."""
    if origin.system in ("", "nbgrader"):
        return roster.exactly(student, "user", "participant")
    if origin.system == "git" and "roster" not in origin.keys:
        return roster.exactly(student, *_SCHOOL_IDS)
    return set()


def canvas_readings(keys: Mapping[str, str]) -> dict[str, str]:
    """The attachment for each user that the file's name could mean."""
    others = (pair.split("_") for pair in keys.get("other_readings", "").split())
    return {keys.get("user", ""): keys.get("attachment", "")} | dict(others)


def _canvas(roster: Roster, keys: Mapping[str, str]) -> Match:
    rows = {row for user in canvas_readings(keys) for row in roster.exactly(user, "user")}
    return Match(frozenset(rows & roster.exactly(keys.get("name", ""), "name") or rows))


def _moodle(roster: Roster, keys: Mapping[str, str]) -> Match:
    """A group's number stands where a participant's does, so the name must agree as well."""
    name, number = keys.get("name", ""), keys.get("number", "")
    rows, members = roster.exactly(number, "participant"), roster.exactly(name, "group")
    if number and members and not rows & roster.exactly(name, "name"):
        return Match(frozenset(members), is_group=True)
    agree = all(_is_called(roster.people[row], name) for row in rows)
    return Match(frozenset(rows), is_contested=not agree)


def _is_called(person: Person, name: str) -> bool:
    """A group's name or a username may stand in front. Anonymous students are Participant."""
    if letters(name) == letters(person.ids["word"]):
        return True
    own = name_words(person.name)
    return bool(own) and (own <= name_words(name) or letters(name) == letters(person.name))


def _brightspace(roster: Roster, name: str) -> set[int]:
    """Some sites put a username or a student number before the name."""
    first, _, rest = name.partition(" ")
    by_name, by_id = roster.find(name, "name"), roster.find(first, "username", "sid")
    # Without names in the export, the Mara of Mara Quill is not to be taken for a username.
    is_no_given_name = not first.isalpha() or (first.islower() and not rest.islower())
    return by_name | {
        row
        for row in by_id
        if row in roster.find(rest, "name") or (is_no_given_name and not roster.people[row].name)
    }


def _gradescope(roster: Roster, keys: Mapping[str, str]) -> Match:
    """A mistyped id can be a classmate's, so an id alone needs some of the name to agree."""
    email, name = keys.get("email", ""), name_words(keys.get("name", ""))
    by_sid, by_email = roster.find(keys.get("sid", ""), "sid"), roster.exactly(email, "email")
    by_login = roster.exactly(email.partition("@")[0], "username")
    by_email |= {row for row in by_login if name and name == name_words(roster.people[row].name)}
    theirs = [name_words(roster.people[row].name) for row in by_sid - by_email]
    disagree = any(name and words and not name & words for words in theirs)
    by_name = roster.find(keys.get("name", ""), "name")
    if by_sid and by_name and not by_sid & (by_name | by_email):
        return Match(frozenset(by_sid | by_name), is_contested=True)
    return Match(frozenset(by_sid | by_email), is_contested=disagree)
