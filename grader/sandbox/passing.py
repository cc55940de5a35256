"""Describes a function that a check passes to a program, with all that the function uses.

It then runs in the guest, under the guest's limits, however the program calls it.
"""

import ast
import dis
import functools
import linecache
import operator
import sys
from collections.abc import Callable
from types import BuiltinMethodType, CodeType, FunctionType, ModuleType
from typing import Any

from ..errors import AuthorError
from . import nested, value_parts, wire
from .value_parts import Passed

_IMPORT = "import importlib, operator\npassed = importlib.import_module({!r})"


def as_passed(value: Any, users: tuple[Any, ...] = ()) -> Passed | None:
    """Returns None for anything that cannot be passed. `users` are the functions that led here."""
    if not callable(value):
        return value if type(value) is Passed else None
    if isinstance(value, FunctionType):
        value = vars(value).get("stands_for", value)  # The checks have a `len` of their own.
    if isinstance(value, functools.partial):
        names = {"parts": _usable([value.func, value.args, value.keywords], "partial", users)}
        source = "import functools\npassed = functools.partial(parts[0], *parts[1], **parts[2])"
        return Passed(f"partial({names['parts'][0]!r}, ...)", source, names)
    if isinstance(value, operator.itemgetter | operator.attrgetter | operator.methodcaller):
        return Passed(repr(value), f"import operator\npassed = {value!r}")
    if of_library := _of_library(value):
        return of_library
    if isinstance(value, BuiltinMethodType):
        names = {"owner": _usable(value.__self__, value.__name__, users)}
        return Passed(value.__qualname__, f"passed = owner.{value.__name__}", names)
    if isinstance(value, FunctionType) and _is_authors(value.__globals__.get("__name__")):
        return _as_passed_source(value, users)
    return None


def _is_authors(module: object) -> bool:
    return str(module).startswith("assignment ")


def _is_library(module: object) -> bool:
    return not _is_authors(module) and str(module).partition(".")[0] != "grader"


def _of_library(value: Any) -> Passed | None:
    """Describes a function or a class that any Python can import, such as len or str.upper."""
    if not _is_library(type(value).__module__):  # Any attribute of a handle would be a step.
        return None
    module = getattr(getattr(value, "__objclass__", value), "__module__", None) or ""
    name = getattr(value, "__qualname__", "")
    found: Any = sys.modules.get(module) if _is_library(module) else None
    for part in name.split("."):
        found = getattr(found, part, None)
    if found is not value:
        return None
    source = f"{_IMPORT.format(module)}\npassed = operator.attrgetter({name!r})(passed)"
    return Passed(name, source)


def _as_passed_source(function: FunctionType, users: tuple[Any, ...]) -> Passed:
    code = function.__code__
    if function in users:
        raise AuthorError(f"{code.co_name} cannot be passed, as it calls itself by way of another.")
    source, written, used = _source_of(code)
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    scope = function.__globals__ | {name: cell.cell_contents for name, cell in cells}
    names = {name: scope[name] for name in sorted(used & scope.keys())}
    own = [name for name, value in names.items() if value is function]
    names = {name: value for name, value in names.items() if name not in own}
    names["__defaults__"] = function.__defaults__, function.__kwdefaults__
    names = {n: _usable(value, n, (*users, function)) for n, value in names.items()}
    source += "".join(f"\n{name} = passed" for name in own)
    text = " ".join(written.split()) if code.co_name == "<lambda>" else code.co_name
    if given := [f"{name}={names[name]!r}" for name in code.co_freevars if name in names]:
        text += f" (with {', '.join(given)})"
    return Passed(text[:200], source, names, written)


def _usable(value: Any, name: str, users: tuple[Any, ...]) -> Any:
    """Returns a value that a function uses, with each module and function in it described."""

    def part(one: Any) -> Any:
        if isinstance(one, ModuleType) and _is_library(one.__name__):
            return Passed(one.__name__, _IMPORT.format(one.__name__))
        return as_passed(one, users) or one

    value = nested.replaced(value, (ModuleType, Callable), part)  # type: ignore[arg-type]
    for opaque in nested.found(wire.decode(wire.encode(value)), wire.Opaque):
        raise AuthorError(
            f"a function that is passed to a program uses {name}, and {opaque.description} "
            "cannot cross to another process."
        )
    return value


@functools.cache
def _source_of(code: CodeType) -> tuple[str, str, frozenset[str]]:
    """Returns code that defines a function, its text as it is written, and the names it uses."""
    text = "".join(linecache.getlines(code.co_filename))
    found = [node for node in ast.walk(ast.parse(text)) if _is_definition_of(node, code)]
    if not found:
        raise AuthorError(f"{code.co_name} cannot be passed, as its text is not to be found.")
    node: Any = found[-1]  # Of lambdas within one another, the walk meets the innermost last.
    written = ast.get_source_segment(text, node) or ""
    # Defaults, annotations and decorators were worked out where the function was written.
    node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
    node.decorator_list, node.returns = [], None
    for inner in ast.walk(node):
        if isinstance(inner, ast.arg):
            inner.annotation = None
        elif isinstance(inner, ast.Nonlocal) and set(inner.names) <= set(code.co_freevars):
            inner.__class__ = ast.Global  # type: ignore[assignment]
    source = f"passed = {ast.unparse(node)}"
    if isinstance(node, ast.FunctionDef):
        source = f"{ast.unparse(node)}\npassed = {node.name}"
    source += "\npassed.__defaults__, passed.__kwdefaults__ = __defaults__"
    return source, written, frozenset([*code.co_freevars, *_global_names_read(code)])


def _global_names_read(code: CodeType) -> set[str]:
    inner = (_global_names_read(one) for one in code.co_consts if isinstance(one, CodeType))
    steps = dis.get_instructions(code)
    return {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}.union(*inner)


def _is_definition_of(node: ast.AST, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first = min([node.lineno, *(one.lineno for one in node.decorator_list)])
        return (node.name, first) == (code.co_name, code.co_firstlineno)
    if not isinstance(node, ast.Lambda) or code.co_name != "<lambda>":
        return False
    body, is_on_its_line = node.body, node.lineno == code.co_firstlineno
    start, end = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    steps = (step for step in dis.get_instructions(code) if step.opname != "RETURN_VALUE")
    spans = [step.positions for step in steps if step.positions and step.positions.end_col_offset]
    return is_on_its_line and all(
        start <= (span.lineno, span.col_offset) and (span.end_lineno, span.end_col_offset) <= end
        for span in spans
    )


value_parts.as_passed = as_passed
