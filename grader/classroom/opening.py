"""Finds and opens an output folder, unless going on there would lose something."""

import contextlib
import getpass
import os
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError
from ..report import files
from ..report.names import OUTPUTS, RESULTS
from ..text import counted, one_line
from .folder import Folder
from .gradebook import database
from .gradebook.records import DamagedError
from .gradebook.store import Store
from .observer import Observer
from .results_file import FiledResults, filed_results

_MAX_NAME = 60


@contextlib.contextmanager
def open_folder(
    path: Path, observer: Observer, assignment: str | None = None, marker: str | None = None
) -> Iterator[Folder]:
    """Opens and locks an output folder. With an `assignment`, it must be that one's, or new."""
    author = marker_name(marker)
    files.prepare(path)
    with database.locked(path, observer.notice), _damage_explained(path):
        if assignment and not database.exists(path):
            _refuse_strangers_files(path, assignment)
            refuse_if_gradebook_lost(path)
        files.clear_partial(path)
        with database.opened(path) as connection:
            store = Store(connection, author)
            _refuse_other(path, store.assignment(), assignment)
            if not store.events():
                refuse_if_gradebook_lost(path)
            if assignment and not store.assignment():
                store.claim(assignment)
            yield Folder(path, store)


@contextlib.contextmanager
def read_folder(path: Path, name: str = database.FILE) -> Iterator[Store]:
    """Opens the gradebook for reading, without waiting for the lock."""
    with _damage_explained(path, name), database.opened_to_read(path / name) as connection:
        yield Store(connection)


@contextlib.contextmanager
def append_to_folder(path: Path, author: str) -> Iterator[Store]:
    """Opens the gradebook to add a decision, without the lock.

    The caller writes the outputs later.
    """
    with _damage_explained(path), database.opened_to_append(existing_folder(path)) as connection:
        yield Store(connection, author)


def existing_folder(out: Path | None) -> Path:
    """Returns the chosen output folder, or the only one here. It must have a gradebook."""
    found = [out] if out else folders_here()
    if len(found) != 1:
        choices = "".join(f"\n  -o {path}" for path in found)
        raise InputError(f"Say which results you mean, with -o DIR{':' if found else '.'}{choices}")
    if not database.exists(folder := found[0]):
        refuse_if_gradebook_lost(folder)
        raise InputError(f"{folder} has no {database.FILE}; `grade run` writes one.")
    return folder


def folders_here() -> list[Path]:
    if os.path.lexists(database.FILE):
        return [Path()]
    signs = (path for name in (database.FILE, RESULTS) for path in Path().glob(f"grades/*/{name}"))
    return sorted({path.parent for path in signs})


def refuse_if_gradebook_lost(path: Path, adding: bool = False) -> None:
    """Raises if a folder without a history has a results.json with adjustments.

    With `adding`, any student in it is enough, since the class itself would be lost.
    """
    filed = _results_on_disk(path)
    students = [one for one in filed.students if adding or one.is_adjusted] if filed else []
    if students:
        held = counted(len(students), "student")
        raise InputError(
            f"{path / database.FILE} is gone or empty, but {RESULTS} beside it holds "
            f"{'a class of' if adding else 'adjustments for'} {held}, which would be lost. "
            + _how_to_recover(path)
        )


@contextlib.contextmanager
def _damage_explained(path: Path, name: str = database.FILE) -> Iterator[None]:
    try:
        yield
    except DamagedError as damage:
        cause = f"Cannot use {path / name}, as it is damaged: {damage}."
        raise InputError(f"{one_line(cause)} {_how_to_recover(path)}") from None


def _how_to_recover(path: Path) -> str:
    steps = "Restore it from a backup. Or grade all downloads into a new folder, with -o NEW"
    if (filed := _results_on_disk(path)) and any(student.is_adjusted for student in filed.students):
        return f"{steps}, and recover the adjustments: grade adjust --from {path / RESULTS} -o NEW"
    return f"{steps}."


def _results_on_disk(path: Path) -> FiledResults | None:
    try:
        return filed_results((path / RESULTS).read_bytes())
    except OSError:
        return None


def _refuse_other(path: Path, held: str | None, wanted: str | None) -> None:
    if held and wanted and held != wanted:
        raise InputError(f"{path} holds the marks of {held}; choose another folder for {wanted}.")


def _refuse_strangers_files(path: Path, assignment: str) -> None:
    """Raises if outputs would overwrite files that no results.json shows to be ours."""
    if filed := _results_on_disk(path):
        _refuse_other(path, filed.assignment, assignment)
        return
    for found in [*(path / name for name in OUTPUTS), *(path / "feedback").iterdir()]:
        if os.path.lexists(found) and not found.name.startswith((".", database.FILE)):
            raise InputError(
                f"{found} is not from `grade`, and could be overwritten; "
                "choose another folder with -o."
            )


def marker_name(given: str | None) -> str:
    """Returns the name given with --as, or else the login name."""
    if given is not None:
        if not 0 < len(name := one_line(given).strip()) <= _MAX_NAME:
            raise InputError(f"--as takes the marker's name, of 1 to {_MAX_NAME} characters.")
        return name
    try:
        return one_line(getpass.getuser())
    except (OSError, KeyError, ImportError):  # a container may know no name for its user
        return ""
