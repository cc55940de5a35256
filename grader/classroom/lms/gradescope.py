"""Reads Gradescope's export: a folder for each submission, and submission_metadata.yml."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from ...errors import InputError
from ...intake.decoding import decode
from ...intake.items import Item
from ...intake.times import with_time
from ...notes import NoteKind
from ...origin import Origin
from .downloads.attempts import HandIn, latest_entry
from .downloads.layout import Download, clean, grouped
from .exports.roster import Roster, name_words
from .exports.sheet import Person
from .system import Match, System

_METADATA = "submission_metadata.yml"
_SUBMISSION = re.compile(r"submission_\d+")


class GradescopeKeys(NamedTuple):
    """Names the `keys` of an `Origin`, by which Gradescope's student is found in an export."""

    sid: str = ""
    email: str = ""
    name: str = ""
    submission: str = ""


class Gradescope(System):
    """Matches any LMS's export, by student id or email."""

    name = "gradescope"

    def read_download(self, folder: Item, file_names: Collection[str]) -> Download | None:
        """Reads the folder if it has Gradescope's metadata, or returns None."""
        metadata = folder.child(_METADATA)
        if metadata is None:
            return None
        records = _parse_metadata(metadata)
        items = {item.name: item for item in folder.children if item is not metadata}
        names = sorted({*records, *filter(_SUBMISSION.fullmatch, items)})
        attempts = [one for name in names for one in _attempts(name, records.get(name), items)]
        entries = []
        for student, own in _by_student(attempts).items():
            entries.append(entry := latest_entry(student, own, file_names))
            if student == GradescopeKeys(**entry.origin.keys).submission:
                entry.doubts.append(NoteKind.NO_ID.of())
        strays = [items[name] for name in sorted(items.keys() - names)]
        return Download("Gradescope", entries, strays)

    def match(self, roster: Roster, student: str, origin: Origin) -> Match:
        """Matches by id or email. The name must agree, as a mistyped id can be a classmate's."""
        keys = GradescopeKeys(**origin.keys)
        email, name = keys.email, name_words(keys.name)
        by_sid, by_email = roster.find(keys.sid, "sid"), roster.exactly(email, "email")
        by_login = roster.exactly(email.partition("@")[0], "username")
        by_email |= {
            row for row in by_login if name and name == name_words(roster.people[row].name)
        }
        theirs = [name_words(roster.people[row].name) for row in by_sid - by_email]
        disagree = any(name and words and not name & words for words in theirs)
        by_name = roster.find(keys.name, "name")
        if by_sid and by_name and not by_sid & (by_name | by_email):
            return Match(frozenset(by_sid | by_name), is_contested=True)
        return Match(frozenset(by_sid | by_email), is_contested=disagree)

    def weak_match(self, roster: Roster, student: str, origin: Origin) -> set[int]:
        return set()

    def shared_submission(self, origin: Origin, people: Sequence[Person]) -> str:
        return GradescopeKeys(**origin.keys).submission

    def completed(self, origin: Origin, people: Sequence[Person], is_group: bool) -> Origin:
        """Keeps Gradescope's own name, so that the instructor sees if the export's differs."""
        return origin if origin.name else super().completed(origin, people, is_group)


def _parse_metadata(metadata: Item) -> dict[str, Any]:
    import yaml

    # Real exports have had a lone end-of-document mark between two submissions.
    text = re.sub(r"^\.\.\.$", "", decode(metadata.read()) or "", flags=re.MULTILINE)
    try:
        # The base loader leaves everything as text; the others read the id 00451277 as octal.
        records = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise InputError(f"{_METADATA} is not valid YAML{where}; export it again.") from None
    if not isinstance(records, dict) or not records:
        raise InputError(f"{_METADATA} lists no submissions; export it again.")
    return records


def _attempts(name: str, record: Any, items: dict[str, Item]) -> Iterator[HandIn]:
    """Yields one attempt for each member of the group that made the submission."""
    item = items.get(name)
    parts = [(item, "" if item.is_folder else name)] if item else []
    submitters = record.get(":submitters") if isinstance(record, dict) else None
    time = _text_field(record, ":created_at")
    for person in submitters if isinstance(submitters, list) and submitters else [None]:
        sid, email, full_name = (_text_field(person, key) for key in (":sid", ":email", ":name"))
        keys = GradescopeKeys(sid, email, full_name, name)
        origin = Origin("gradescope", keys.name, keys=keys._asdict())
        yield HandIn(with_time(origin, time) if time else origin, parts)


def _text_field(record: Any, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    return clean(value) if isinstance(value, str) and value not in ("~", "null") else ""


def _by_student(attempts: list[HandIn]) -> dict[str, list[HandIn]]:
    """Groups attempts by student id, or by email where several people typed the same id."""
    people: dict[str, set[str]] = {}
    for keys in (GradescopeKeys(**attempt.origin.keys) for attempt in attempts):
        people.setdefault(keys.sid, set()).add(keys.email.lower() or keys.name)

    def student(attempt: HandIn) -> str:
        keys = GradescopeKeys(**attempt.origin.keys)
        is_sound = keys.sid and len(people[keys.sid]) == 1
        return keys.sid if is_sound else keys.email or clean(keys.submission)

    return grouped(attempts, student)
