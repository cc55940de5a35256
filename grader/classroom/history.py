"""Lists what was done in an output folder, and takes it back."""

from pathlib import Path

from ..errors import InputError
from ..gradebook import database
from ..gradebook.records import Adjustment, Event, GradingRun
from ..gradebook.store import Store
from ..results import plain_number
from ..text import counted, one_line
from .folder import Update, existing_folder, open_folder
from .observer import Observer


def history(out: Path | None) -> list[Event]:
    with database.opened(existing_folder(out)) as connection:
        return Store(connection).events()


def undo(out: Path | None, observer: Observer) -> tuple[Event, Update]:
    with open_folder(existing_folder(out), observer) as folder:
        before = folder.current_marks()
        *earlier, last = [event for event in folder.store.events() if not event.undone]
        if not earlier:
            raise InputError("There is nothing to undo: only the first run is left.")
        folder.store.undo(last)
        return last, folder.write(folder.current_marks(), before)


def described(what: GradingRun | Adjustment) -> str:
    if isinstance(what, GradingRun):
        students = f"{counted(what.students, 'student')}, {what.reused:,} reused"
        return one_line(f"run {what.submissions}: {students}, seed {what.seed}")
    parts = [f"cleared {what.check or 'everything'}"] if what.clear else []
    if what.score is not None:
        parts.append(f"{what.check or 'total'} set to {plain_number(what.score)}")
    if what.comment is not None:
        parts.append(f'comment "{what.comment}"' if what.comment else "comment removed")
    if what.due:
        parts.append(f"due {what.due.isoformat(' ')}")
    if what.accepted_notes is not None:
        parts.append("accepted")
    return one_line(f"adjust {what.student}: {', '.join(parts)}")
