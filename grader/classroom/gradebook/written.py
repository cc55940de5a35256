"""A log of the outputs that were written, by which one that was edited is known."""

import sqlite3
from typing import NamedTuple

ON_DISK = "on disk"  # the `inputs` of a grades.csv, once writing it has succeeded


class Version(NamedTuple):
    """One output as it was written once."""

    digest: str  # of its content
    inputs: str  # a digest of what it was drawn from


class WrittenLog:
    """A version is logged before it is written, so a kill leaves no file that is unknown."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def add(self, name: str, version: Version) -> None:
        if self.versions(name)[-1:] != [version]:
            with self._database as database:
                database.execute("INSERT INTO outputs VALUES (?, ?, ?)", [name, *version])

    def versions(self, name: str) -> list[Version]:
        """The latest last."""
        query = "SELECT digest, inputs FROM outputs WHERE name = ? ORDER BY rowid"
        return [Version(*row) for row in self._database.execute(query, [name])]

    def has(self, digest: str) -> bool:
        """Under any name, since some systems take names that differ in case for one file."""
        query = "SELECT 1 FROM outputs WHERE digest = ?"
        return bool(self._database.execute(query, [digest]).fetchone())

    def names(self) -> set[str]:
        return {name for (name,) in self._database.execute("SELECT DISTINCT name FROM outputs")}
