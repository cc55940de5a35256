"""`grade history` and `grade undo`."""

from pathlib import Path

from ..classroom.folder import Folder, existing_folder, open_folder
from ..errors import InputError
from ..gradebook import database
from ..gradebook.changes import changes
from ..gradebook.marks import Marks
from ..gradebook.records import Adjustment, Run
from ..gradebook.store import Store
from ..results import Results, plain_number
from ..text import counted, one_line, printable


def history(out: Path | None) -> None:
    with database.opened(existing_folder(out)) as connection:
        events = Store(connection).events()
    for event in events:
        line = f"{event.id:3}  {event.at.astimezone():%Y-%m-%d %H:%M}  {described(event.what)}"
        print(line + " (undone)" * event.undone)
    if not events:
        print("No run has finished here yet.")


def undo(out: Path | None) -> None:
    with open_folder(existing_folder(out)) as folder:
        before = current_marks(folder)
        *earlier, last = [event for event in folder.store.events() if not event.undone]
        if not earlier:
            raise InputError("There is nothing to undo: only the first run is left.")
        folder.store.undo(last)
        print(f"Took back: {described(last.what)}")
        rewrite(folder, before)


def current_marks(folder: Folder) -> Marks:
    if marks := Marks.current(folder.store):
        return marks
    raise InputError(f"No run has finished in {folder.path}; the same `grade run` resumes it.")


def rewrite(folder: Folder, before: Marks) -> Results:
    results, lines = folder.write(current_marks(folder))
    said = [*changes(before.results(), results), f"Rewrote the outputs in {folder.path}", *lines]
    print(printable("\n".join(said)))
    return results


def described(what: Run | Adjustment) -> str:
    if isinstance(what, Run):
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
