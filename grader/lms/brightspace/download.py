"""Brightspace: `310552-77104 - Mara Quill - Sep 14, 2026 907 PM`, as a folder or a prefix."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from ...intake.items import Item
from ...origin import Origin
from ..downloads.attempts import HandIn, latest_entry
from ..downloads.layout import Download, clean, grouped, outnumber, sort_out
from ..downloads.times import worded_time

_NOT_A_DASH = r"(?:(?! - ).)"
_NAME = re.compile(
    r"(?P<prefix>(?P<pair>(?P<first>[0-9]+)-[0-9]+) - (?P<name>.+?) - "
    rf"(?P<date>{_NOT_A_DASH}*?\b20\d\d\b{_NOT_A_DASH}*))(?: - (?P<file>.+))?",
    re.DOTALL,
)


class BrightspaceKeys(NamedTuple):
    """What an `Origin` keeps, to find the way back."""

    name: str = ""
    prefix: str = ""


@dataclass(frozen=True)
class _Upload:
    item: Item
    prefix: str
    pair: str
    first: str
    name: str
    date: str
    file: str


def read(folder: Item, file_names: Collection[str]) -> Download | None:
    uploads, strays = sort_out(folder.children, _parse)
    if not outnumber(_by_pair(uploads), strays):
        return None
    entries = []
    for first, own in grouped(uploads, lambda upload: upload.first).items():
        # What the two numbers mean is not documented, so two names never share a row unseen.
        one_name = len({clean(upload.name) for upload in own}) == 1
        for student, theirs in ({first: own} if one_name else _by_pair(own)).items():
            attempts = grouped(theirs, lambda upload: upload.prefix).values()
            entries.append(latest_entry(student, list(map(_attempt, attempts)), file_names))
            if len({clean(upload.name) for upload in theirs}) > 1:
                entries[-1].doubts.append("The download has these numbers under several names.")
    strays = [item for item in strays if item.name != "index.html"]  # Brightspace's own
    return Download("Brightspace", entries, strays)


def _parse(item: Item) -> _Upload | None:
    found = _NAME.fullmatch(item.name)
    if not found or not (item.is_folder or found["file"]):
        return None
    return _Upload(item, **found.groupdict(""))


def _by_pair(uploads: list[_Upload]) -> dict[str, list[_Upload]]:
    return grouped(uploads, lambda upload: upload.pair)


def _attempt(uploads: list[_Upload]) -> HandIn:
    one = uploads[0]
    keys = BrightspaceKeys(one.name, one.prefix + (" - " if one.file else "/"))._asdict()
    origin = Origin("brightspace", one.name, worded_time(one.date), keys=keys)
    return HandIn(origin, [(upload.item, upload.file) for upload in uploads])
