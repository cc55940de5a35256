"""Finds who is in a class: an LMS's students, or one for each top-level file or folder."""

import os
import unicodedata
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from ..errors import InputError
from ..intake.choosing import KIT_SIGNS
from ..intake.entry import PYTHON_ENDING, Entry, stem
from ..intake.items import Item, open_class
from ..intake.lab_names import mentioned_in, named_as
from ..intake.notebook import is_notebook
from ..text import listed, one_line
from .lms.systems import find_download


def class_entries(
    path: Path,
    file_names: Collection[str],
    skip: Collection[Path] = (),
    tell: Callable[[str], object] = lambda line: None,
    only: Collection[Path] = (),
) -> list[Entry]:
    """Lists the students in a class's folder or zip.

    `file_names` are what students call their programs, and `skip` has the instructor's own paths.
    `tell` is told of files that belong to no student. `only` picks paths from a folder.
    """
    top = open_class(path, skip, only)
    if any(os.path.isfile(path / sign) for sign in KIT_SIGNS):
        tell(f"{path} is a student kit, but is taken for a class. To grade a program, name it.")
    if download := find_download(top, file_names):
        if download.strays:
            tell(download.about_strays())
        return sorted(download.entries, key=lambda entry: (entry.id.casefold(), entry.id))
    items = top.children if path.is_dir() else _unwrapped(top.children, file_names) or top.children
    if not any(item.looks_handed_in for item in items):
        raise InputError(
            f"There are no submissions in {path}: it needs a .py file or a folder for each student."
        )
    entries: dict[str, Entry] = {}
    for item in items:
        name = item.name if item.is_folder else stem(item.name)
        student = one_line(unicodedata.normalize("NFC", name))
        entry = entries.setdefault(student.casefold(), Entry(student))
        entry.names.append(f"{item.name}/" if item.is_folder else item.name)
        entry.sources.append(item.add_to)
    return [entries[key] for key in sorted(entries)]


def refuse_loose_lab(path: Path, entries: Sequence[Entry], lab: Sequence[str]) -> None:
    """Raises if a lab's files lie loose in a class, where each would be taken for a student."""
    names = [name for entry in entries if not entry.origin.system for name in entry.names]
    programs = [name for name in names if PYTHON_ENDING.search(name) or is_notebook(Path(name))]
    loose = {name: file for name in programs if (file := mentioned_in(name, lab))}
    if len(set(loose.values())) > 1 or any(named_as(name, lab) for name in loose):
        raise InputError(
            f"Each file that lies loose in {path} is taken for a student, but that cannot be meant "
            f"for {listed(list(loose), most=4)}. Put each student's lab in a folder or a zip of "
            f"its own, as in {path.stem}/ann/{lab[0]}. To try one lab by itself, give `grade` any "
            "one of its files."
        )


def _unwrapped(items: list[Item], file_names: Collection[str], depth: int = 0) -> list[Item] | None:
    """Returns the level below, if the zip was made from the class's folder itself."""
    tops = [item for item in items if item.looks_handed_in]
    if len(tops) != 1 or not tops[0].is_folder or depth > 3:
        return None
    inner = tops[0].children
    names = [item.name.lower() for item in inner if item.looks_handed_in]
    if len(names) == 1:
        return _unwrapped(inner, file_names, depth + 1) or (
            None if names[0] in file_names else inner
        )
    programs = sum(name in file_names for name in names)
    one_student = programs > 1 or (programs == 1 and len(names) == 2)
    return inner if names and not one_student else None
