"""Reads Brightspace's `310552-77104 - Mara Quill - Sep 14, 2026 907 PM`, a folder or a prefix."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from ....intake.items import Item
from ....intake.times import Spelling, read_time, spelling_of, with_time
from ....notes import NoteKind
from ....origin import Origin
from ..downloads.attempts import HandIn, latest_entry
from ..downloads.layout import Download, clean, grouped, outnumber, sort_out

# Some sites put an id before the name, and no space before the dash that follows it.
_NAME = re.compile(
    r"(?P<prefix>(?P<pair>(?P<first>[0-9]+)-[0-9]+) - (?P<name>.+?) ?- "
    r"(?P<date>(?:(?!- ).)*?\b20\d\d\b(?:(?! - ).)*))(?: - (?P<file>.+))?",
    re.DOTALL,
)
_CLOCK = re.compile(r"(?<= )(\d\d?)_?(\d\d)(?=\D*$)")  # a file's name has no colon


class BrightspaceKeys(NamedTuple):
    """Names the `keys` of an `Origin`, by which a student is found again in Brightspace."""

    name: str = ""
    prefix: str = ""
    school_id: str = ""


@dataclass(frozen=True)
class _Upload:
    item: Item
    prefix: str
    pair: str
    first: str
    name: str
    date: str
    file: str

    @property
    def time(self) -> str:
        return _CLOCK.sub(r"\1:\2", self.date)


def read(folder: Item, file_names: Collection[str]) -> Download | None:
    """Returns the students in the folder, or None if it is no download of Brightspace's."""
    uploads, strays = sort_out(folder.children, _parse_upload_name)
    if not outnumber(_group_by_id_pair(uploads), strays):
        return None
    spelling = spelling_of(upload.time for upload in uploads)
    entries = []
    for first, own in grouped(uploads, lambda upload: upload.first).items():
        # The two numbers are not documented, so different names are kept apart, or else held.
        one_name = len({clean(upload.name) for upload in own}) == 1
        for student, theirs in ({first: own} if one_name else _group_by_id_pair(own)).items():
            by_prefix = grouped(theirs, lambda upload: upload.prefix)
            attempts = [_hand_in_from_uploads(files, spelling) for files in by_prefix.values()]
            entries.append(latest_entry(student, attempts, file_names))
            if len({clean(upload.name) for upload in theirs}) > 1:
                entries[-1].doubts.append(NoteKind.SEVERAL_NAMES.of("these numbers"))
    strays = [item for item in strays if item.name != "index.html"]  # Brightspace adds that file
    return Download("Brightspace", entries, strays)


def _parse_upload_name(item: Item) -> _Upload | None:
    found = _NAME.fullmatch(item.name)
    if not found or not (item.is_folder or found["file"]):
        return None
    return _Upload(item, **found.groupdict(""))


def _group_by_id_pair(uploads: list[_Upload]) -> dict[str, list[_Upload]]:
    return grouped(uploads, lambda upload: upload.pair)


def _hand_in_from_uploads(uploads: list[_Upload], spelling: Spelling) -> HandIn:
    one = uploads[0]
    school_id, dash, name = one.name.partition(" - ")
    if not dash or " " in school_id:
        school_id, name = "", one.name
    keys = BrightspaceKeys(name, one.prefix + (" - " if one.file else "/"), school_id)._asdict()
    origin = with_time(Origin("brightspace", name, keys=keys), one.time, spelling)
    # Polish and Croatian take "lis" for different months, but put the days in the same order.
    any_one = spelling._replace(languages=frozenset(sorted(spelling.languages)[:1]))
    rough_time = origin.submitted or read_time(one.time, any_one)
    return HandIn(origin, [(upload.item, upload.file) for upload in uploads], rough_time)
