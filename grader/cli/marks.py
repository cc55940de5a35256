"""Prints what `grade adjust`, `grade history` and `grade undo` come to."""

from collections.abc import Sequence

from ..classroom.folder import Update
from ..classroom.history import described
from ..gradebook.changes import changes
from ..gradebook.records import Event
from ..text import printable


def print_history(events: Sequence[Event]) -> None:
    for number, event in enumerate(events, 1):
        line = f"{number:3}  {event.at.astimezone():%Y-%m-%d %H:%M}  {described(event.what)}"
        print(line + f", by {event.author}" * bool(event.author) + " (undone)" * event.undone)
    if not events:
        print("No run has finished here yet.")


def print_update(action: str, update: Update) -> None:
    moved = changes(update.before, update.results) if update.before else []
    rewrote = [f"Rewrote the outputs in {update.folder}"] if update.folder else []
    print(printable("\n".join([action, *moved, *rewrote, *update.notices, *update.warnings])))
