"""Matches Blackboard's downloads to its exports."""

import codecs
from collections.abc import Collection

from ....intake.items import Item
from ....origin import Origin
from ..downloads.layout import Download
from ..exports.roster import Roster
from ..exports.table import Table
from ..exports.writing import Saving
from ..system import Match, System
from . import download, export
from .download import BlackboardKeys


class Blackboard(System):
    """Matches by username, and writes the upload in the same form as the export."""

    name = "blackboard"
    export_readers = (export.read,)

    def read_download(self, folder: Item, file_names: Collection[str]) -> Download | None:
        return download.read(folder, file_names)

    def match(self, roster: Roster, student: str, origin: Origin) -> Match:
        pieces = BlackboardKeys(**origin.keys).title_and_username.split("_")
        usernames = ["_".join(pieces[start:]) for start in range(1, len(pieces))] or [student]
        return Match(frozenset(row for one in usernames for row in roster.find(one, "username")))

    def saving(self, table: Table, data: bytes) -> Saving:
        """Returns how to save the upload: quoted, and with the export's delimiter and width."""
        if table.delimiter == "\t":
            return Saving("upload.xls", "\t", "utf-16", quote_all=True)
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        encoding = "utf-16" if wide else super().saving(table, data).encoding
        return Saving("upload.csv", ",", encoding, quote_all=True)
