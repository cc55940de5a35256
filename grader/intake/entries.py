"""Finds who is in a class: one entry for each top-level file or folder."""

import functools
import re
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..errors import InputError
from ..origin import Origin
from ..text import one_line
from .tree import Tree, is_clutter, member_parts, open_zip

PYTHON_ENDING = re.compile(r"(\.(pyw|py3|py)){1,3}( ?\(\d{1,3}\))?(\.txt)?$", re.IGNORECASE)
_HANDED_IN = re.compile(r"\.(zip|rar|7z|tgz|gz|ipynb|docx?|odt|pages|rtf|pdf)$", re.IGNORECASE)

Source = Callable[[Tree], None]
Members = list[tuple[list[str], zipfile.ZipInfo]]
Groups = dict[tuple[str, bool], Members]  # by top-level name, and whether that is a folder


@dataclass
class Entry:
    """Several names mean that several top-level files or folders gave the same id."""

    id: str
    names: list[str] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    origin: Origin = field(default_factory=Origin)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # reasons to review the mark

    def tree(self) -> Tree:
        tree = Tree()
        for source in self.sources:
            source(tree)
        return tree


def stem(name: str) -> str:
    return PYTHON_ENDING.sub("", name) if PYTHON_ENDING.search(name) else PurePosixPath(name).stem


def file_entry(path: Path) -> Entry:
    def source(tree: Tree) -> None:
        tree.add_path(path.resolve(), PurePosixPath(path.name))

    return Entry(one_line(stem(path.name)), [path.name], [source])


def class_entries(
    path: Path, file_names: Collection[str], skip: Collection[Path] = ()
) -> list[Entry]:
    """`file_names` are what students call their files; `skip` is what the grader itself wrote."""
    found = list(_in_folder(path, skip) if path.is_dir() else _in_zip(path, file_names))
    if not any(_is_handed_in(name, is_folder) for name, is_folder, _ in found):
        raise InputError(
            f"There are no submissions in {path}: it needs a .py file or a folder for each student."
        )
    entries: dict[str, Entry] = {}
    for name, is_folder, source in found:
        student = one_line(unicodedata.normalize("NFC", name if is_folder else stem(name)))
        entry = entries.setdefault(student.casefold(), Entry(student))
        entry.names.append(name + "/" * is_folder)
        entry.sources.append(source)
    return [entries[key] for key in sorted(entries)]


def _is_handed_in(name: str, is_folder: bool) -> bool:
    return is_folder or bool(PYTHON_ENDING.search(name) or _HANDED_IN.search(name))


def _in_folder(folder: Path, skip: Collection[Path]) -> Iterator[tuple[str, bool, Source]]:
    try:
        paths = sorted(folder.resolve().iterdir())
    except OSError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror}.") from None
    for path in paths:
        if not is_clutter(path.name) and path not in skip:
            source = functools.partial(Tree.add_path, source=path, path=PurePosixPath(path.name))
            yield path.name, path.is_dir(), source


def _in_zip(path: Path, file_names: Collection[str]) -> Iterator[tuple[str, bool, Source]]:
    archive = open_zip(path)
    if archive is None:
        raise InputError(f"{path} is not a readable zip file.")
    members: Members = []
    for member in archive.infolist():
        parts = [part for part in member_parts(member) if part not in ("", "..")]
        # A trailing empty piece marks a folder.
        members.append((parts + [""] * member.is_dir(), member))
    groups = _by_top_level(members)
    groups = _unwrapped(groups, file_names) or groups
    for (name, is_folder), group in sorted(groups.items(), key=lambda item: item[0]):
        options = {
            "archive": archive,
            "members": [member for _, member in group],
            "under": PurePosixPath(),
            "depth": 0,
        }
        yield name, is_folder, functools.partial(Tree.add_members, **options)  # type: ignore[arg-type]


def _by_top_level(members: Members) -> Groups:
    groups: Groups = {}
    for parts, member in members:
        if parts and parts[0] and not is_clutter(parts[0]):
            groups.setdefault((parts[0], len(parts) > 1), []).append((parts[1:], member))
    return groups


def _unwrapped(groups: Groups, file_names: Collection[str], depth: int = 0) -> Groups | None:
    """The level below, if the zip was made from the class folder and not from what is in it."""
    tops = [top for top in groups if _is_handed_in(*top)]
    if len(tops) != 1 or not tops[0][1] or depth > 3:
        return None
    inner = _by_top_level(groups[tops[0]])
    names = [name.lower() for name, is_folder in inner if _is_handed_in(name, is_folder)]
    if len(names) == 1:
        return _unwrapped(inner, file_names, depth + 1) or (
            None if names[0] in file_names else inner
        )
    one_student = len(names) == 2 and any(name in file_names for name in names)
    return inner if names and not one_student else None
