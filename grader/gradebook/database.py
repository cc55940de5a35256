"""Opens gradebook.sqlite: its tables, its version, and the lock on its folder."""

import contextlib
import os
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock

from ..errors import InputError

FILE = "gradebook.sqlite"
_APPLICATION = 0x44696365  # "Dice"
# Version n is what the first n scripts give. A later release appends one, and changes none.
_MIGRATIONS = (
    """
    CREATE TABLE folder (assignment TEXT NOT NULL);
    CREATE TABLE results (
        id INTEGER PRIMARY KEY, digest TEXT NOT NULL, result TEXT NOT NULL, source BLOB NOT NULL
    );
    CREATE INDEX results_by_digest ON results (digest);
    CREATE TABLE events (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, kind TEXT NOT NULL, record TEXT NOT NULL,
        export BLOB, undone INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE students (
        run INTEGER NOT NULL REFERENCES events, result INTEGER NOT NULL REFERENCES results,
        origin TEXT NOT NULL, work TEXT NOT NULL
    );
    CREATE INDEX students_by_run ON students (run);
    CREATE TABLE pages (student TEXT PRIMARY KEY, digest TEXT NOT NULL);
    """,
)


@contextlib.contextmanager
def opened(folder: Path) -> Iterator[sqlite3.Connection]:
    path = folder / FILE
    try:
        with contextlib.closing(_connect(path)) as database:
            _migrate(database, path)
            # A commit then needs no wait for the disk, and still outlasts any kill.
            database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            yield database
    except sqlite3.DatabaseError as error:
        raise InputError(f"Cannot use {path}: {error}. It was left as it is.") from None


def _connect(path: Path) -> sqlite3.Connection:
    if os.access(path.parent, os.W_OK) or os.path.exists(f"{path}-wal"):
        return sqlite3.connect(path, timeout=30)
    # Even to read, SQLite would put a log beside it. Without one, the file holds everything.
    return sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    [version] = database.execute("PRAGMA user_version").fetchone()
    [application] = database.execute("PRAGMA application_id").fetchone()
    if application != _APPLICATION and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise InputError(f"{path} is some other program's database; choose another folder with -o.")
    if version > len(_MIGRATIONS):
        raise InputError(f"{path} was written by a newer Dice Grader; upgrade this one.")
    for number, script in enumerate(_MIGRATIONS[version:], version + 1):
        stamp = f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {number};"
        database.executescript(f"BEGIN; {script} {stamp} COMMIT;")


@contextlib.contextmanager
def locked(folder: Path, tell: Callable[[str], None]) -> Iterator[None]:
    """One command at a time. The lock ends with its process."""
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
