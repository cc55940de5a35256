"""Reads Canvas's `quillmara_LATE_40217_9981234_hw1.py`: name, flag, user, attachment and file."""

import functools
import re
import statistics
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from ....intake.entry import PYTHON_ENDING, Entry
from ....intake.items import Item
from ....notes import NoteKind
from ....origin import Origin
from ..downloads.layout import Download, entry_of, grouped, outnumber, sort_out
from .attempts import Upload, replaced
from .suffixes import drop_suffixes, without_suffix

_REST = r"(?:(?P<attachment>[1-9][0-9]*)_(?P<file>.+)|(?P<typed>text|link)\.html)"
_AFTER_NAME = re.compile(rf"_(?P<late>LATE_|late_)?(?P<user>[1-9][0-9]*)_{_REST}", re.DOTALL)
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<user>[0-9A-Za-z]{{5}})_{_REST}", re.DOTALL)
_NOT_IN_NAME = re.compile(r"[\sA-Z.,()]")
_DATE = re.compile(r"20\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")


class CanvasKeys(NamedTuple):
    """Names the `keys` of an `Origin`, by which a student is found again in Canvas."""

    user: str = ""
    anonymous: str = ""  # the code that replaces `user` in anonymous marking
    attachment: str = ""
    name: str = ""
    other_readings: str = ""  # "user_attachment" for each other way to split the name


@dataclass(frozen=True)
class _Reading:
    """Represents one way to split a file's name."""

    item: Item
    name: str | None  # none where marking is anonymous
    user: str
    attachment: str  # empty for typed text or a link
    file: str
    late: bool

    @property
    def upload(self) -> Upload:
        return Upload(int(self.attachment or 0), self.file, self.late)


def read(folder: Item, file_names: Collection[str]) -> Download | None:
    """Returns the students in the folder, or None if it is no download of Canvas's."""
    named, strays = sort_out(folder.children, _readings)
    anonymous, others = sort_out(folder.children, _anonymous_readings)
    if anonymous and len(anonymous) >= len(named):
        named, strays = anonymous, others
    files = _likeliest_first(named)
    students = grouped(files, lambda readings: readings[0].user)
    if not outnumber(students, strays) or not _is_canvas([readings[0] for readings in files]):
        return None
    return Download("Canvas", [_entry(own, file_names) for own in students.values()], strays)


def _reading_from_match(item: Item, name: str | None, found: re.Match[str]) -> _Reading:
    file = found["file"] or f"{found['typed']}.html"
    return _Reading(item, name, found["user"], found["attachment"] or "", file, bool(found["late"]))


def _anonymous_readings(item: Item) -> list[_Reading]:
    found = _ANONYMOUS.fullmatch(item.name)
    return [_reading_from_match(item, None, found)] if found else []


def _readings(item: Item) -> list[_Reading]:
    """Lists each way to split a name. A group `team_7` or a file `1_intro.py` allows several."""
    readings: list[_Reading] = []
    for underscore in re.finditer("_", item.name):
        name = item.name[: underscore.start()]
        found = _AFTER_NAME.fullmatch(item.name, underscore.start())
        if _NOT_IN_NAME.search(name) or (readings and not found):
            break
        if found:
            readings.append(_reading_from_match(item, name, found))
            if found["late"]:  # the flag shows where the name ends
                break
    return readings


def _likeliest_first(files: list[list[_Reading]]) -> list[list[_Reading]]:
    """Sorts each file's readings by how well their ids fit the lengths of the others' ids.

    An export's ids can still overrule the first reading.
    """
    sure = [readings[0] for readings in files if len(readings) == 1]
    known = {(one.name, one.user) for one in sure}
    lengths = [(len(one.user), len(one.attachment)) for one in sure if one.attachment]
    usual = [statistics.median(column) for column in zip(*lengths, strict=True)]

    def oddness(one: _Reading) -> tuple[bool, float, bool]:
        own = len(one.user), len(one.attachment)
        distance = sum(abs(a - b) for a, b in zip(own, usual, strict=False))
        return (one.name, one.user) not in known, distance, len(one.user) < 3

    return [sorted(readings, key=oddness) for readings in files]


def _is_canvas(files: list[_Reading]) -> bool:
    """Says whether the numbers in the names are Canvas's ids, and not dates or the like."""
    uploads = [one for one in files if one.attachment and not one.item.is_folder]
    users = grouped(files, lambda one: one.user)
    attachments = grouped(uploads, lambda one: one.attachment)
    # Members of a group can share an upload. A number that is short, or everyone's, is no id.
    shared = [id for id, own in attachments.items() if len(own) > 1]
    return not (
        all(one.item.is_folder for one in files)
        or any(len({one.name for one in own}) > 1 for own in users.values())
        or any(len({one.file for one in own}) > 1 for own in attachments.values())
        or any(len(attachments) == 1 or len(id) < 3 for id in shared)
        or any(ids and all(map(_DATE.fullmatch, ids)) for ids in (users, attachments))
    )


def _entry(files: list[list[_Reading]], file_names: Collection[str]) -> Entry:
    """Makes one student's entry from their latest uploads, with the others as earlier attempts."""

    def is_program(readings: list[_Reading]) -> tuple[bool, bool]:
        file = without_suffix(readings[0].file)
        return file.lower() in file_names, bool(PYTHON_ENDING.search(file))

    older = replaced([readings[0].upload for readings in files], file_names)
    earlier = [readings for readings in files if readings[0].upload in older]
    files = [readings for readings in files if readings[0].upload not in older]
    # Canvas shows feedback under an attachment's name, so the program's attachment is kept.
    main, *others = max(files, key=is_program)
    user, anonymous = ("", main.user) if main.name is None else (main.user, "")
    other_readings = " ".join(f"{one.user}_{one.attachment}" for one in others)
    keys = CanvasKeys(user, anonymous, main.attachment, main.name or "", other_readings)._asdict()
    own = [readings[0] for readings in files]
    origin = Origin("canvas", main.name, late=any(one.late for one in own), keys=keys)
    entry = entry_of(main.user, origin, [(one.item, one.file) for one in own])
    entry.sources.append(functools.partial(drop_suffixes, file_names=file_names))
    if older:
        before = _entry(earlier, file_names)
        entry.earlier = [*before.earlier, before]
        entry.notes.append(NoteKind.LATEST_ATTEMPT.of("several"))
    left_behind = {without_suffix(one.file).lower() for one in older}.intersection(file_names)
    left_behind -= {without_suffix(one.file).lower() for one in own}
    if left_behind or len({one.late for one in own}) > 1:
        entry.doubts.append(NoteKind.PROGRAM_LEFT_BEHIND.of())
    if not any(one.attachment for one in own):
        entry.notes.append(NoteKind.TEXT_IN_CANVAS.of())
    return entry
