"""Tells the tasks in a solution from the rest, and marks what the starter leaves out."""

import ast
import re
from collections.abc import Iterator, Sequence

from ...course.starter import BEGIN, END
from ...sandbox.scopes import is_bare_constant
from ...sandbox.stubs import is_stub
from ..explorer.reach import code_reached

Task = ast.FunctionDef | ast.ClassDef
_DEALINGS = r"\b(argv|argparse|stdin|random\.|(input|open|show|savefig|save|connect|read_\w+)\()"
_NOT_TASKS = ("Exception", "Error", "Enum", "Protocol", "ABC", "TestCase")


def tasks_in(tree: ast.Module) -> list[Task]:
    """Returns the public functions and classes. One that calls another comes before it."""
    found = {node.name: node for node in tree.body if isinstance(node, Task) and _is_task(node)}
    uses = {
        name: {getattr(inner, "id", "") for inner in ast.walk(node)} - {name}
        for name, node in found.items()
    }
    ordered: list[Task] = []
    while found:
        unused = (name for name in found if not any(name in uses[other] for other in found))
        ordered.append(found.pop(next(unused, next(iter(found)))))
    return ordered


def _is_task(node: Task) -> bool:
    if node.name.startswith(("_", "test_")) or node.name == "main" or is_stub(node):
        return False
    if isinstance(node, ast.FunctionDef):
        return True
    is_abstract = "abstractmethod" in ast.unparse(node)
    return not is_abstract and not any(ast.unparse(b).endswith(_NOT_TASKS) for b in node.bases)


def main_program(tree: ast.Module) -> list[ast.stmt]:
    """Returns the top-level statements that do more than define something."""
    return [node for node in tree.body if not _is_given(node) and not isinstance(node, Task)]


def _is_given(node: ast.stmt) -> bool:
    match node:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
            return name.isupper() and value is not None and "input(" not in ast.unparse(value)
    return isinstance(node, ast.Import | ast.ImportFrom) or is_bare_constant(node)


def with_markers(source: str, hides_program: bool) -> str:
    """Puts markers around each function's body, each private helper and the main program.

    Without `hides_program`, top-level code stays in the starter, as it only tries the functions.
    """
    source = _with_bodies_on_own_lines(source)
    tree, lines = ast.parse(source), source.rstrip("\n").split("\n")
    stretches: list[tuple[int, int, str]] = []
    for first, last, indent in _stretches(tree, lines, hides_program):
        # The comments above a statement may give it away.
        while (
            first > 1
            and lines[first - 2].strip()[:1] in ("#", "")
            and not lines[first - 2].startswith("#!")
        ):
            first -= 1
        while not lines[first - 1].strip():
            first += 1
        if (
            stretches
            and stretches[-1][2] == indent
            and not "".join(lines[stretches[-1][1] : first - 1]).strip()
        ):
            first = stretches.pop()[0]
        stretches.append((first, last, indent))
    for first, last, indent in reversed(stretches):
        lines[first - 1 : last] = [indent + BEGIN, *lines[first - 1 : last], indent + END]
    return "\n".join(lines) + "\n"


def _stretches(
    owner: ast.Module | ast.ClassDef, lines: list[str], hides_program: bool
) -> Iterator[tuple[int, int, str]]:
    def around(block: list[ast.stmt]) -> tuple[int, int, str]:
        first = min(node.lineno for node in [block[0], *getattr(block[0], "decorator_list", [])])
        return first, block[-1].end_lineno or first, lines[first - 1][: block[0].col_offset]

    program = main_program(owner) if isinstance(owner, ast.Module) and hides_program else []
    for node in owner.body:
        if isinstance(node, Task) and node.name.startswith("_") and not node.name.endswith("__"):
            yield around([node])
        elif isinstance(node, ast.ClassDef):
            yield from _stretches(node, lines, hides_program)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not is_stub(node):
            yield around(node.body[1:] if ast.get_docstring(node) else node.body)
        elif node in program and not ast.unparse(node).endswith("'__main__':\n    main()"):
            yield around([node])


def _with_bodies_on_own_lines(source: str) -> str:
    """Breaks each line such as `def f(x): return x` or `a = 1; b = 2`, since a marker needs one."""
    lines, tree = source.encode().split(b"\n"), ast.parse(source)
    owners = [tree, *(node for node in ast.walk(tree) if isinstance(node, Task))]
    starts = [(node, owner) for owner in owners for node in owner.body]
    for node, owner in sorted(starts, key=lambda pair: (-pair[0].lineno, -pair[0].col_offset)):
        line = lines[node.lineno - 1]
        if before := line[: node.col_offset].rstrip().removesuffix(b";"):
            depth = 0 if isinstance(owner, ast.Module) else getattr(owner, "col_offset", 0) + 4
            lines[node.lineno - 1] = before + b"\n" + b" " * depth + line[node.col_offset :]
    return b"\n".join(lines).decode()


def is_program(tree: ast.Module) -> bool:
    """Returns whether the top level is a task, and does not merely try out the functions."""
    top = main_program(tree)
    if not tasks_in(tree):
        return bool(top)
    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    draws = any("turtle" in ast.unparse(node) for node in imports)
    acts = any(not isinstance(node, ast.Assign | ast.AnnAssign) for node in top)
    return acts and (draws or bool(re.search(_DEALINGS, code_reached(top, tree))))


def is_left_to_write(node: Task, marked: set[int]) -> bool:
    own = range(node.lineno, (node.end_lineno or 0) + 1)
    # Students get all that is outside the markers, and not even the name of what is inside.
    return not marked or (not marked.isdisjoint(own) and node.lineno not in marked)


def unreached(checked: Sequence[ast.AST], reached: set[int]) -> list[int]:
    """Returns the first line of each block that no case runs, unless that lies in another such."""
    found, owners = [], list(checked)
    for owner in owners:
        for name in ("body", "orelse", "handlers", "cases"):
            block = [node for node in getattr(owner, name, []) if not is_bare_constant(node)]
            is_run = isinstance(owner, ast.Module | ast.ClassDef) or name in ("handlers", "cases")
            if block and not is_run and block[0].lineno not in reached:
                found.append(block[0].lineno)
            else:
                owners += block
    return sorted(set(found))
