"""Lays the instructor's files beside a student's program."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from ..sandbox.program import Program


@dataclass(frozen=True)
class GivenFiles:
    """Holds the files that programs get. Only hidden checks give the `hidden` ones."""

    public: Mapping[str, bytes] = field(default_factory=dict)
    hidden: Mapping[str, bytes] = field(default_factory=dict)
    used: Collection[str] = ()  # every path that the solution or a script reads or writes

    def beside(self, program: Program, hidden: bool) -> Program:
        """Gives the program the same data as the solution has. Its own modules stay as they are."""
        ours = {**self.public, **self.hidden} if hidden else self.public
        taken = set(map(_folded, [*self.public, *self.hidden, *self.used]))
        own = {
            name: data
            for name, data in program.files.items()
            if name.endswith(".py") or not taken & {_folded(name), *_folded(name).parents}
        }
        files = {**ours, **own}
        given = tuple(name for name, data in ours.items() if files[name] == data)
        return replace(program, files=files, given=given)

    def has(self, path: str) -> bool:
        """Returns whether a student's file, by its path in the class, is a copy of one of these."""
        return any(path.endswith(f"/{name}") for name in [*self.public, *self.hidden])


def _folded(name: str) -> PurePosixPath:
    """Returns a path as a program's `open` finds it, whatever its case, slashes or accents."""
    return PurePosixPath(unicodedata.normalize("NFC", name).casefold().replace("\\", "/"))
