"""Holds a program's syntax trees, as a guest parsed them before it ran any of the code."""

import ast
from dataclasses import dataclass

from ...sandbox import trees
from ...sandbox.replies import Crash
from ...sandbox.wire import Message


@dataclass(frozen=True)
class ParsedFile:
    """Holds one file. `tree` has the statements that parse, or is None if it is too large."""

    tree: ast.Module | None
    error: Crash | None  # the first syntax error
    broken: dict[str, Crash]  # by the name that each broken statement was to define

    @classmethod
    def read(cls, data: Message) -> "ParsedFile":
        """Rebuilds a file's tree and its syntax errors from a guest's reply."""
        return cls(
            data["tree"] and trees.rebuilt(data["tree"]),
            data["error"] and Crash.read(data["error"]),
            {name: Crash.read(crash) for name, crash in data["broken"].items()},
        )
