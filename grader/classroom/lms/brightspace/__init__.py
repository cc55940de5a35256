"""Matches Brightspace's downloads to its exports."""

from collections.abc import Collection

from ....intake.items import Item
from ....origin import Origin
from ..downloads.layout import Download
from ..exports.roster import Roster
from ..system import Match, System
from . import download, export
from .download import BrightspaceKeys


class Brightspace(System):
    """Matches by name. Some sites put a username or a student number before that."""

    name = "brightspace"
    shows_pages = True
    export_readers = (export.read,)
    advice = "export the grades with first and last names"

    def read_download(self, folder: Item, file_names: Collection[str]) -> Download | None:
        return download.read(folder, file_names)

    def spellings(self, student: str, origin: Origin) -> set[str]:
        """Returns both forms of the id, which has one number or two, depending on the class."""
        return {student, BrightspaceKeys(**origin.keys).prefix.partition(" ")[0]} - {""}

    def match(self, roster: Roster, student: str, origin: Origin) -> Match:
        """Finds the export's rows by the student's school id or name in the folder's name."""
        name, _, school_id = BrightspaceKeys(**origin.keys)
        if by_id := roster.find(school_id, "sid", "username"):
            by_name = roster.find(name, "name")
            return Match(frozenset(by_id & by_name or by_id | by_name))
        first, _, rest = name.partition(" ")
        # Without names in the export, the Mara of Mara Quill is not to be taken for a username.
        is_no_given_name = not first.isalpha() or (first.islower() and not rest.islower())
        by_id = {
            row
            for row in roster.find(first, "username", "sid")
            if row in roster.find(rest, "name")
            or (is_no_given_name and not roster.people[row].name)
        }
        return Match(frozenset(roster.find(name, "name") | by_id))

    def matched_name(self, roster: Roster, origin: Origin) -> str:
        name, _, school_id = BrightspaceKeys(**origin.keys)
        return "" if roster.find(school_id, "sid", "username") else name

    def feedback_prefix(self, origin: Origin) -> str | None:
        return BrightspaceKeys(**origin.keys).prefix.replace("\\", " ")
