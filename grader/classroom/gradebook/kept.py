"""Keeps files in the gradebook. Each content is stored once, under its digest."""

import json
import sqlite3
import zlib
from collections.abc import Mapping
from dataclasses import asdict, replace
from hashlib import sha256
from typing import Any

from ...intake.parts import Part
from ...intake.submission import Submission
from ...origin import Origin
from ...sandbox.program import Program
from ...versions import digest
from .records import DamagedError, notes_from, reading_records

NOTE_FIELDS = ("notes", "doubts", "doubts_unless_right")  # those fields of a `Submission`


def content_digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def work_digest(submission: Submission) -> str:
    """Identifies the work that an adjustment is for. Changing it needs an upgrade step."""
    if submission.program is None:
        return digest(json.dumps(submission.notes))
    return digest(sorted(map(content_digest, submission.program.files.values())))


class KeptFiles:
    """Keeps submissions whole, so that they can be graded and read without their download.

    The methods named `add` commit. Those named `put` leave that to the caller.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, content: bytes) -> str:
        with self._database:
            return self.put(content)

    def put(self, content: bytes) -> str:
        """Stores the content unless it is there already, and returns its digest."""
        key = content_digest(content)
        if not self._database.execute("SELECT 1 FROM files WHERE digest = ?", [key]).fetchone():
            packed = zlib.compress(content, 1)
            self._database.execute("INSERT INTO files VALUES (?, ?)", [key, packed])
        return key

    def content(self, key: str) -> bytes:
        """Returns the content with that digest, or raises `DamagedError` if it has changed."""
        query = "SELECT content FROM files WHERE digest = ?"
        with reading_records():
            content = zlib.decompress(self._database.execute(query, [key]).fetchone()[0])
        if content_digest(content) != key:
            raise DamagedError("a file in it has changed")
        return content

    def add_submission(self, submission: Submission, handed_in: Mapping[str, bytes]) -> str:
        """Stores a submission, under a key that changes with all that could change its result."""
        with self._database:
            return self.put_submission(submission, {n: self.put(c) for n, c in handed_in.items()})

    def put_submission(self, submission: Submission, handed_in_keys: Mapping[str, str]) -> str:
        """Stores a submission and its files, without its origin, and returns its key."""
        record = asdict(replace(submission, origin=Origin()))
        del record["origin"]
        if not record["parts"]:  # Older records lack this, and keys must not change.
            del record["parts"]
        for holder in [record, *record.get("parts", ())]:
            if program := holder["program"]:
                program["files"] = {name: self.put(c) for name, c in program["files"].items()}
        return self.put(json.dumps(record | {"handed_in": handed_in_keys}).encode())

    def submission(self, key: str) -> Submission:
        """Returns the submission as it is graded: its program and data, but no origin."""
        return self.submission_in(json.loads(self.content(key)))

    def submission_in(self, record: dict[str, Any]) -> Submission:
        fields = _lists_to_tuples(record) | {name: notes_from(record[name]) for name in NOTE_FIELDS}
        del fields["handed_in"]
        if program := fields["program"]:
            fields["program"] = self._load_program(program)
        fields["parts"] = tuple(map(self._load_lab_part, fields.get("parts", ())))
        return Submission(**fields)

    def _load_program(self, record: dict[str, Any]) -> Program:
        return replace(Program(**record), files=self._load_files(record["files"]))

    def _load_lab_part(self, record: dict[str, Any]) -> Part:
        doubts = notes_from(record["doubts_unless_right"])
        program = self._load_program(record["program"])
        return replace(Part(**record), program=program, doubts_unless_right=doubts)

    def handed_in(self, key: str) -> dict[str, bytes]:
        """Returns every file as it was handed in, by its path from the top of the class."""
        return self._load_files(self.handed_in_keys(key))

    def handed_in_keys(self, key: str) -> dict[str, str]:
        """Returns the key of each file that was handed in, by its path."""
        return dict(json.loads(self.content(key))["handed_in"])

    def _load_files(self, keys: Mapping[str, str]) -> dict[str, bytes]:
        return {name: self.content(key) for name, key in keys.items()}


def _lists_to_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _lists_to_tuples(item) for key, item in value.items()}
    return tuple(map(_lists_to_tuples, value)) if isinstance(value, list) else value
