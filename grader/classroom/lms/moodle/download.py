"""Reads Moodle's `Mara Quill_88412_assignsubmission_file`, a folder or a file's prefix."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from ....intake.entry import Entry
from ....intake.items import Item
from ....notes import NoteKind
from ....origin import Origin
from ..downloads.layout import Download, clean, entry_of, grouped, outnumber, sort_out

_NAME = re.compile(
    r"(?P<name>.*?)(?:_(?P<number>[0-9]+))?_assignsubmission_(?P<kind>[a-z0-9]+)"
    r"(?:(?P<underscore>_)(?P<file>.*))?",
    re.DOTALL,
)


class MoodleKeys(NamedTuple):
    """Names the `keys` of an `Origin`, by which a student is found again in Moodle."""

    number: str = ""
    name: str = ""
    joint: str = ""


@dataclass(frozen=True)
class _Upload:
    item: Item
    name: str
    number: str  # a participant's or a group's; students in no group have none
    kind: str
    file: str
    joint: str  # what stands between "assignsubmission_file" and a file's name


def read(folder: Item, file_names: Collection[str]) -> Download | None:
    """Reads the folder if enough of its names are in Moodle's form, or returns None."""
    uploads, strays = sort_out(folder.children, _parse_upload_name)
    students = grouped(uploads, lambda upload: upload.number or upload.name)
    if not outnumber(students, strays):
        return None
    return Download("Moodle", [_student_entry(*student) for student in students.items()], strays)


def _parse_upload_name(item: Item) -> _Upload | None:
    found = _NAME.fullmatch(item.name)
    if not found or not (found["name"] or found["number"]):
        return None
    if not item.is_folder and not found["file"]:
        return None
    name, number, kind, underscore, file = found.groups("")
    return _Upload(item, clean(name), number, kind, file, underscore if file else f"{underscore}/")


def _student_entry(student: str, uploads: list[_Upload]) -> Entry:
    first = uploads[0]
    keys = MoodleKeys(first.number, first.name, first.joint)._asdict()
    parts = [(u.item, u.file if u.kind == "file" else f"{u.kind}/{u.file}") for u in uploads]
    entry = entry_of(student, Origin("moodle", first.name, keys=keys), parts)
    if all(upload.kind != "file" for upload in uploads):
        entry.notes.append(NoteKind.TEXT_IN_MOODLE.of())
    if not first.number:
        entry.doubts.append(NoteKind.NO_GROUP.of())
    if len({upload.name for upload in uploads}) > 1:
        entry.doubts.append(NoteKind.SEVERAL_NAMES.of("this number"))
    return entry
