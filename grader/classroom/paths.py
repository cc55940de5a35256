"""Tells whether a path is a class, or just one student's work."""

import contextlib
import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..intake.entry import PYTHON_ENDING, stem
from ..intake.items import Item, open_class
from .lms.downloads.layout import grouped
from .lms.systems import find_download
from .one_file import is_class
from .students import class_entries

_MOST_MODULES = 7  # a folder with more Python files of other names is taken for a class


@dataclass(frozen=True)
class Selection:
    """Names a class's folder or zip. With `only`, it means just those students' paths in it."""

    folder: Path
    only: frozenset[Path] = frozenset()


@dataclass(frozen=True)
class KnownClass:
    """Describes the class that the output folder holds already."""

    students: frozenset[str] = frozenset()  # their ids, casefolded
    paths: tuple[Path, ...] = ()  # the downloads that they came from


def selections(paths: Sequence[Path], known: KnownClass, names: Collection[str]) -> list[Selection]:
    """Reads each of several paths as a class or a student. `names` are the programs' file names."""
    found = {path: one_student(path, known, names) for path in paths}
    for path in paths:
        if not found[path] and not is_class(path):
            if path.name.lower() in names:
                raise whose_is(path)
            found[path] = _selection_of_only(path)
    # After `submissions/*`, an unclear folder is a student if most of its neighbours are.
    for siblings in grouped(found, lambda path: str(_real_path(path).parent)).values():
        if sum(bool(found[path]) for path in siblings) * 2 > len(siblings):
            for path in siblings:
                if not found[path] and not _is_download(path, names):
                    found[path] = _selection_of_only(path)
    students: dict[Path, frozenset[Path]] = {}
    for one in filter(None, found.values()):
        students[one.folder] = students.get(one.folder, frozenset()) | one.only
    chosen = (
        Selection(one.folder, students[one.folder]) if one else Selection(path)
        for path, one in found.items()
    )
    return list(dict.fromkeys(chosen))


def whose_is(path: Path) -> InputError:
    return InputError(
        f"Whose is {path}? Its name is no student's id. Add it by itself with --add --student ID, "
        "where ID is an id or a name in the class or the export, or a new student's id."
    )


def one_student(path: Path, known: KnownClass, names: Collection[str]) -> Selection | None:
    """Finds the student whom the path belongs to. A class or an unknown file gives None."""
    whole = _real_path(path)
    inside = open_class(path, ()).children if is_class(path) else []
    has_program = any(item.name.lower() in names for item in inside)
    if inside and (_is_download(path, names) or _is_of_several(path, has_program, known, names)):
        return None
    for selection in _possible_owners(whole, known, names):
        if _is_known(selection, known, names):
            return selection
    is_newcomer = has_program or (bool(inside) and whole.parent in known.paths)
    if is_newcomer and not any(_holds_program(item, names) for item in inside):
        others = [item.name for item in inside if item.name.lower() not in names]
        modules = sum(bool(PYTHON_ENDING.search(name)) for name in others)
        return _selection_of_only(path) if modules <= _MOST_MODULES else None
    return None


def _possible_owners(path: Path, known: KnownClass, names: Collection[str]) -> list[Selection]:
    """Lists each way in which a path could belong to a student of the class, the widest first."""
    found = [
        Selection(download, frozenset([above]))
        for download in known.paths
        for above in [*reversed(path.parents), path]
        if download in above.parents
    ]
    own_folder = (
        [_selection_of_only(path.parent)] if path.name.lower() in names and path.parent.name else []
    )
    return [*found, _selection_of_only(path), *own_folder] if known.students else []


def _is_known(selection: Selection, known: KnownClass, names: Collection[str]) -> bool:
    with contextlib.suppress(InputError):
        entries = class_entries(selection.folder, names, only=selection.only)
        return len(entries) == 1 and entries[0].id.casefold() in known.students
    return False


def _is_of_several(
    path: Path, has_program: bool, known: KnownClass, names: Collection[str]
) -> bool:
    """Says whether a folder holds several students, even if it was once graded as one."""
    with contextlib.suppress(InputError):
        ids = {entry.id.casefold() for entry in class_entries(path, names)}
        classmates = (ids & known.students) - {stem(_real_path(path).name).casefold()}
        return bool(classmates) or (not has_program and len(ids) > len(known.students))
    return False


def _is_download(path: Path, names: Collection[str]) -> bool:
    return is_class(path) and find_download(open_class(path, ()), names) is not None


def _holds_program(item: Item, names: Collection[str]) -> bool:
    return any(child.name.lower() in names for child in item.children)


def _selection_of_only(path: Path) -> Selection:
    return Selection(_real_path(path).parent, frozenset([_real_path(path)]))


def _real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))
