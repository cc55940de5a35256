"""Reads Blackboard's `Homework 1_mquill3_attempt_2026-09-14-21-07-33_hw1.py`, and its receipts."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from ....intake.decoding import decode
from ....intake.entry import Entry
from ....intake.items import Item
from ....notes import NoteKind
from ....origin import Origin
from ..downloads.attempts import HandIn, latest_entry
from ..downloads.layout import Download, clean, grouped, outnumber, shared_start, sort_out

_NAME = re.compile(
    r"(?P<owner>.+?_.+?)_(?P<word>[^_]+)_(?P<stamp>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))",
    re.DOTALL,
)
_PERSON = re.compile(r"[^:\n]+:(?P<name>.*)\((?P<username>[^()\n]+)\)\s*$", re.MULTILINE)
_FILE = re.compile(r"^\s*Original filename: (.+)\n\s*Filename: (.+)$", re.MULTILINE)


class BlackboardKeys(NamedTuple):
    """Names the `keys` of an `Origin`, by which a student is found again in Blackboard."""

    username: str = ""
    title_and_username: str = ""


@dataclass(frozen=True)
class _Upload:
    item: Item
    owner: str  # the assignment's title and the username, either of which may hold underscores
    word: str  # "attempt", or its translation
    time: datetime
    file: str | None  # none for the receipt


@dataclass(frozen=True)
class _Receipt:
    name: str | None
    username: str | None
    originals: dict[str, str]  # the students' own file names, by the name in the download


def read(folder: Item, file_names: Collection[str]) -> Download | None:
    """Returns the students in the folder, or None if it is no download of Blackboard's."""
    uploads, strays = sort_out(folder.children, _parse_upload_name)
    owners = grouped(uploads, lambda upload: upload.owner)
    if not outnumber(owners, strays):
        return None
    receipts = {owner: _latest_receipt(own) for owner, own in owners.items()}
    titles = {o[: -len(r.username)] for o, r in receipts.items() if r.username}
    if not titles and any(upload.word != "attempt" for upload in uploads):
        return None
    titles = titles or {shared_start(owners, "_")}

    def username(owner: str) -> str:
        title = max((title for title in titles if owner.startswith(title)), key=len, default="")
        return clean(receipts[owner].username or owner.removeprefix(title))

    entries = [
        _student_entry(student, [u for o in own for u in owners[o]], receipts[own[0]], file_names)
        for student, own in grouped(owners, username).items()
    ]
    return Download("Blackboard", entries, strays)


def _parse_upload_name(item: Item) -> _Upload | None:
    found = _NAME.fullmatch(item.name)
    if not found:
        return None
    try:
        time = datetime.strptime(found["stamp"], "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
    return _Upload(item, found["owner"], found["word"], time, found["file"])


def _latest_receipt(uploads: list[_Upload]) -> _Receipt:
    """Reads the student's name, username and file names from their latest receipt."""
    receipts = [upload for upload in uploads if upload.file is None]
    if not receipts:
        return _Receipt(None, None, {})
    latest = max(receipts, key=lambda upload: upload.time)
    text = decode(latest.item.read()) or ""
    # A student's comment can imitate any label, but stands after the name and before the files.
    files = _FILE.findall(text.rpartition("\nFiles:")[2])
    originals = {stored.strip(): re.split(r"[\\/]", own.strip())[-1] for own, stored in files}
    person = _PERSON.match(text.lstrip())
    if not person or not latest.owner.endswith(f"_{person['username']}"):
        return _Receipt(None, None, originals)
    return _Receipt(person["name"], person["username"], originals)


def _student_entry(
    student: str, uploads: list[_Upload], receipt: _Receipt, file_names: Collection[str]
) -> Entry:
    # Without a receipt, only a gradebook's usernames show for sure where the title ends.
    keys = BlackboardKeys(student) if receipt.username else BlackboardKeys("", uploads[0].owner)
    attempts = [
        HandIn(
            Origin("blackboard", receipt.name, own[0].time, keys=keys._asdict()),
            [(u.item, receipt.originals.get(u.item.name) or u.file) for u in own if u.file],
        )
        for own in grouped(uploads, lambda upload: str(upload.time)).values()
    ]
    entry = latest_entry(student, attempts, file_names)
    if not entry.sources:
        entry.notes.append(NoteKind.TEXT_IN_BLACKBOARD.of())
    if len({upload.owner for upload in uploads}) > 1:
        entry.doubts.append(NoteKind.SEVERAL_ASSIGNMENTS.of())
    return entry
