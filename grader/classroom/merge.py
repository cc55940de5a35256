"""Takes in the marks that were made in copies of an output folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..errors import InputError
from ..report.wording import name_and_id
from ..results import Standing
from ..text import one_line
from .folder import Update
from .gradebook import database
from .gradebook.marks import ClassMarks
from .gradebook.records import Merge
from .history import edit_in_words
from .observer import Observer
from .opening import existing_folder, open_folder, read_folder
from .wording import some


def merge(copies: Sequence[Path], out: Path | None, observer: Observer) -> tuple[Merge, Update]:
    """Merges all of the copies or none. The copies are only read."""
    sources = list(map(_folder_of, copies))
    with open_folder(existing_folder(out), observer) as folder:
        before, rows = folder.current_marks(), dict[str, Sequence[object]]()
        if itself := next(filter(folder.path.samefile, sources), None):
            observer.notice(f"{itself} is the output folder itself. Name that one with -o.")
        for source in sources:
            with read_folder(source) as copy:
                if (held := copy.assignment()) != before.run.assignment:
                    raise InputError(
                        f"Nothing was merged: {source} holds the marks of {held}, "
                        f"not {before.run.assignment}."
                    )
                rows |= copy.portable_rows()
        made = folder.store.merge(rows, [one_line(str(path.resolve())) for path in sources])
        if not made.events:
            return made, Update(before.results())
        update = folder.write(after := folder.current_marks(), before)
    return made, update.warning(*_rubric_changes(before, after), *_newly_held(before, after))


def _folder_of(copy: Path) -> Path:
    folder = copy.parent if copy.name == database.FILE else copy
    if not database.exists(folder):
        advice = " Unzip it first." if copy.suffix.lower() == ".zip" else ""
        raise InputError(
            f"Nothing was merged: {copy} is no copy of an output folder, as it has no "
            f"{database.FILE}.{advice}"
        )
    return folder


def _rubric_changes(before: ClassMarks, after: ClassMarks) -> Iterator[str]:
    """Reports each edit that the merge brought, since it also affects other markers' students."""
    for key in sorted(after.rubric.differences(before.rubric) & after.rubric.edits.keys()):
        edit = after.rubric.edits[key][-1]
        yield f"The rubric has changed: {edit_in_words(edit)}, by {edit.author or 'someone'}."


def _newly_held(before: ClassMarks, after: ClassMarks) -> list[str]:
    doubts = {one.id: one.doubts for one in before.results().students}
    held = [
        name_and_id(one)
        for one in after.results().students
        if one.status == Standing.REVIEW and not set(one.doubts) <= set(doubts.get(one.id, ()))
    ]
    return [f"Held until you settle them in `grade review`: {some(held)}."] if held else []
