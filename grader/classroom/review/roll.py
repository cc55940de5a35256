"""Lists everyone whom the marking pages show, and which of them are this marker's."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...errors import InputError
from ...text import listed
from ...versions import digest
from ..destination import export_of
from ..finding import Finder
from ..gradebook.marks import ClassMarks, absent_row, in_order
from ..gradebook.records import GradingRun, StoredResult
from ..gradebook.store import Store
from ..lms.exports.sections import names_section, sections_of
from ..lms.exports.sheet import Person
from ..lms.upload import Export


@dataclass(frozen=True)
class Share:
    """Says which students one marker takes. By default, that is all of them."""

    part: int = 1
    parts: int = 1
    section: str | None = None

    @classmethod
    def read(cls, part: str | None, section: str | None) -> "Share":
        """Parses `--part 2/3` and `--section`. Without a part, the share is the whole."""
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
    people: tuple[Person, ...]  # the export's rows that are or may be theirs
    exported: str  # the mark that the export has for them, if it has one


def key_of(student: str) -> str:
    return digest(student)[:12]


def roll_of(marks: ClassMarks, store: Store, share: Share) -> list[Member]:
    """Lists the class in the order of ids, with the students who are only in the export."""
    rows = in_order([*marks.rows, *Finder(marks).absent()])
    export, origins = export_of(marks), {row.result.id: row.result.origin for row in rows}
    people = export.people_of(origins) if export else {}
    order = _in_order_of_arrival(marks, store, rows)
    numbers = {id: number for number, id in enumerate(order, 1)}
    if share.section is not None:
        inside = _in_section(export, people, share.section)
        order = [id for id in order if id in inside]
    mine = set(order[share.part - 1 :: share.parts])

    def member(row: StoredResult) -> Member:
        id, own = row.result.id, people.get(row.result.id, ())
        exported = export.mark_of(own[0]) if export and own else ""
        return Member(key_of(id), numbers[id], row, id in mine, own, exported)

    return list(map(member, rows))


def _in_order_of_arrival(marks: ClassMarks, store: Store, rows: list[StoredResult]) -> list[str]:
    """Orders the ids by the run or the export that first had them.

    Late students thus come last, and nobody moves to another marker's share. Those who came
    together are shuffled, so that a number does not give away a name.
    """

    def shuffled(ids: Iterable[str]) -> dict[str, None]:
        ordered = sorted(ids, key=lambda id: digest(marks.run.assignment, id))
        return dict.fromkeys(marks.run.renamed.get(id, id) for id in ordered)

    order: dict[str, None] = {}
    exports: set[bytes | None] = {None}
    for event in marks.events:
        if isinstance(event.what, GradingRun):
            order |= shuffled(store.students(event.id))
            if (export := store.export(event.id)) not in exports:
                exports.add(export)
                came = [absent_row(a.student, a.origin) for a in store.attempts([event.id])]
                absent = Finder(ClassMarks(event.what, came, (), export)).absent()
                order |= shuffled(row.result.id for row in absent)
    return list(order | dict.fromkeys(row.result.id for row in rows))


def _in_section(
    export: Export | None, people: Mapping[str, Sequence[Person]], section: str
) -> set[str]:
    """Returns the ids of the students whom the export has in that section."""
    if not export:
        raise InputError("--section needs an export: run `grade --add --gradebook FILE` first.")
    sheet = export.sheet
    known = sorted({text for person in sheet.people for text in sections_of(sheet, person)})
    if not (fitting := {text for text in known if names_section(text, section)}):
        advice = f"choose {listed(known, 'or', most=20)}" if known else "it has none, so use --part"
        raise InputError(f"The export has no section {section!r}; {advice}.")
    return {id for id, own in people.items() if any(sections_of(sheet, p) & fitting for p in own)}
