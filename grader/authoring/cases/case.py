"""Holds a case that the explorer found, as Python for a check."""

import ast
import builtins
import contextlib
import importlib
import linecache
from dataclasses import dataclass
from typing import Any

from ... import new_turtle, script
from ...errors import GraderError
from ...judging.objects.handle import length
from ...versions import digest

LIBRARIES = {"np": "numpy", "pd": "pandas"}
_LIBRARY_VALUES = ("np.array", "pd.DataFrame", "pd.Series")
_NAMES: dict[str, Any] = {"script": script, "new_turtle": new_turtle}
_NAMES |= {name: vars(builtins)[name] for name in ("range", "set", "list", "str", "repr")}
_NAMES |= {name: vars(builtins)[name] for name in ("abs", "float", "bool", "setattr")}
_NAMES |= {"len": length, "suppress": contextlib.suppress, "Exception": Exception}
_SYNTAX = (
    *(ast.Module, ast.Expr, ast.Assign, ast.Return, ast.For, ast.With, ast.withitem),
    *(ast.Lambda, ast.arguments, ast.arg, ast.Call, ast.keyword),
    *(ast.Constant, ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Name, ast.Attribute, ast.Subscript),
    *(ast.UnaryOp, ast.BinOp, ast.Compare, ast.unaryop, ast.operator, ast.cmpop, ast.expr_context),
)


@dataclass(frozen=True)
class Case:
    """Holds one expression for `on=` or, if it is a story, a statement on each of its lines.

    `branches` name the lines and conditions of the solution's that it reaches.
    """

    lines: tuple[str, ...]
    is_story: bool
    branches: frozenset[str]

    def __post_init__(self) -> None:
        # The text comes out of the sandbox and is run outside it, so it may only build values.
        if not all(map(_only_builds_values, self.lines)):
            raise GraderError(f"The search gave a case that cannot be used: {self.lines!r}")

    @property
    def expression(self) -> str:
        """Returns the case as one expression. A story then ends at its first exception."""
        if not self.is_story:
            return self.lines[0]
        steps = []
        for line in self.lines:
            match ast.parse(line).body[0]:
                case ast.Assign([ast.Attribute(owner, attribute)], value):
                    steps.append(
                        f"setattr({ast.unparse(owner)}, {attribute!r}, {ast.unparse(value)})"
                    )
                case ast.Assign([name], value):
                    steps.append(f"{ast.unparse(name)} := {ast.unparse(value)}")
                case ast.For(_, times, [repeated]):
                    steps.append(f"[{ast.unparse(repeated)} for _ in {ast.unparse(times)}]")
                case ast.With(_, [refused]):
                    steps.append(ast.unparse(refused))
                    break
                case ast.Expr(value) | ast.Return(ast.expr() as value):
                    steps.append(ast.unparse(value))
        # What a story returns is compared too, and that would insist on each call's None.
        return f"lambda program: len([{', '.join(steps)}])"

    def definition(self, name: str) -> str:
        return f"def {name}(program):\n" + "".join(f"    {line}\n" for line in self.lines)

    @property
    def names(self) -> set[str]:
        return {
            getattr(node, "id", "") for line in self.lines for node in ast.walk(ast.parse(line))
        }

    @property
    def has_collection(self) -> bool:
        """Returns whether it has a list, a dictionary or a set, which a program could change."""
        nodes = (node for line in self.lines for node in ast.walk(ast.parse(line)))
        return any(isinstance(node, ast.List | ast.Dict | ast.Set) for node in nodes)

    @property
    def libraries(self) -> set[str]:
        return self.names & LIBRARIES.keys()

    def value(self, as_expression: bool = True) -> Any:
        """Returns the object that `agree` takes in its `on=`, by running this case's Python."""
        names = _NAMES | {name: importlib.import_module(LIBRARIES[name]) for name in self.libraries}
        names["__builtins__"] = {"__import__": __import__}  # NumPy imports while it is called.
        is_expression = as_expression or not self.is_story
        source = f"case = {self.expression}\n" if is_expression else self.definition("case")
        # A lambda among the arguments is sent to a guest by its source, as one in a check is.
        names["__name__"], file = "assignment case", f"<case {digest(source)}>"
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
        exec(compile(source, file, "exec"), names)
        return names["case"]


def _only_builds_values(line: str) -> bool:
    """Returns whether a line has only literals, plain operations and public names."""
    try:
        nodes = list(ast.walk(ast.parse(line)))
    except (SyntaxError, ValueError):
        return False
    makers = [node for node in nodes if isinstance(node, ast.Attribute)]
    of_libraries = {node.value for node in makers if ast.unparse(node) in _LIBRARY_VALUES}
    for node in nodes:
        name = getattr(node, "id", None) or getattr(node, "attr", "")
        if not isinstance(node, _SYNTAX) or (name.startswith("_") and name != "_"):
            return False
        if name in LIBRARIES and isinstance(node, ast.Name) and node not in of_libraries:
            return False
    return "\n" not in line
