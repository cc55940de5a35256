"""Brings a gradebook up to today's format. No other code knows what earlier formats looked like."""

import sqlite3

from ....report.files import grades_csv
from ....report.names import GRADES
from ..marks import ClassMarks
from ..records import checksum, reading_records
from ..store import Store
from ..written import ON_DISK
from .format_3 import rewrite_records
from .tables import ALLOW_CHANGES, ONLY_APPEND, SCRIPTS

APPLICATION = 0x44696365  # "Dice"
FORMAT = len(SCRIPTS)


def upgrade(database: sqlite3.Connection, version: int) -> None:
    """Upgrades from `version`, which is 0 for a new file. A kill leaves the old format whole."""
    if version == FORMAT:
        return
    database.create_function("checksum", -1, checksum)
    with database, reading_records():
        database.executescript(f"BEGIN; {ALLOW_CHANGES} {''.join(SCRIPTS[version:])}")
        if version < 3:
            rewrite_records(database)
        _log_grades(database)
        stamps = [f"PRAGMA application_id = {APPLICATION}", f"PRAGMA user_version = {FORMAT}"]
        for statement in [*ONLY_APPEND, *stamps]:
            database.execute(statement)


def _log_grades(database: sqlite3.Connection) -> None:
    """Logs what grades.csv held, going by the marks, since format 1 kept no log of outputs."""
    store = Store(database)
    if not store.written.versions(GRADES) and (marks := ClassMarks.current(store)):
        key = store.kept.put(grades_csv(marks.results()).encode(errors="replace"))
        database.execute("INSERT INTO outputs VALUES (?, ?, ?)", [GRADES, key, ON_DISK])
