"""Logs the outputs that were written, so that an edited one can be recognised."""

import sqlite3
from typing import NamedTuple

ON_DISK = "on disk"  # This is logged as `inputs` once a grades.csv has really been written.


class Version(NamedTuple):
    """Identifies one version of an output file."""

    digest: str  # a digest of its content
    inputs: str  # a digest of the marks that it shows


class WrittenLog:
    """Logs each version before it is written, so that a kill leaves no unknown file."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, name: str, version: Version) -> None:
        if self.versions(name)[-1:] != [version]:
            with self._database as database:
                database.execute("INSERT INTO outputs VALUES (?, ?, ?)", [name, *version])

    def versions(self, name: str) -> list[Version]:
        """Lists the logged versions of a file, the latest last."""
        query = "SELECT digest, inputs FROM outputs WHERE name = ? ORDER BY rowid"
        return [Version(*row) for row in self._database.execute(query, [name])]

    def has(self, digest: str) -> bool:
        """Says whether any output had this content, whatever its name: some systems ignore case."""
        query = "SELECT 1 FROM outputs WHERE digest = ?"
        return bool(self._database.execute(query, [digest]).fetchone())

    def names(self) -> set[str]:
        return {name for (name,) in self._database.execute("SELECT DISTINCT name FROM outputs")}
