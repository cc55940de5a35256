"""The files that the gradebook keeps. Each content is stored once, under its digest."""

import json
import sqlite3
import zlib
from collections.abc import Mapping
from dataclasses import asdict, replace
from hashlib import sha256
from typing import Any

from ...intake.submission import Submission
from ...origin import Origin
from ...sandbox.program import Program
from .records import DamagedError, reading_records


def content_digest(content: bytes) -> str:
    return sha256(content).hexdigest()


class KeptFiles:
    """Submissions, whole, so that they can be graded and read without their download."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, content: bytes) -> str:
        with self._database:
            return self._add(content)

    def _add(self, content: bytes) -> str:
        key = content_digest(content)
        if not self._database.execute("SELECT 1 FROM files WHERE digest = ?", [key]).fetchone():
            packed = zlib.compress(content, 1)
            self._database.execute("INSERT INTO files VALUES (?, ?)", [key, packed])
        return key

    def content(self, key: str) -> bytes:
        query = "SELECT content FROM files WHERE digest = ?"
        with reading_records():
            content = zlib.decompress(self._database.execute(query, [key]).fetchone()[0])
        if content_digest(content) != key:
            raise DamagedError("a file in it has changed")
        return content

    def add_submission(self, submission: Submission, handed_in: Mapping[str, bytes]) -> str:
        """Gives a key that changes with anything that its result could depend on."""
        with self._database:
            record = asdict(replace(submission, origin=Origin()))
            del record["origin"]
            if program := submission.program:
                record["program"]["files"] = {n: self._add(c) for n, c in program.files.items()}
            record["handed_in"] = {name: self._add(content) for name, content in handed_in.items()}
            return self._add(json.dumps(record).encode())

    def submission(self, key: str) -> Submission:
        """As it is graded: the program with its modules and data, and no origin."""
        record = _with_tuples(json.loads(self.content(key)))
        del record["handed_in"]
        if program := record["program"]:
            record["program"] = Program(**program | {"files": self._contents(program["files"])})
        return Submission(**record)

    def handed_in(self, key: str) -> dict[str, bytes]:
        """Every file as it came, by its path from the top of the class."""
        return self._contents(self.handed_in_keys(key))

    def handed_in_keys(self, key: str) -> dict[str, str]:
        """As `handed_in`, with the key of each content in its place."""
        return dict(json.loads(self.content(key))["handed_in"])

    def _contents(self, keys: Mapping[str, str]) -> dict[str, bytes]:
        return {name: self.content(key) for name, key in keys.items()}


def _with_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_tuples(item) for key, item in value.items()}
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
