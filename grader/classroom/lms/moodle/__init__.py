"""Matches Moodle's downloads to its two kinds of export."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ....intake.items import Item
from ....intake.times import with_time
from ....origin import NO_SUBMISSION, Origin
from ..downloads.layout import Download
from ..exports.roster import Roster, letters, name_words
from ..exports.sheet import Person, Sheet
from ..system import Match, System
from . import download, gradebook_export, worksheet
from .download import MoodleKeys


class Moodle(System):
    """Matches a grading worksheet by the participant's number, and a gradebook export by name."""

    name = "moodle"
    takes_extra_credit = False
    shows_pages = True
    export_readers = (gradebook_export.read, worksheet.read)
    advice = "use the grading worksheet of this very assignment"
    times_from_export = True

    def read_download(self, folder: Item, file_names: Collection[str]) -> Download | None:
        return download.read(folder, file_names)

    def match(self, roster: Roster, student: str, origin: Origin) -> Match:
        """Finds the student's rows. A number may be a group's, so the name must agree as well."""
        number, name, _ = MoodleKeys(**origin.keys)
        if not roster.sheet.is_worksheet:
            return Match(frozenset(roster.find(name, "name")))
        rows, members = roster.exactly(number, "participant"), roster.exactly(name, "group")
        if number and members and not rows & roster.exactly(name, "name"):
            return Match(frozenset(members), is_group=True)
        agree = all(_is_called(roster.people[row], name) for row in rows)
        return Match(frozenset(rows), is_contested=not agree)

    def matched_name(self, roster: Roster, origin: Origin) -> str:
        return "" if roster.sheet.is_worksheet else MoodleKeys(**origin.keys).name

    def completed(self, origin: Origin, people: Sequence[Person], is_group: bool) -> Origin:
        """Adds what the worksheet knows: an extension, and a group's earliest hand-in time."""
        origin = super().completed(origin, people, is_group)
        origin = replace(origin, has_own_deadline=any(one.has_own_deadline for one in people))
        if all(person.submitted is None for person in people):
            return origin
        timed = [
            with_time(origin, person.submitted, person.spelling)
            for person in people  # a group's times may differ
            if person.submitted and person.submitted != NO_SUBMISSION
        ]
        untimed = replace(origin, submitted=None, time_text=NO_SUBMISSION)
        # A time that cannot be read may be the earliest.
        return min(timed, key=lambda one: str(one.submitted or ""), default=untimed)

    def shared_submission(self, origin: Origin, people: Sequence[Person]) -> str:
        """Returns the group, where an older Moodle gives each member a copy under its name."""
        name = MoodleKeys(**origin.keys).name
        groups = (group.replace("_", " ") for person in people for group in person.groups)
        return next((group for group in groups if group and name.startswith(f"{group}-")), "")

    def about_import(self, sheet: Sheet) -> str:
        """Returns advice on importing a worksheet, or "" for another export."""
        if not sheet.is_worksheet:
            return ""
        return (
            'When you import it, tick "Allow updating records that have been modified more '
            'recently in Moodle than in the spreadsheet". Otherwise Moodle silently skips everyone '
            "who has had a mark or feedback.zip since you downloaded the worksheet. If you have "
            "changed marks in Moodle yourself, first give a fresh worksheet with --gradebook."
        )

    def feedback_prefix(self, origin: Origin) -> str | None:
        number, name, joint = MoodleKeys(**origin.keys)
        name = re.sub(r"[_\\]", " ", name)
        return f"{name}_{number}_assignsubmission_file{joint}" if number else None


def _is_called(person: Person, name: str) -> bool:
    """Says whether a row has the name from the download.

    A group or a username may precede the name, and an anonymous student is called Participant.
    """
    if letters(name) == letters(person.ids["word"]):
        return True
    own = name_words(person.name)
    return bool(own) and (own <= name_words(name) or letters(name) == letters(person.name))
