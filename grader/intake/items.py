"""Lists a class's files and folders one level at a time, in the same way on disk and in a zip."""

import functools
import os
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from pathlib import Path, PurePosixPath

from ..errors import InputError
from .entry import HANDED_IN, PYTHON_ENDING
from .tree import RefusedError, Tree, is_clutter, member_parts, open_zip

Members = list[tuple[list[str], zipfile.ZipInfo]]  # each member with the rest of its path


class Item(ABC):
    """Stands for a file or a folder, on disk or in a zip."""

    name: str
    is_folder: bool

    @property
    def looks_handed_in(self) -> bool:
        """Returns whether this could be a student's work: a folder, a program or a document."""
        name = self.name
        return self.is_folder or bool(PYTHON_ENDING.search(name) or HANDED_IN.search(name))

    @functools.cached_property
    def children(self) -> list["Item"]:
        """Lists a folder's items in order of name, without clutter such as __MACOSX."""
        return self._list_children() if self.is_folder else []

    def child(self, name: str) -> "Item | None":
        return next((child for child in self.children if child.name == name), None)

    def read(self) -> bytes:
        """Returns a file's bytes, or no bytes if it is past the limits for students' files."""
        tree = Tree()
        try:
            self.add_to(tree, PurePosixPath("file"))
            return tree.files[0].read() if tree.files and not self.is_folder else b""
        except RefusedError:
            return b""

    @abstractmethod
    def add_to(self, tree: Tree, path: PurePosixPath | None = None) -> None:
        """Adds the item's files to the tree, under `path` or else under the item's own name."""

    @abstractmethod
    def holds(self, name: str) -> bool:
        """Returns whether the folder has an item of that name, even a hidden one."""

    @abstractmethod
    def _list_children(self) -> list["Item"]: ...


class _OnDisk(Item):
    def __init__(self, path: Path, listing: Callable[[Path], list[Path]]) -> None:
        self.name, self.is_folder = path.name, os.path.isdir(path)
        self._path, self._listing = path, listing

    def add_to(self, tree: Tree, path: PurePosixPath | None = None) -> None:
        tree.add_path(self._path, path or PurePosixPath(self.name))

    def holds(self, name: str) -> bool:
        return os.path.lexists(self._path / name)

    def _list_children(self) -> list[Item]:
        try:
            paths = [] if self._path.is_symlink() else self._listing(self._path)
        except OSError:
            return []  # grading notes the reason on the student's row
        return [_OnDisk(path, self._listing) for path in paths]


class _InZip(Item):
    def __init__(
        self, name: str, is_folder: bool, archive: zipfile.ZipFile, members: Members, depth: int
    ) -> None:
        self.name, self.is_folder = name, is_folder
        self._archive, self._members, self._depth = archive, members, depth

    def add_to(self, tree: Tree, path: PurePosixPath | None = None) -> None:
        members = [member for _, member in self._members]
        strip = self._depth if path else 0
        tree.add_members(self._archive, members, path or PurePosixPath(), 0, strip)

    def holds(self, name: str) -> bool:
        return any(parts[:1] == [name] for parts, _ in self._members)

    def _list_children(self) -> list[Item]:
        groups: dict[tuple[str, bool], Members] = {}
        for parts, member in self._members:
            if parts and parts[0] and not is_clutter(parts[0]):
                groups.setdefault((parts[0], len(parts) > 1), []).append((parts[1:], member))
        return [_InZip(*top, self._archive, groups[top], self._depth + 1) for top in sorted(groups)]


def open_class(path: Path, skip: Collection[Path], only: Collection[Path] = ()) -> Item:
    """Opens a folder, or a zip as a folder. With `only`, a folder shows just those paths."""
    on_the_way: dict[Path, set[Path]] = {}
    for step in (step for chosen in only for step in (chosen, *chosen.parents)):
        on_the_way.setdefault(step.parent, set()).add(step)

    def listing(folder: Path) -> list[Path]:
        found = sorted(on_the_way.get(folder) or folder.iterdir(), key=str)
        return [
            path for path in found if path.name and path not in skip and not is_clutter(path.name)
        ]

    if path.is_dir():
        try:
            os.scandir(path).close()
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
        return _OnDisk(path.resolve(), listing)
    archive = open_zip(path)
    if archive is None:
        raise InputError(f"{path} is not a readable zip file.")
    members: Members = []
    for member in archive.infolist():
        parts = [part for part in member_parts(member) if part not in ("", "..")]
        # A trailing empty piece marks a folder.
        members.append(([*parts, ""] if member.is_dir() else parts, member))
    return _InZip(path.stem, True, archive, members, 0)
