"""Derives the starter from the solution, by leaving out what stands between the markers."""

import ast
import re

from ..errors import InputError

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
# A mistyped marker must be an error, since ignoring it would hand out the answer.
_LOOKS_LIKE_MARKER = re.compile(
    r"#\W*(begin|start|end)[\W_]*sol\w*\W*$|###\W*(begin|end)\b|(?-i:(BEGIN|END)[\W_]*SOLUTION)",
    re.IGNORECASE,
)


def make_starter(solution: str, file: str) -> str:
    try:
        tree = ast.parse(solution)
    except SyntaxError as error:
        raise InputError(f"{file}, line {error.lineno}: {error.msg}.") from None
    statement_lines = {node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)}
    kept: list[str] = []
    begun, indent, blocks = 0, "", 0
    for number, line in enumerate(solution.split("\n"), 1):
        where = f"{file}, line {number}"
        if line.strip() == BEGIN:
            if begun:
                raise InputError(f"{where}: the {BEGIN} of line {begun} is still open.")
            begun, indent = number, line[: line.index("#")]
        elif line.strip() == END:
            if not begun:
                raise InputError(f"{where}: {END} has no {BEGIN} before it.")
            kept.append(f"{indent}# Your code goes here.")
            if indent and statement_lines.intersection(range(begun, number)):
                kept.append(f"{indent}pass")
            begun, blocks = 0, blocks + 1
        elif _LOOKS_LIKE_MARKER.search(line):
            raise InputError(f"{where}: a marker is exactly {BEGIN} or {END}, on its own line.")
        elif not begun:
            kept.append(line)
    if begun:
        raise InputError(f"{file}, line {begun}: {BEGIN} is never closed by {END}.")
    if not blocks:
        raise InputError(f"{file} has no {BEGIN} marker, so its starter would be the answer.")
    return _checked("\n".join(kept), file)


def _checked(starter: str, file: str) -> str:
    try:
        ast.parse(starter)
    except SyntaxError as error:
        raise InputError(
            f"{file}: the markers cut through a statement, so the starter would not run "
            f"({error.msg})."
        ) from None
    return starter


def has_markers(solution: str) -> bool:
    return any(map(_LOOKS_LIKE_MARKER.search, solution.split("\n")))


def marked_lines(solution: str) -> set[int]:
    """Returns the numbers of the lines that students have to write."""
    lines, inside = set(), False
    for number, line in enumerate(solution.split("\n"), 1):
        inside = line.strip() == BEGIN or (inside and line.strip() != END)
        if inside:
            lines.add(number)
    return lines
