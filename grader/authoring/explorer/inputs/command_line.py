"""Reads from a solution which arguments its command line takes."""

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple


class Argument(NamedTuple):
    """Describes one argument or option of a command line."""

    name: str
    choices: Sequence[str] = ()
    has_value: bool = True


def command_line_of(tree: ast.Module) -> list[Argument]:
    """Lists the arguments that the code gives to `argparse`, or else takes from `sys.argv`."""
    found = []
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(_, "add_argument"), [*_, ast.Constant(str(name))]):
                named = {one.arg: one.value for one in node.keywords}
                listed = getattr(named.get("choices"), "elts", [])
                choices = [str(one.value) for one in listed if isinstance(one, ast.Constant)]
                found.append(Argument(name, choices, has_value="action" not in named))
    code = ast.unparse(tree)
    count = max(map(int, re.findall(r"argv\[(\d)", code)), default=0)
    names = {int(at): name for name, at in re.findall(r"(\w+) = [\w(.]*argv\[(\d)", code)}
    return found or [Argument(names.get(at, "")) for at in range(1, count + 1)]
