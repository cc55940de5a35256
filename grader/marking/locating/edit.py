"""One small change to a statement, and the ways to make one from the student's own text."""

import ast
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from ...sandbox.watch import Change
from .outline import Statement


class Odds(IntEnum):
    """How often beginners make the mistake that an edit would mend."""

    SUGGESTED = -1  # by the code itself, as by a result that is thrown away
    COMMON = 0
    LESS_COMMON = 1
    RARE = 2
    PROBE = 3  # seldom a cure, but it shows whether the wrong answers hang on this line


@dataclass(frozen=True)
class Edit:
    """`subject` is the kind of thing that it changes, and all that a student is told of it."""

    statement: Statement
    subject: str
    odds: Odds
    change: Change


def text_of(statement: Statement, node: Any) -> str:
    """Columns count the bytes of UTF-8."""
    rows = [row.encode() for row in statement.lines[node.lineno - 1 : node.end_lineno]]
    if rows:
        rows[-1] = rows[-1][: node.end_col_offset]
        rows[0] = rows[0][node.col_offset :]
    return b"\n".join(rows).decode(errors="replace")


def replacing(statement: Statement, node: Any, text: str) -> Change:
    rows = [row.encode() for row in statement.lines[node.lineno - 1 : node.end_lineno]] or [b""]
    new = rows[0][: node.col_offset] + text.encode() + rows[-1][node.end_col_offset :]
    return Change(statement.file, node.lineno, node.end_lineno, new.decode(errors="replace"))


def indent_of(statement: Statement, node: ast.stmt) -> str:
    row = statement.lines[node.lineno - 1]
    return row[: len(row) - len(row.lstrip())]


def moved(statement: Statement, node: ast.stmt, indent: str) -> list[str]:
    """The lines of `node`, with that in place of its own indentation."""
    own = indent_of(statement, node)
    rows = statement.lines[node.lineno - 1 : node.end_lineno]
    return [indent + row.removeprefix(own) for row in rows]
