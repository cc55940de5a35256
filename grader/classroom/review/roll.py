"""Lists everyone whom the marking pages show, and which of them are this marker's."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ...errors import InputError
from ...text import listed
from ...versions import digest
from ..destination import export_of
from ..finding import Finder
from ..gradebook.marks import ClassMarks, in_order
from ..gradebook.records import GradingRun, StoredResult
from ..gradebook.store import Store
from ..lms.exports.sections import names_section, sections_of


@dataclass(frozen=True)
class Share:
    """Says which students one marker takes. By default, that is all of them."""

    part: int = 1
    parts: int = 1
    section: str | None = None

    @classmethod
    def read(cls, part: str | None, section: str | None) -> "Share":
        found = re.fullmatch(r"(\d{1,4}) ?/ ?(\d{1,4})", "1/1" if part is None else part.strip())
        if not found or not 1 <= int(found[1]) <= int(found[2]):
            raise InputError(
                f"--part takes a share such as 2/3, the second of three; not {part!r}."
            )
        return cls(int(found[1]), int(found[2]), section)

    def __str__(self) -> str:
        part = [f"part {self.part} of {self.parts}"] if self.parts > 1 else []
        section = [] if self.section is None else [f"section {self.section}"]
        return ", ".join(part + section)


class Member(NamedTuple):
    """Represents one student in the list of the class."""

    key: str  # replaces their id in an address
    number: int  # replaces their name while names are hidden
    row: StoredResult
    is_mine: bool


def key_of(student: str) -> str:
    return digest(student)[:12]


def roll_of(marks: ClassMarks, store: Store, share: Share) -> list[Member]:
    """Lists the class in the order of ids, with the students who are only in the export."""
    rows = in_order([*marks.rows, *Finder(marks).absent()])
    order = _in_order_of_arrival(marks, store, rows)
    numbers = {id: number for number, id in enumerate(order, 1)}
    if share.section is not None:
        inside = _in_section(marks, rows, share.section)
        order = [id for id in order if id in inside]
    mine = set(order[share.part - 1 :: share.parts])
    return [Member(key_of(id := row.result.id), numbers[id], row, id in mine) for row in rows]


def _in_order_of_arrival(marks: ClassMarks, store: Store, rows: list[StoredResult]) -> list[str]:
    """Orders the ids by the run that first had them, so that late work moves nobody's part.

    Those who came together are shuffled, so that a number does not give away a name.
    """

    def shuffled(ids: Iterable[str]) -> dict[str, None]:
        return dict.fromkeys(sorted(ids, key=lambda id: digest(marks.run.assignment, id)))

    order: dict[str, None] = {}
    for event in marks.events:
        if isinstance(event.what, GradingRun):
            order |= shuffled(store.students(event.id))
    return list(order | shuffled(row.result.id for row in rows))


def _in_section(marks: ClassMarks, rows: list[StoredResult], section: str) -> set[str]:
    if not (export := export_of(marks)):
        raise InputError("--section needs an export: run `grade --add --gradebook FILE` first.")
    sections = [sections_of(export.sheet, person) for person in export.sheet.people]
    known = sorted({text for own in sections for text in own})
    fitting = {text for text in known if names_section(text, section)}
    inside = {at for at, own in enumerate(sections) if own & fitting}
    if not inside:
        advice = f"choose {listed(known, 'or', most=20)}" if known else "it has none, so use --part"
        raise InputError(f"The export has no section {section!r}; {advice}.")
    matches = export.matches({row.result.id: row.result.origin for row in rows})
    return {id for id, match in matches.items() if not inside.isdisjoint(match.rows)}
