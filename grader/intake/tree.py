"""Lists one student's files through folders and zips, within limits and without unpacking."""

import contextlib
import functools
import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO

from ..notes import Note, NoteKind
from ..sandbox.program import MEGABYTE

MAX_SOURCE_BYTES = 1 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_FILES = 2000
MAX_FOLDER_DEPTH = 20
MAX_ZIP_DEPTH = 3

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "node_modules"}
_ENVIRONMENTS = {"venv", ".venv", "env"}
_ENVIRONMENT_PARTS = {"bin", "scripts", "include", "lib", "lib64", "share", "etc"}
_UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
# With any other method, zipfile may unpack an unbounded amount in a single read.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class RefusedError(Exception):
    """Says that one student's files cannot be used, with a note that gives the reason."""

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self.note = note


@dataclass(frozen=True)
class File:
    """Stands for a file that has not been read yet."""

    path: PurePosixPath  # from the top of the class
    size: int
    open: Callable[[], IO[bytes]]

    def read(self) -> bytes:
        """Returns the file's bytes, or raises `RefusedError` if it is unreadable or damaged."""
        try:
            with self.open() as stream:
                return stream.read(self.size)  # an archive may hold more than it declares
        except _UNREADABLE as error:
            if cause := getattr(error, "strerror", None):
                raise RefusedError(NoteKind.UNREADABLE.of(self.path, cause)) from None
            raise RefusedError(NoteKind.DAMAGED.of(self.path)) from None


def is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def member_parts(member: zipfile.ZipInfo) -> list[str]:
    """Splits a zip member's name into its parts. An absolute name starts with an empty part."""
    name = member.filename
    if not member.flag_bits & 0x800:  # many tools write UTF-8 without saying so
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    first, *rest = re.sub(r"^[A-Za-z]:[\\/]", "/", name).replace("\\", "/").split("/")
    parts = [part for part in rest if part not in ("", ".")]
    return parts if first == "." else [first, *parts]


def open_zip(source: Path | IO[bytes]) -> zipfile.ZipFile | None:
    try:
        return zipfile.ZipFile(source)
    except _UNREADABLE:
        return None


class Tree:
    """Collects one student's files, and notes on those that were left out."""

    def __init__(self) -> None:
        self.files: list[File] = []
        self.notes: list[Note] = []
        self._entries = self._unpacked = 0

    def add_path(self, source: Path, path: PurePosixPath) -> None:
        """Adds a file or a whole folder under `path`. Links and special files are left out."""
        self._count(path)
        try:
            found = source.lstat()
            if stat.S_ISDIR(found.st_mode):
                self._add_folder(source, path)
            elif stat.S_ISREG(found.st_mode):
                self.add_file(File(path, found.st_size, lambda: source.open("rb")))
            else:
                kind = NoteKind.LINK if stat.S_ISLNK(found.st_mode) else NoteKind.SPECIAL_FILE
                self._leave_out(kind.of(path))
        except OSError as error:
            raise RefusedError(NoteKind.UNREADABLE.of(path, error.strerror)) from None

    def _add_folder(self, source: Path, path: PurePosixPath) -> None:
        names = sorted(os.listdir(source))
        for name in names:
            if not _unwanted(name, "venv" if "pyvenv.cfg" in names else path.name):
                self.add_path(source / name, path / name)

    def add_members(
        self,
        archive: zipfile.ZipFile,
        members: Iterable[zipfile.ZipInfo],
        under: PurePosixPath,
        depth: int,
        strip: int = 0,
    ) -> None:
        """Adds a zip's members, with `under` in place of the first `strip` parts of each name."""
        for member in members:
            parts = member_parts(member)
            escapes = ".." in parts or parts[:1] == [""]
            unwanted = any(map(_unwanted, parts, ["", *parts]))
            if not escapes and (member.is_dir() or not parts or unwanted):
                continue
            path = under.joinpath(*parts[strip:])
            self._count(path)
            self._unpacked += member.file_size
            if self._unpacked > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // MEGABYTE
                raise RefusedError(NoteKind.ARCHIVE_TOO_LARGE.of(limit))
            if escapes:
                self._leave_out(NoteKind.OUTSIDE_ARCHIVE.of(member.filename))
            elif stat.S_ISLNK(member.external_attr >> 16):
                self._leave_out(NoteKind.LINK.of(path))
            elif member.compress_type not in _BOUNDED_METHODS:
                self._leave_out(NoteKind.ODD_PACKING.of(path))
            else:
                file = File(path, member.file_size, functools.partial(archive.open, member))
                self.add_file(file, depth)

    def add_file(self, file: File, depth: int = 0) -> None:
        """Adds a file or, for a zip, its members. `depth` counts the zips around it."""
        # macOS may store an accent apart from its letter, and an import would not find that.
        file = replace(file, path=PurePosixPath(unicodedata.normalize("NFC", str(file.path))))
        if file.path.suffix.lower() != ".zip":
            self.files.append(file)
        elif depth >= MAX_ZIP_DEPTH:
            raise RefusedError(NoteKind.ZIPS_TOO_DEEP.of(MAX_ZIP_DEPTH))
        elif file.size > MAX_UNPACKED_BYTES:
            self._leave_out(NoteKind.ZIP_TOO_LARGE.of(file.path, MAX_UNPACKED_BYTES // MEGABYTE))
        elif archive := open_zip(io.BytesIO(file.read())):
            self.add_members(archive, archive.infolist(), file.path, depth + 1)
        else:
            self._leave_out(NoteKind.BAD_ZIP.of(file.path))

    def _count(self, path: PurePosixPath) -> None:
        """Counts a file or folder, and refuses the student's work if it passes a limit."""
        self._entries += 1
        if self._entries > MAX_FILES:
            raise RefusedError(NoteKind.TOO_MANY_FILES.of(f"{MAX_FILES:,}"))
        if len(path.parts) > MAX_FOLDER_DEPTH:
            raise RefusedError(NoteKind.FOLDERS_TOO_DEEP.of(MAX_FOLDER_DEPTH))

    def _leave_out(self, note: Note) -> None:
        if len(self.notes) < 5:
            self.notes.append(note)


def _unwanted(name: str, parent: str) -> bool:
    """Returns whether a file is clutter or a part of a virtual environment.

    The environment's own folder is kept, since some editors save a beginner's work there.
    """
    if parent.lower() in _ENVIRONMENTS and name.lower() in _ENVIRONMENT_PARTS:
        return True
    return name == "site-packages" or (is_clutter(name) and name not in _ENVIRONMENTS)
