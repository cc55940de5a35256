"""Reads from a solution which arguments its command line takes."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from ..usage.reader import usage_in
from ..usage.usage import ITEM, Usage


class Argument(NamedTuple):
    """Describes one argument or option of a command line."""

    name: str
    usage: Usage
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
                usage = usage_in(tree).attributes[name.strip("-").replace("-", "_")]
                usage.note(f"{ast.unparse(named.get('type', node))} text")
                found.append(Argument(name, usage, choices, has_value="action" not in named))
    words = usage_in(tree).attributes["argv"]
    own = words.columns[1:] or [words[ITEM]] * ("skips first" in words.signs)
    return found or [Argument(one.label, one) for one in own]
