"""Results, runs and adjustments as they were made. None is ever removed."""

import sqlite3
import zlib
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

from ..origin import Origin
from ..results import Standing, StudentResult
from . import records
from .records import Adjustment, Event, GradingRun, StoredResult

_KINDS: dict[str, type[GradingRun | Adjustment]] = {"run": GradingRun, "adjustment": Adjustment}


class Store:
    """The queries on an open gradebook."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def assignment(self) -> str | None:
        found = self._database.execute("SELECT assignment FROM folder").fetchone()
        return found[0] if found else None

    def claim(self, assignment: str) -> None:
        with self._database as database:
            database.execute("INSERT INTO folder VALUES (?)", [assignment])

    def earlier(self, digest: str, origin: Origin, work: str) -> StoredResult | None:
        """The latest result for just this submission and job, unless that was our own failure."""
        query = "SELECT id, result FROM results WHERE digest = ? ORDER BY id DESC LIMIT 1"
        for result_id, text in self._database.execute(query, [digest]).fetchall():
            if (result := records.result_from(text, origin)).status != Standing.ERROR:
                return StoredResult(result, result_id, work)
        return None

    def add_result(self, digest: str, result: StudentResult, work: str) -> StoredResult:
        text = records.result_json(result)
        source = zlib.compress(result.source.encode(errors="replace"), 1)
        with self._database as database:
            query = "INSERT INTO results (digest, result, source) VALUES (?, ?, ?)"
            result_id = database.execute(query, [digest, text, source]).lastrowid or 0
        return StoredResult(records.result_from(text, result.origin), result_id, work)

    def with_source(self, result: StudentResult, result_id: int) -> StudentResult:
        query = "SELECT source FROM results WHERE id = ?"
        [source] = self._database.execute(query, [result_id]).fetchone()
        return replace(result, source=zlib.decompress(source).decode())

    def add_run(self, run: GradingRun, rows: Iterable[StoredResult], export: bytes | None) -> None:
        with self._database as database:
            event = self._add_event("run", run, export)
            database.executemany(
                "INSERT INTO students VALUES (?, ?, ?, ?)",
                ((event, r.result_id, records.to_json(r.result.origin), r.work) for r in rows),
            )

    def add_adjustment(self, adjustment: Adjustment) -> None:
        with self._database:
            self._add_event("adjustment", adjustment, None)

    def _add_event(
        self, kind: str, record: GradingRun | Adjustment, export: bytes | None
    ) -> int | None:
        values = [datetime.now(UTC).isoformat(), kind, records.to_json(record), export]
        query = "INSERT INTO events (at, kind, record, export) VALUES (?, ?, ?, ?)"
        return self._database.execute(query, values).lastrowid

    def events(self) -> list[Event]:
        events = []
        query = "SELECT id, at, kind, record, undone FROM events ORDER BY id"
        for id, at, kind, text, undone in self._database.execute(query):
            what = records.from_json(_KINDS[kind], text)
            events.append(Event(id, datetime.fromisoformat(at), what, bool(undone)))
        return events

    def undo(self, event: Event) -> None:
        with self._database as database:
            database.execute("UPDATE events SET undone = 1 WHERE id = ?", [event.id])

    def rows(self, run: int) -> list[StoredResult]:
        query = """
            SELECT id, results.result, origin, work FROM students
            JOIN results ON students.result = id WHERE run = ? ORDER BY students.rowid
        """
        return [
            StoredResult(
                records.result_from(text, records.from_json(Origin, origin)), result_id, work
            )
            for result_id, text, origin, work in self._database.execute(query, [run])
        ]

    def export(self, run: int) -> bytes | None:
        query = "SELECT export FROM events WHERE id = ?"
        export: bytes | None = self._database.execute(query, [run]).fetchone()[0]
        return export

    def pages(self) -> dict[str, str]:
        """For each student, a digest of what their files in feedback/ were written from."""
        return dict(self._database.execute("SELECT student, digest FROM pages"))

    def note_page(self, student: str, digest: str | None) -> None:
        with self._database as database:
            database.execute("DELETE FROM pages WHERE student = ?", [student])
            if digest is not None:
                database.execute("INSERT INTO pages VALUES (?, ?)", [student, digest])
