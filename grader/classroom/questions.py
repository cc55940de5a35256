"""Accepts or refuses the wordings that the checks ask about, for `grade questions`."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from ..report.question_tables import Wording, wordings_in
from .folder import Update, marks_in
from .gradebook.marks import ClassMarks
from .gradebook.records import Batch
from .observer import Observer
from .opening import existing_folder, open_folder, read_folder

_SHORTEST_NAME = 4


def class_marks(out: Path | None) -> ClassMarks:
    with read_folder(path := existing_folder(out)) as store:
        return marks_in(store, path)


def answer(
    accept: Sequence[str],
    refuse: Sequence[str],
    out: Path | None,
    observer: Observer,
    marker: str | None = None,
) -> tuple[Batch, Update]:
    """Answers all of the named rows, or none. Giving the same answer again changes nothing."""
    with open_folder(existing_folder(out), observer, marker=marker) as folder:
        marks = folder.current_marks()
        rows = wordings_in(marks.results().students)
        verdicts: dict[str, bool] = {}
        for name, accepted in [*((n, True) for n in accept), *((n, False) for n in refuse)]:
            if verdicts.setdefault(_row_called(name, rows).id, accepted) != accepted:
                raise InputError(f"The row {name} cannot be both accepted and refused.")
        answers = [
            new
            for row in rows
            if row.id in verdicts
            for new in marks.answers.new(row.check, row.question, verdicts[row.id])
        ]
        if not answers:
            return Batch(), Update(marks.results())
        folder.store.add(batch := Batch(answers=tuple(answers)))
        return batch, folder.write(folder.current_marks(), marks)


def _row_called(name: str, rows: Sequence[Wording]) -> Wording:
    found = [row for row in rows if row.id.startswith(name.strip().lower())]
    if len(found) != 1 or len(name.strip()) < _SHORTEST_NAME:
        raise InputError(f"There is no row {name!r}; `grade questions` lists their names.")
    return found[0]
