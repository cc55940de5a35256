"""Finds who is in a class: one entry for each top-level file or folder."""

import functools
import re
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..errors import InputError
from ..text import one_line
from .tree import Tree, is_clutter, member_parts, open_zip

PYTHON_ENDING = re.compile(r"(\.(pyw|py3|py))+( ?\(\d+\))?(\.txt)?$", re.IGNORECASE)
_HANDED_IN = re.compile(r"\.(zip|rar|7z|tgz|gz|ipynb|docx?|odt|pages|rtf|pdf)$", re.IGNORECASE)

Source = Callable[[Tree], None]


@dataclass
class Entry:
    """Several names mean that several top-level files or folders gave the same id."""

    id: str
    names: list[str] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)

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
    if not any(
        is_folder or PYTHON_ENDING.search(name) or _HANDED_IN.search(name)
        for name, is_folder, _ in found
    ):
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
    members = []
    for member in archive.infolist():
        parts = [part for part in member_parts(member) if part not in ("", "..")]
        if parts and not is_clutter(parts[0]):
            members.append((parts, member))
    level = int(_is_wrapped([parts for parts, _ in members], file_names))
    groups: dict[tuple[str, bool], list[zipfile.ZipInfo]] = {}
    for parts, member in members:
        if len(parts) > level and not is_clutter(parts[level]):
            is_folder = len(parts) > level + 1 or member.is_dir()
            groups.setdefault((parts[level], is_folder), []).append(member)
    for (name, is_folder), group in sorted(groups.items()):
        options = {"archive": archive, "members": group, "under": PurePosixPath(), "depth": 0}
        yield name, is_folder, functools.partial(Tree.add_members, **options)  # type: ignore[arg-type]


def _is_wrapped(paths: list[list[str]], file_names: Collection[str]) -> bool:
    """True if the zip was made from the class folder itself, and not from what is in it."""
    inside = {parts[1].lower() for parts in paths if len(parts) > 1}
    one_student = inside & {name.lower() for name in file_names}
    return len({parts[0] for parts in paths}) == 1 and bool(inside) and not one_student
