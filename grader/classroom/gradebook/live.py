"""Follows a gradebook that is being written to, and reads only what is new."""

from .events import with_undos_applied
from .marks import ClassMarks, current_run
from .records import Event, Merge, Undo
from .store import Store


class LiveMarks:
    """Keeps the class's marks up to date with whatever any process has appended."""

    def __init__(self) -> None:
        self._entries: list[Event] = []
        self._marks: ClassMarks | None = None

    def marks(self, store: Store) -> ClassMarks | None:
        """Returns the current marks, reading only the events that are new since the last call."""
        before = self._marks
        new = store.entries(since=self._entries[-1].id) if before else []
        if not before or not new:  # `new` is empty if a backup has replaced the gradebook
            self._entries = store.entries()
            self._marks = ClassMarks.stored(store, with_undos_applied(self._entries))
        elif new := new[1:]:
            entries = [*self._entries, *new]
            is_plain = not any(isinstance(entry.what, Merge | Undo) for entry in new)
            events = [*before.events, *new] if is_plain else with_undos_applied(entries)
            if current_run(events) == current_run(before.events):
                self._marks = before.with_events(events)
            else:
                self._marks = ClassMarks.stored(store, events)
            self._entries = entries
        return self._marks
