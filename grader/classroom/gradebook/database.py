"""Opens gradebook.sqlite, and locks its folder."""

import contextlib
import os
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock

from ...errors import InputError
from .records import DamagedError
from .upgrade import APPLICATION, FORMAT, upgrade

FILE = "gradebook.sqlite"
_LOGS = ("journal", "wal")
# Other errors, such as a full disk, do not mean that the file is damaged.
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def exists(folder: Path) -> bool:
    return os.path.isfile(folder / FILE) and os.path.getsize(folder / FILE) > 0


def is_sqlite(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"
    except OSError:
        return False


@contextlib.contextmanager
def opened(folder: Path) -> Iterator[sqlite3.Connection]:
    """Opens, checks and upgrades the gradebook.

    The caller must hold the folder's lock. `DamagedError` can be raised on opening, or at any time
    while it is in use.
    """
    with _connected(folder / FILE) as database:
        version = _format(database, folder / FILE)
        [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise DamagedError(verdict.split("\n")[-1])
        # Earlier formats used a write-ahead log, which does not work on a network drive. With this
        # journal, the file by itself holds every commit.
        database.executescript("PRAGMA journal_mode = DELETE")
        upgrade(database, version)
        yield database


@contextlib.contextmanager
def opened_to_read(file: Path) -> Iterator[sqlite3.Connection]:
    """Opens the gradebook without the lock. An earlier format is upgraded only in memory."""
    with _connected(file) as database:
        if _format(database, file) == FORMAT:
            yield database
            return
        with contextlib.closing(sqlite3.connect(":memory:")) as copy:
            database.backup(copy)
            upgrade(copy, _format(copy, file))
            yield copy


@contextlib.contextmanager
def opened_to_append(folder: Path) -> Iterator[sqlite3.Connection]:
    """Opens the gradebook to add a decision without the lock, after `opened` has checked it."""
    with _connected(folder / FILE) as database:
        if _format(database, folder / FILE) != FORMAT:
            raise InputError(f"{folder / FILE} has been replaced; start this command again.")
        yield database


@contextlib.contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Connects to the file, and turns SQLite's errors into `DamagedError` or `InputError`."""
    try:
        if os.access(path.parent, os.W_OK) or any(os.path.exists(f"{path}-{log}") for log in _LOGS):
            database = sqlite3.connect(path, timeout=30)
        else:  # SQLite cannot put its log into a read-only folder, and needs none to read
            database = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)
        with contextlib.closing(database):
            yield database
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) % 256 in _SIGNS_OF_DAMAGE:
            raise DamagedError(str(error)) from None
        raise InputError(f"Cannot use {path}: {error}. It was left as it is.") from None


def _format(database: sqlite3.Connection, path: Path) -> int:
    """Returns the gradebook's format. Raises for another program's file, or a newer format."""
    query = """
        SELECT *, (SELECT count() FROM sqlite_master)
        FROM pragma_user_version, pragma_application_id
    """
    version, application, tables = database.execute(query).fetchone()
    if application != APPLICATION and tables:
        raise InputError(f"{path} is some other program's database; choose another folder with -o.")
    if version > FORMAT:
        raise InputError(f"{path} was written by a newer Dice Grader; upgrade this one.")
    return int(version)


@contextlib.contextmanager
def locked(folder: Path, tell: Callable[[str], None]) -> Iterator[None]:
    """Lets only one command at a time use the folder. The lock ends with its process."""
    lock = filelock.FileLock(folder / ".lock")
    try:
        try:
            lock.acquire(timeout=0.2)
        except filelock.Timeout:
            tell(f"Another command is using {folder}; waiting for it.")
            lock.acquire()
    except OSError as error:
        raise InputError(f"Cannot lock the output folder {folder}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()
