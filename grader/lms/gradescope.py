"""Gradescope: a folder for each submission, and submission_metadata.yml to say whose it is."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from ..errors import InputError
from ..intake.decoding import decode
from ..intake.items import Item
from ..origin import Origin
from .downloads.attempts import Attempt, latest_entry
from .downloads.layout import Download, clean, grouped
from .downloads.times import iso_time

_METADATA = "submission_metadata.yml"
_SUBMISSION = re.compile(r"submission_\d+")


def read(folder: Item, file_names: Collection[str]) -> Download | None:
    metadata = folder.child(_METADATA)
    if metadata is None:
        return None
    records = _load(metadata)
    items = {item.name: item for item in folder.children if item is not metadata}
    names = sorted({*records, *filter(_SUBMISSION.fullmatch, items)})
    attempts = [one for name in names for one in _attempts(name, records.get(name), items)]
    entries = []
    for student, own in _by_student(attempts).items():
        entries.append(entry := latest_entry(student, own, file_names))
        if student == entry.origin.keys["submission"]:
            entry.doubts.append("The export has no student id or email for this submission.")
    strays = [items[name] for name in sorted(items.keys() - names)]
    return Download("Gradescope", entries, strays)


def _load(metadata: Item) -> dict[str, Any]:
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


def _attempts(name: str, record: Any, items: dict[str, Item]) -> Iterator[Attempt]:
    """One for each member of a group."""
    item = items.get(name)
    parts = [(item, "" if item.is_folder else name)] if item else []
    submitters = record.get(":submitters") if isinstance(record, dict) else None
    submitted = iso_time(_text(record, ":created_at"))
    for person in submitters if isinstance(submitters, list) and submitters else [None]:
        keys = {"sid": _text(person, ":sid"), "email": _text(person, ":email")}
        keys |= {"name": _text(person, ":name"), "submission": name}
        yield Attempt(Origin("gradescope", _text(person, ":name"), submitted, keys=keys), parts)


def _text(record: Any, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    return clean(value) if isinstance(value, str) and value not in ("~", "null") else ""


def _by_student(attempts: list[Attempt]) -> dict[str, list[Attempt]]:
    """Students type their own ids, so one that several people gave names nobody."""
    by_sid = grouped(attempts, lambda attempt: attempt.origin.keys["sid"])
    sound = {
        sid
        for sid, own in by_sid.items()
        if sid and len({one.origin.keys["email"].lower() or one.origin.name for one in own}) == 1
    }

    def student(attempt: Attempt) -> str:
        keys = attempt.origin.keys
        return keys["sid"] if keys["sid"] in sound else keys["email"] or clean(keys["submission"])

    return grouped(attempts, student)
