"""Rewrites the records of formats 1 and 2, which have the same tables by then, for format 3.

Sentences become records, and what format 1 did not store is filled in.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from ....intake.beside import main_name
from ....intake.entry import stem
from ....intake.notebook import is_notebook
from ....intake.submission import Submission
from ....notes import Note, NoteKind
from ....sandbox.program import Program
from ..kept import NOTE_FIELDS, KeptFiles, work_digest
from ..records import DamagedError, checksum, notes_from
from .sentences import note_in, with_parts_apart

Record = dict[str, Any]

# These notes never held a mark back.
_HARMLESS = {
    *(NoteKind.FILE_RENAMED, NoteKind.FUNCTION_RENAMED, NoteKind.COURSE_CLONE, NoteKind.NEIGHBOURS),
    *(NoteKind.LINK, NoteKind.SPECIAL_FILE, NoteKind.OUTSIDE_ARCHIVE, NoteKind.ODD_PACKING),
    *(NoteKind.ZIP_TOO_LARGE, NoteKind.BAD_ZIP, NoteKind.DATA_TOO_LARGE, NoteKind.LATEST_ATTEMPT),
    *(NoteKind.TEXT_IN_BLACKBOARD, NoteKind.TEXT_IN_CANVAS, NoteKind.TEXT_IN_MOODLE),
}
# Grading adds these notes, and so adds them again if they are still true.
_FROM_GRADING = {
    *(NoteKind.FUNCTION_RENAMED, NoteKind.CHECK_RAISED, NoteKind.MISREAD),
    *(NoteKind.PACKAGE_MISSING, NoteKind.GRADER_FAILED),
}
_BEFORE_ALL_RANKS = -(10**9)


def rewrite_records(database: sqlite3.Connection) -> None:
    for id, text in database.execute("SELECT id, result FROM results").fetchall():
        student, *checks = map(json.loads, text.split("\n"))
        lines = map(json.dumps, [_student(student), *map(with_parts_apart, checks)])
        database.execute("UPDATE results SET result = ? WHERE id = ?", ["\n".join(lines), id])
    _rewrite_history(database, _rewrite_attempts(database))


def _parse_notes(sentences: Iterable[str]) -> tuple[Note, ...]:
    return tuple(map(note_in, sentences))


def _student(old: Record) -> Record:
    """Rewrites one student's result, with notes and doubts as records in place of sentences."""
    notes = _parse_notes(old["notes"])
    doubts = tuple(n for n in notes if n.kind not in _HARMLESS and old["status"] == "review")
    if old.get("student_notes") is None:
        told = tuple(note for note in notes if note not in doubts)
    else:
        told = _parse_notes(old["student_notes"])
    main = main_name(stem(PurePosixPath(old["file"]).name)) if old["file"] else ""
    defaults = {"main": main, "modules": {}, "cells": ()}
    return defaults | old | {"notes": notes, "doubts": doubts, "student_notes": told}


def _rewrite_attempts(database: sqlite3.Connection) -> dict[str, str]:
    """Rewrites the attempts, and maps each old digest of work to its new one where they differ.

    They differ for work without a program, whose digest was made of its notes' sentences.
    """
    kept, works, keys = KeptFiles(database), {}, dict[str, str]()
    query = """
        SELECT attempts.rowid, attempt, results.result, source, record FROM attempts
        JOIN results ON attempts.result = results.id JOIN history ON run = history.id
    """
    for rowid, text, result, source, run in database.execute(query).fetchall():
        attempt, student = json.loads(text), json.loads(result.partition("\n")[0])
        attempt["doubts"] = _parse_notes(attempt.get("doubts", ()))
        if time_doubt := attempt.get("time_doubt"):
            attempt["time_doubt"] = note_in(time_doubt)
        if student["status"] == "missing":
            new = work_digest(Submission("", notes=notes_from(student["notes"])))
            works[attempt["work"]], attempt["work"] = new, new
        if key := attempt.get("kept"):
            attempt["kept"] = keys[key] = keys.get(key) or _kept_again(kept, key)
        else:
            submission = _rebuilt(student, zlib.decompress(source))
            attempt["kept"] = kept.put_submission(submission, {})
            is_plain = not is_notebook(PurePosixPath(student["file"] or ""))
            attempt["is_whole"] = is_plain and work_digest(submission) == attempt["work"]
            attempt.setdefault("download", json.loads(run)["submissions"])
        update = "UPDATE attempts SET attempt = ? WHERE rowid = ?"
        database.execute(update, [json.dumps(attempt), rowid])
    return works


def _kept_again(kept: KeptFiles, key: str) -> str:
    record = json.loads(kept.content(key))
    record |= {name: _parse_notes(record[name]) for name in NOTE_FIELDS}
    return kept.put_submission(kept.submission_in(record), record["handed_in"])


def _rebuilt(student: Record, source: bytes) -> Submission:
    """Rebuilds a submission from its result and main file, since format 1 kept nothing else."""
    notes = tuple(n for n in notes_from(student["notes"]) if n.kind not in _FROM_GRADING)
    doubts = tuple(note for note in notes_from(student["doubts"]) if note in notes)
    submission = Submission(student["id"], student["file"], notes=notes)
    if student["status"] == "missing":
        return submission
    return replace(
        submission,
        program=Program(student["main"], {student["main"]: source}),
        notes=tuple(note for note in notes if note not in doubts),
        doubts=doubts,
    )


def _rewrite_history(database: sqlite3.Connection, works: dict[str, str]) -> None:
    """Checks each event against its checksum, and stores it again in format 3."""
    query = "SELECT position, checksum, id, at, author, kind, record, export FROM history"
    events = []
    for position, stored_sum, *values in database.execute(f"{query} ORDER BY position"):
        if checksum(*values) != stored_sum:
            raise DamagedError("an event in its history has changed")
        events.append((position, values[0], values[3], json.loads(values[4])))
    _rank_adjustments(events)
    for position, _, kind, record in events:
        if kind == "run" and record.get("downloads") is None:
            record["downloads"] = [record["submissions"]]
        for made in [record] if kind == "adjustment" else record.get("adjustments", ()):
            _rewrite_adjustment(made, works)
        update = """
            UPDATE history
            SET record = :new, checksum = checksum(id, at, author, kind, :new, export)
            WHERE position = :position
        """
        database.execute(update, {"new": json.dumps(record), "position": position})


def _rank_adjustments(events: list[tuple[int, str, str, Record]]) -> None:
    """Records that each adjustment of format 1 came after the earlier ones, and knew of them."""
    merged = {id for _, _, kind, record in events if kind == "merge" for id in record["events"]}
    runs = [record for _, _, kind, record in events if kind == "run"]
    renamed = {old: new for run in runs for old, new in run.get("renamed", {}).items()}
    earlier: dict[str, list[str]] = {}
    for position, id, kind, record in events:
        if kind == "adjustment" and "rank" not in record:
            student: str = record["student"]
            own = earlier.setdefault(renamed.get(student, student).casefold(), [])
            record |= {"rank": _BEFORE_ALL_RANKS + position, "seen": [] if id in merged else own[:]}
            own.append(id)


def _rewrite_adjustment(made: Record, works: dict[str, str]) -> None:
    made["work"] = works.get(made["work"], made["work"])
    if made.get("accepted_notes") is not None:
        made["accepted_notes"] = _parse_notes(made["accepted_notes"])
    if instead_of := made.pop("instead_of", ""):
        made["instead_of"] = list(map(float, instead_of.split(" of ")))
