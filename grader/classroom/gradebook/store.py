"""Stores results, runs and decisions as they were made. None is ever changed or removed."""

import sqlite3
import uuid
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from ...results import Standing, StudentResult
from . import records
from .events import not_taken_in, portable, with_undos_applied
from .kept import KeptFiles
from .records import (
    Action,
    Adjustment,
    Attempt,
    Batch,
    DamagedError,
    Event,
    GradingRun,
    Merge,
    Spreadsheet,
    StoredResult,
    Undo,
    reading_records,
)
from .written import WrittenLog

_KINDS: dict[str, type[Action]] = {
    "run": GradingRun,
    "adjustment": Adjustment,
    "spreadsheet": Spreadsheet,
    "batch": Batch,
    "merge": Merge,
    "undo": Undo,
}
_LACKS_PLACES = " without places"  # It ends the digest of a result that a later one completes.
_COLUMNS = "id, at, author, kind, record, export, checksum"


class Store:
    """Reads and appends to an open gradebook. New events get `author` as their author."""

    def __init__(self, database: sqlite3.Connection, author: str = "") -> None:
        self._database, self._author = database, author
        self.kept = KeptFiles(database)
        self.written = WrittenLog(database)

    def assignment(self) -> str | None:
        found = self._database.execute("SELECT assignment FROM folder").fetchone()
        return found[0] if found else None

    def claim(self, assignment: str) -> None:
        with self._database as database:
            database.execute("INSERT INTO folder VALUES (?)", [assignment])

    @reading_records()
    def earlier(self, digest: str, attempt: Attempt) -> StoredResult | None:
        """Finds the latest result with this digest, unless it lacks places or the grader failed."""
        query = "SELECT id, digest, result FROM results WHERE digest IN (?, ?) ORDER BY id DESC"
        latest = self._database.execute(f"{query} LIMIT 1", [digest, digest + _LACKS_PLACES])
        for result_id, found, text in latest.fetchall():
            result = records.result_from(text, attempt)
            if found == digest and result.status != Standing.ERROR:
                return StoredResult(result, result_id, attempt)
        return None

    def add_result(
        self, digest: str, result: StudentResult, attempt: Attempt, lacks_places: bool = False
    ) -> StoredResult:
        digest += _LACKS_PLACES if lacks_places else ""
        text = records.result_json(result)
        source = zlib.compress(result.source.encode(errors="replace"), 1)
        with self._database as database:
            query = "INSERT INTO results (digest, result, source) VALUES (?, ?, ?)"
            result_id = database.execute(query, [digest, text, source]).lastrowid
        return StoredResult(records.result_from(text, attempt), result_id, attempt)

    @reading_records()
    def with_source(self, result: StudentResult, result_id: int | None) -> StudentResult:
        if result_id is None:
            return result
        query = "SELECT source FROM results WHERE id = ?"
        [source] = self._database.execute(query, [result_id]).fetchone()
        return replace(result, source=zlib.decompress(source).decode())

    def add_run(self, run: GradingRun, rows: Iterable[StoredResult], export: bytes | None) -> None:
        with self._database as database:
            event = self._add_event(run, export)
            database.executemany(
                "INSERT INTO attempts VALUES (?, ?, ?)",
                ((event, row.result_id, records.to_json(row.attempt)) for row in rows),
            )

    def add(self, record: Adjustment | Spreadsheet | Batch | Undo) -> str:
        """Appends an event, and returns its id."""
        with self._database:
            return self._add_event(record, None)

    def last_event(self) -> str | None:
        query = "SELECT id FROM history ORDER BY position DESC LIMIT 1"
        return next((id for (id,) in self._database.execute(query)), None)

    def _add_event(self, record: Action, export: bytes | None) -> str:
        id, query = uuid.uuid4().hex, "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
        self._database.execute(query, event_row(id, self._author, record, export))
        return id

    def events(self) -> list[Event]:
        """Returns the history in order, with undone events marked and the undos left out."""
        return with_undos_applied(self.entries())

    @reading_records()
    def entries(self, since: str | None = None) -> list[Event]:
        """Returns the history as it is stored: all of it, or from the event with this id on."""
        start = "WHERE position >= (SELECT position FROM history WHERE id = ?)" if since else ""
        query, found = f"SELECT {_COLUMNS} FROM history {start} ORDER BY position", []
        for *values, checksum in self._database.execute(query, [since] if since else []).fetchall():
            if records.checksum(*values) != checksum:
                raise DamagedError("an event in its history has changed")
            id, at, author, kind, text, _ = values
            what = _signed(records.from_json(_KINDS[kind], text), id, at, author)
            found.append(Event(id, datetime.fromisoformat(at), author, what))
        return found

    def portable_rows(self) -> dict[str, Sequence[Any]]:
        """Returns the rows that a merge takes from this gradebook, by the event's id."""
        ids = portable(self.entries())
        rows = {row[0]: row for row in self._database.execute(f"SELECT {_COLUMNS} FROM history")}
        return {id: rows[id] for id in ids}

    def merge(self, rows: Mapping[str, Sequence[Any]], copies: Sequence[str]) -> Merge:
        """Appends the events that are new here, and if there are any, a record of the merge."""
        entries = self.entries()
        here = {entry.id for entry in entries} - not_taken_in(entries)
        made = Merge(tuple(copies), tuple(id for id in rows if id not in here))
        if made.events:
            with self._database as database:
                query = "INSERT OR IGNORE INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
                database.executemany(query, (rows[id] for id in made.events))
                self._add_event(made, None)
        return made

    @reading_records()
    def rows(self, run: str) -> list[StoredResult]:
        """Returns each student's result and attempt in that run, in the order of storing."""
        query = """
            SELECT id, results.result, attempt FROM attempts
            JOIN results ON attempts.result = id WHERE run = ? ORDER BY attempts.rowid
        """
        rows = []
        for result_id, text, attempt_text in self._database.execute(query, [run]).fetchall():
            attempt = records.from_json(Attempt, attempt_text)
            rows.append(StoredResult(records.result_from(text, attempt), result_id, attempt))
        return rows

    @reading_records()
    def attempts(self, runs: Iterable[str]) -> list[Attempt]:
        """Lists the attempts of these runs, each once, in the order in which they first came."""
        query = "SELECT attempt FROM attempts WHERE run = ? ORDER BY rowid"
        texts = {text: 0 for run in runs for (text,) in self._database.execute(query, [run])}
        return [records.from_json(Attempt, text) for text in texts]

    def all_attempts(self) -> list[Attempt]:
        """Lists the attempts of every run that was not undone."""
        events = self.events()
        return self.attempts(
            e.id for e in events if isinstance(e.what, GradingRun) and not e.undone
        )

    def students(self, run: str) -> list[str]:
        query = "SELECT json_extract(attempt, '$.student') FROM attempts WHERE run = ?"
        return [id for (id,) in self._database.execute(query, [run])]

    def kept_with_work(self, work: str) -> str | None:
        """Returns the key of a kept submission that has this work, if any run had one."""
        query = """
            SELECT json_extract(attempt, '$.kept') AS kept FROM attempts
            WHERE json_extract(attempt, '$.work') = ? LIMIT 1
        """
        return next((kept for (kept,) in self._database.execute(query, [work])), None)

    def export(self, run: str) -> bytes | None:
        query = "SELECT export FROM history WHERE id = ?"
        export: bytes | None = self._database.execute(query, [run]).fetchone()[0]
        return export


def event_row(id: str, author: str, record: Action, export: bytes | None = None) -> Sequence[Any]:
    """Returns the row of the history for an event that happens now."""
    [kind] = (name for name, kind in _KINDS.items() if isinstance(record, kind))
    values = [id, datetime.now(UTC).isoformat(), author, kind, records.to_json(record), export]
    return [*values, records.checksum(*values)]


def _signed(what: Action, event: str, at: str, author: str) -> Action:
    """Copies an event's id, time and author to its decisions.

    A decision that was recovered from results.json keeps its own author.
    """

    def signed(one: records.D) -> records.D:
        return replace(one, event=event, at=at, author=one.author or author)

    if isinstance(what, Spreadsheet | Batch):
        adjustments, edits = tuple(map(signed, what.adjustments)), tuple(map(signed, what.edits))
        answers = tuple(map(signed, what.answers))
        return replace(what, adjustments=adjustments, edits=edits, answers=answers)
    return signed(what) if isinstance(what, Adjustment) else what
