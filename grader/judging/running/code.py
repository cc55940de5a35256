"""A program's syntax trees, as a guest that has run none of it parsed them."""

import ast
from dataclasses import dataclass

from ...sandbox import trees
from ...sandbox.replies import Crash
from ...sandbox.wire import Message


@dataclass(frozen=True)
class ParsedFile:
    """`tree` has the statements that parse. It is None for a file past the limits."""

    tree: ast.Module | None
    error: Crash | None  # the first syntax error
    broken: dict[str, Crash]  # by the name that each broken statement was to define

    @classmethod
    def read(cls, data: Message) -> "ParsedFile":
        return cls(
            data["tree"] and trees.rebuilt(data["tree"]),
            data["error"] and Crash.read(data["error"]),
            {name: Crash.read(crash) for name, crash in data["broken"].items()},
        )
