"""Prints the outcome of `grade adjust`, `grade merge`, `grade history` and `grade undo`."""

from collections.abc import Sequence

from ..classroom.folder import Update
from ..classroom.gradebook.changes import changes
from ..classroom.gradebook.records import Event, Merge
from ..classroom.history import described
from ..classroom.markers import marker_means
from ..report.by_hand import still_to_mark
from ..report.wording import out_of
from ..text import counted, printable


def print_history(events: Sequence[Event]) -> None:
    for number, event in enumerate(events, 1):
        line = f"{number:3}  {event.at.astimezone():%Y-%m-%d %H:%M}  {described(event.what)}"
        if event.author:
            line += f", by {event.author}"
        print(f"{line} (undone)" if event.undone else line)
    if not events:
        print("No run has finished here yet.")


def print_merge(made: Merge, update: Update) -> None:
    print_update(described(made) if made.events else "Nothing new was marked there.", update)
    for one in marker_means(update.results):
        mean, students = out_of(one.mean, one.max_score), counted(one.students, "student")
        print(printable(f"{one.item} by {one.marker or 'someone'}: mean {mean}, for {students}."))
    if to_mark := still_to_mark(update.results.students):
        print(to_mark)


def print_update(action: str, update: Update) -> None:
    moved = changes(update.before, update.results) if update.before else []
    rewrote = [f"Rewrote the outputs in {update.folder}"] if update.folder else []
    print(printable("\n".join([action, *moved, *rewrote, *update.notices, *update.warnings])))
