"""Defines what the grader needs to know of a system that classes come from."""

import codecs
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC

from ...intake.items import Item
from ...origin import Origin
from ...text import one_line
from .downloads.layout import Download
from .exports.roster import Roster
from .exports.sheet import Person, Sheet
from .exports.table import Table
from .exports.writing import Saving

SCHOOL_IDS = ("sid", "username", "email", "mailbox")


@dataclass(frozen=True)
class Match:
    """Holds the rows of an export that a submission could belong to."""

    rows: frozenset[int]  # positions among the sheet's people
    is_group: bool = False  # every one of the rows gets the mark
    is_contested: bool = False  # another submission fits too, or id and name disagree

    @property
    def is_sure(self) -> bool:
        return not self.is_contested and (len(self.rows) == 1 or self.is_group)


class System:
    """Handles a plain folder or zip. Each LMS overrides what it does differently."""

    name = ""  # as it is stored in an `Origin`
    export_readers: tuple[Callable[[Table], Sheet | None], ...] = ()
    advice = "check that the export is this class's"  # said when nobody matched
    excused = ""  # the mark that excuses a student, if an import can do that
    flags_late_work = False
    takes_extra_credit = True  # an import may hold a mark above the maximum
    shows_pages = False  # a feedback file keeps its name, so that an HTML page opens
    about_penalties = ""  # a warning for when our late rule applies to its students
    times_from_export = False  # if so, a time can be older or newer than the downloaded work

    def read_download(self, folder: Item, file_names: Collection[str]) -> Download | None:
        """Reads the folder if it has this system's layout, and otherwise returns None."""
        return None

    def attempt_order(self, origin: Origin) -> float | None:
        """Returns a number that is higher for a later attempt, or None if that is unknown."""
        if origin.submitted is None or self.times_from_export:
            return None
        return origin.submitted.replace(tzinfo=origin.submitted.tzinfo or UTC).timestamp()

    def spellings(self, student: str, origin: Origin) -> set[str]:
        """Returns the ids by which to recognise the student in another download."""
        return {student, student.casefold()}

    def match(self, roster: Roster, student: str, origin: Origin) -> Match:
        return Match(frozenset(roster.find(student, *SCHOOL_IDS, "name")))

    def weak_match(self, roster: Roster, student: str, origin: Origin) -> set[int]:
        """Finds rows that may fit only by chance. They count if most of the class has one."""
        return set() if self.export_readers else roster.exactly(student, "user", "participant")

    def matched_name(self, roster: Roster, origin: Origin) -> str:
        """Returns the name in the download if the match rests on that alone, else an empty text."""
        return ""

    def completed(self, origin: Origin, people: Sequence[Person], is_group: bool) -> Origin:
        """Adds to the origin what the matched rows of the export say about the student."""
        name = origin.name if is_group else one_line(people[0].name) or origin.name
        return replace(origin, name=name)

    def other_name(self, origin: Origin, person: Person) -> str:
        """Returns the name under which work was handed in, if that may be a group's."""
        return ""

    def shared_submission(self, origin: Origin, people: Sequence[Person]) -> str:
        """Returns what only the members of one group submission have in common, if anything."""
        return ""

    def why_unmatched(self, origins: Sequence[Origin]) -> str:
        return self.advice

    def about_import(self, sheet: Sheet) -> str:
        """Says what the instructor must mind when importing the upload."""
        return ""

    def about_partial_marks(self, marks: int) -> str:
        """Warns about `marks` that give partial credit, if the column has none of those yet."""
        return ""

    def saving(self, table: Table, data: bytes) -> Saving:
        """Says how to write the upload for an export that had these bytes."""
        marked = data.startswith(codecs.BOM_UTF8)
        return Saving("upload.csv", ",", "utf-8-sig" if marked else "utf-8")

    def feedback_prefix(self, origin: Origin) -> str | None:
        """Returns what must precede a file's name in a zip of feedback, if the system takes one."""
        return None
