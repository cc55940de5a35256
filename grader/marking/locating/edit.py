"""Describes one small change to a statement, and builds one from the student's own text."""

import ast
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from ...sandbox.watch import Change
from .outline import Statement


class Odds(IntEnum):
    """Says how often beginners make the mistake that an edit would mend."""

    SUGGESTED = -1  # the code itself hints at it, as when a result is thrown away
    COMMON = 0
    LESS_COMMON = 1
    RARE = 2
    PROBE = 3  # seldom a cure, but it shows whether the wrong answers depend on this line


@dataclass(frozen=True)
class Edit:
    """Holds one change. A student is told only its `subject`, such as "the comparison"."""

    statement: Statement
    subject: str
    odds: Odds
    change: Change


def text_of(statement: Statement, node: Any) -> str:
    """Returns a node's source. Its columns count bytes of UTF-8, and not characters."""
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
    """Returns the lines of `node`, with `indent` in place of its own indentation."""
    own = indent_of(statement, node)
    rows = statement.lines[node.lineno - 1 : node.end_lineno]
    return [indent + row.removeprefix(own) for row in rows]
