"""Describes events for the pages, where students are links and may have no names."""

from collections.abc import Iterable
from typing import NamedTuple

from ..classroom.gradebook.records import Adjustment, Batch, Event
from ..classroom.history import answer_in_words, decided_in, described, edit_in_words
from ..classroom.review.roll import key_of
from ..classroom.review.view import Student, View


class Entry(NamedTuple):
    """Represents one line of a history."""

    event: Event
    students: list[Student]
    words: str


def entries(view: View, events: Iterable[Event], about: Student | None = None) -> list[Entry]:
    """Describes the events. With `about`, it keeps only what was decided about that student."""

    def key(made: Adjustment) -> str:
        return key_of(view.marks.run.renamed.get(made.student, made.student))

    found = []
    for event in events:
        own = [made for made in event.adjustments if not about or key(made) == about.key]
        keys = dict.fromkeys(map(key, own))
        parts = [*map(edit_in_words, event.edits), *dict.fromkeys(map(decided_in, own))]
        parts += map(answer_in_words, event.answers)
        is_plain = about or isinstance(event.what, Adjustment | Batch)
        words = "; ".join(parts) if is_plain else described(event.what)
        found.append(Entry(event, [view.by_key[k] for k in keys if k in view.by_key], words))
    return found
