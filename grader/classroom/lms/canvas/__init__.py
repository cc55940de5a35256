"""Matches Canvas's downloads to its exports."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ....intake.items import Item
from ....origin import Origin
from ....text import counted
from ..downloads.layout import Download
from ..exports.roster import Roster, letters
from ..exports.sheet import Person
from ..system import Match, System
from . import download, export
from .download import CanvasKeys


class Canvas(System):
    """Matches by the user's number."""

    name = "canvas"
    export_readers = (export.read,)
    excused = "EX"
    flags_late_work = True
    about_penalties = (
        "Canvas may apply a late policy of its own to these marks, so that late work is charged "
        "twice. Turn that off in the gradebook's settings, or remove our [late] table."
    )

    def read_download(self, folder: Item, file_names: Collection[str]) -> Download | None:
        return download.read(folder, file_names)

    def attempt_order(self, origin: Origin) -> float | None:
        attachment = CanvasKeys(**origin.keys).attachment
        return int(attachment) if attachment else None

    def spellings(self, student: str, origin: Origin) -> set[str]:
        return {student}  # anonymous codes may differ in case alone

    def match(self, roster: Roster, student: str, origin: Origin) -> Match:
        keys = CanvasKeys(**origin.keys)
        rows = {row for user in _attachments(keys) for row in roster.exactly(user, "user")}
        return Match(frozenset(rows & roster.exactly(keys.name, "name") or rows))

    def completed(self, origin: Origin, people: Sequence[Person], is_group: bool) -> Origin:
        keys, user = CanvasKeys(**origin.keys), people[0].ids["user"]
        keys = CanvasKeys(user, attachment=_attachments(keys)[user], name=keys.name)
        return replace(super().completed(origin, people, is_group), keys=keys._asdict())

    def other_name(self, origin: Origin, person: Person) -> str:
        name = CanvasKeys(**origin.keys).name
        return name if sorted(letters(name)) != sorted(letters(person.name)) else ""

    def shared_submission(self, origin: Origin, people: Sequence[Person]) -> str:
        return CanvasKeys(**origin.keys).attachment

    def why_unmatched(self, origins: Sequence[Origin]) -> str:
        anonymous = any(CanvasKeys(**origin.keys).anonymous for origin in origins)
        return "an anonymous download has no ids that an export has" if anonymous else self.advice

    def about_partial_marks(self, marks: int) -> str:
        return (
            "Check that Canvas shows this assignment as points, which its export does not tell. "
            f"As complete/incomplete, it may drop the {counted(marks, 'partial mark')}."
        )

    def feedback_prefix(self, origin: Origin) -> str | None:
        """Returns the start of a file name by which Canvas knows whose feedback it is."""
        keys = CanvasKeys(**origin.keys)
        if not keys.attachment:
            return None
        if keys.anonymous:
            return f"anon_{keys.anonymous}_{keys.attachment}_"
        # Canvas takes the first two numbers for the ids, so the name must not supply one.
        name = re.sub(r"[\W_]", "", keys.name)
        name = name if name.strip("0123456789") and name != "anon" else "student"
        return f"{name}_{keys.user}_{keys.attachment}_"


def _attachments(keys: CanvasKeys) -> dict[str, str]:
    """Returns the attachment's id for each user whom the file's name could mean."""
    others = (pair.split("_") for pair in keys.other_readings.split())
    return {keys.user: keys.attachment} | dict(others)
