"""Tells the tasks in a solution, which are what students must write, from the rest of its code."""

import ast
import re
from collections.abc import Sequence

from ...sandbox.scopes import is_bare_constant
from ...sandbox.stubs import is_stub
from ..explorer.inputs.reach import code_reached

Definition = ast.FunctionDef | ast.ClassDef
_DEALINGS = r"\b(argv|argparse|stdin|random\.|(input|open|show|savefig|save|connect|read_\w+)\()"
_NOT_TASKS = ("Exception", "Error", "Enum", "Protocol", "ABC", "TestCase")


def tasks_in(tree: ast.Module) -> list[Definition]:
    """Returns the public functions and classes. One that calls another comes before it."""
    found = {
        node.name: node for node in tree.body if isinstance(node, Definition) and _is_task(node)
    }
    uses = {
        name: {getattr(inner, "id", "") for inner in ast.walk(node)} - {name}
        for name, node in found.items()
    }
    ordered: list[Definition] = []
    while found:
        unused = (name for name in found if not any(name in uses[other] for other in found))
        ordered.append(found.pop(next(unused, next(iter(found)))))
    return ordered


def _is_task(node: Definition) -> bool:
    """Returns whether students would be asked to write this, unlike `main` or an exception."""
    if node.name.startswith(("_", "test_")) or node.name == "main" or is_stub(node):
        return False
    if isinstance(node, ast.FunctionDef):
        return True
    is_abstract = re.search("abstractmethod|raise NotImplementedError", ast.unparse(node))
    return not is_abstract and not any(ast.unparse(b).endswith(_NOT_TASKS) for b in node.bases)


def main_program(tree: ast.Module) -> list[ast.stmt]:
    """Returns the top-level statements that do more than define something."""
    return [node for node in tree.body if not _is_given(node) and not isinstance(node, Definition)]


def _is_given(node: ast.stmt) -> bool:
    """Returns whether a top-level statement is an import, a docstring or a named constant."""
    match node:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
            return name.isupper() and value is not None and "input(" not in ast.unparse(value)
    return isinstance(node, ast.Import | ast.ImportFrom) or is_bare_constant(node)


def is_program(tree: ast.Module) -> bool:
    """Returns whether the top level is a task, and does not merely try out the functions."""
    top = main_program(tree)
    if not tasks_in(tree):
        return bool(top)
    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    draws = any("turtle" in ast.unparse(node) for node in imports)
    acts = any(not isinstance(node, ast.Assign | ast.AnnAssign) for node in top)
    return acts and (draws or bool(re.search(_DEALINGS, code_reached(top, tree))))


def names_used_by_others(tasks: Sequence[Definition | ast.Module], tree: ast.Module) -> set[str]:
    """Returns the names of those functions and classes that another of the tasks relies on."""
    used = set()
    for task in tasks:
        code = code_reached(main_program(tree) if task is tree else [task], tree)
        used |= set(re.findall(r"(?m)^(?:def|class) (\w+)", code)) - {getattr(task, "name", "")}
    return used


def is_left_to_write(node: Definition, marked: set[int]) -> bool:
    """Returns whether the starter has this definition's name, and leaves its body to students."""
    own = range(node.lineno, (node.end_lineno or 0) + 1)
    # Students get all that is outside the markers, and not even the name of what is inside.
    return not marked or (not marked.isdisjoint(own) and node.lineno not in marked)


def unreached_lines(checked: Sequence[ast.AST], reached: set[int]) -> list[int]:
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
