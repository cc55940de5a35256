"""Takes in the marks that were made in copies of an output folder."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..errors import InputError
from ..report.names import RESULTS
from ..report.wording import name_and_id
from ..results import Standing
from ..text import counted, one_line
from .folder import Update, marks_in
from .gradebook import database
from .gradebook.marks import ClassMarks
from .gradebook.records import Attempt, Merge
from .gradebook.store import Store
from .history import edit_in_words
from .observer import Observer
from .opening import existing_folder, open_folder, read_folder
from .typed_marks import about_set_aside, typed_rows
from .wording import some


def merge(copies: Sequence[Path], out: Path | None, observer: Observer) -> tuple[Merge, Update]:
    """Merges all of the copies or none. The copies are only read."""
    sources = list(map(_folder_or_gradebook, copies))
    with open_folder(existing_folder(out), observer) as folder:
        before, rows, warnings = folder.current_marks(), dict[str, Sequence[object]](), list[str]()
        for source in sources:
            file = source / database.FILE if source.is_dir() else source
            if file.samefile(folder.path / database.FILE):
                observer.notice(f"{source} is the output folder itself. Name that one with -o.")
                continue
            try:
                with read_folder(file.parent, file.name) as copy:
                    marks = marks_in(copy, source)
                    _refuse_other_class(source, copy, marks, folder.store, before)
                    rows |= copy.portable_rows()
                    if source.is_dir():
                        rows |= typed_rows(source, copy, marks, warnings.append)
                        warnings += about_set_aside(source, copy, marks)
            except InputError as cause:
                raise InputError(f"Nothing was merged: {cause}") from None
        made = folder.store.merge(rows, [one_line(str(path.resolve())) for path in sources])
        if not made.events:
            return made, Update(before.results(), warnings=warnings)
        update = folder.write(after := folder.current_marks(), before)
    warnings += [*_rubric_changes(before, after), *_newly_held(before, after)]
    return made, update.warning(*warnings)


def _folder_or_gradebook(copy: Path) -> Path:
    """Returns the output folder that is meant, or else a gradebook that was sent by itself."""
    if copy.name == database.FILE and os.path.isfile(copy.parent / RESULTS):
        copy = copy.parent
    if database.exists(copy) or database.is_sqlite(copy):
        return copy
    advice = " Unzip it first." if copy.suffix.lower() == ".zip" else ""
    raise InputError(
        f"Nothing was merged: {copy} is no copy of an output folder, nor of its "
        f"{database.FILE}.{advice}"
    )


def _refuse_other_class(
    source: Path, copy: Store, theirs: ClassMarks, store: Store, ours: ClassMarks
) -> None:
    """Raises unless both gradebooks have the same work for most students of the smaller one.

    The ids alone do not tell, as two classes can both have an s01.
    """
    if theirs.run.assignment != ours.run.assignment:
        raise InputError(
            f"{source} holds the marks of {theirs.run.assignment}, not {ours.run.assignment}."
        )

    def id_of(attempt: Attempt) -> str:
        return ours.run.renamed.get(attempt.student, attempt.student).casefold()

    def works(gradebook: Store, marks: ClassMarks) -> set[tuple[str, str]]:
        ids = {id_of(row.attempt) for row in marks.graded}
        return {(id_of(one), one.work) for one in gradebook.all_attempts() if id_of(one) in ids}

    shared = {id for id, _ in works(copy, theirs) & works(store, ours)}
    if len(shared) * 2 <= min(len(theirs.graded), len(ours.graded)):
        raise InputError(
            f"{source} holds another class. Of its {counted(len(theirs.graded), 'student')}, "
            f"this class has the work of {len(shared):,}."
        )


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
