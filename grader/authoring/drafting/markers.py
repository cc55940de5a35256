"""Puts markers into a solution, around the parts that its starter leaves out."""

import ast
import re
from collections.abc import Iterator

from ...course.starter import BEGIN, END
from ...sandbox.stubs import is_stub
from .tasks import Definition, main_program


def with_markers(source: str, hides_program: bool) -> str:
    """Puts markers around each function's body, each private helper and the main program.

    Without `hides_program`, top-level code stays in the starter, as it only tries the functions.
    """
    source = _with_bodies_on_own_lines(source)
    tree, lines = ast.parse(source), source.rstrip("\n").split("\n")
    stretches: list[tuple[int, int, str]] = []
    for first, last, indent in _stretches_to_hide(tree, lines, hides_program):
        first = _start_of_comments_above(first, lines)
        if stretches and stretches[-1][2] == indent:
            between = lines[stretches[-1][1] : first - 1]
            first = first if "".join(between).strip() else stretches.pop()[0]
        stretches.append((first, last, indent))
    for first, last, indent in reversed(stretches):
        lines[first - 1 : last] = [indent + BEGIN, *lines[first - 1 : last], indent + END]
    return "\n".join(lines) + "\n"


def _start_of_comments_above(line: int, lines: list[str]) -> int:
    """Returns the line on which the comments above a statement begin. They may give it away."""
    while line > 1 and re.match(r"(?!#!)\s*(#|$)", lines[line - 2]):
        line -= 1
    while not lines[line - 1].strip():
        line += 1
    return line


def _stretches_to_hide(
    owner: ast.Module | ast.ClassDef, lines: list[str], hides_program: bool
) -> Iterator[tuple[int, int, str]]:
    """Yields the first line, the last line and the indent of each part that students write."""

    def around(block: list[ast.stmt]) -> tuple[int, int, str]:
        first = min(node.lineno for node in [block[0], *getattr(block[0], "decorator_list", [])])
        return first, block[-1].end_lineno or first, lines[first - 1][: block[0].col_offset]

    program = main_program(owner) if isinstance(owner, ast.Module) and hides_program else []
    for node in owner.body:
        if (
            isinstance(node, Definition)
            and node.name.startswith("_")
            and not node.name.endswith("__")
        ):
            yield around([node])
        elif isinstance(node, ast.ClassDef):
            yield from _stretches_to_hide(node, lines, hides_program)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not is_stub(node):
            yield around(node.body[1:] if ast.get_docstring(node) else node.body)
        elif node in program and not ast.unparse(node).endswith("'__main__':\n    main()"):
            yield around([node])


def _with_bodies_on_own_lines(source: str) -> str:
    """Breaks each line such as `def f(x): return x` or `a = 1; b = 2`, since a marker needs one."""
    lines, tree = source.encode().split(b"\n"), ast.parse(source)
    owners = [tree, *(node for node in ast.walk(tree) if isinstance(node, Definition))]
    starts = [(node, owner) for owner in owners for node in owner.body]
    for node, owner in sorted(starts, key=lambda pair: (-pair[0].lineno, -pair[0].col_offset)):
        line = lines[node.lineno - 1]
        if before := line[: node.col_offset].rstrip().removesuffix(b";"):
            depth = 0 if isinstance(owner, ast.Module) else getattr(owner, "col_offset", 0) + 4
            lines[node.lineno - 1] = before + b"\n" + b" " * depth + line[node.col_offset :]
    return b"\n".join(lines).decode()
