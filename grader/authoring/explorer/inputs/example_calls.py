"""Reads example arguments from the calls that a solution shows in its text, or makes as it runs."""

import ast
import contextlib
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from ..values.shapes import WrittenCall

Arguments = tuple[Any, ...]
_LIBRARY_VALUES = ("np.array", "pd.DataFrame", "pd.Series")
_LONGEST_COLLECTION = 39


def with_constants_filled_in(text: str, tree: ast.Module) -> str:
    """Returns the text with its value for each argument that is a constant, such as FULL_HOUSE."""
    values = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant(value)) if name.isupper():
                values[name] = repr(value)
    return re.sub(r"(?:(?<=\()|(?<=, ))[A-Z]\w*(?=[,)])", lambda m: values.get(m[0], m[0]), text)


def calls_shown_in(text: str, name: str, classes: Sequence[str]) -> list[Arguments]:
    """Returns the arguments of each different call of `name` that a text shows with plain values.

    The call may stand in code, in a docstring or in a comment.
    """
    found = {}
    for call in (call for call in _calls_in(text, name) if not call.keywords):
        with contextlib.suppress(ValueError, TypeError):
            args = tuple(_literal_value(arg, classes) for arg in call.args)
            found[repr(args)] = args
    return list(found.values())


def calls_with_keywords_in(text: str, name: str) -> dict[str, Arguments]:
    """Returns the Python of each call of `name` with keywords, and the arguments before those."""
    found = {}
    for call in (call for call in _calls_in(text, name) if call.keywords):
        with contextlib.suppress(ValueError, TypeError):
            values = [*map(ast.literal_eval, [*call.args, *(one.value for one in call.keywords)])]
            found[ast.unparse(call)] = tuple(values[: len(call.args)])
    return found


def _calls_in(text: str, name: str) -> Iterator[ast.Call]:
    # A text that is being put together, as in `"Point(" + str(x) + ")"`, shows no call.
    for start in re.finditer(rf"(?<!def )(?<!class )\b{re.escape(name)}\((?!['\"] [+%])", text):
        call = _call_at_start(text[start.start() : start.end() + 1000])
        yield from [call] if isinstance(call, ast.Call) else []


def _call_at_start(text: str) -> ast.expr | None:
    """Parses the text up to the first closing bracket at which it is an expression."""
    for end in re.finditer(r"\)", text):
        with contextlib.suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
            return ast.parse(text[: end.end()], mode="eval").body
    return None


def parse_arguments(texts: Sequence[str]) -> Iterator[Arguments]:
    """Yields the value of each tuple of arguments, unless one of them is no plain value."""
    for text in texts:
        with contextlib.suppress(SyntaxError, ValueError):
            yield _literal_value(ast.parse(text, mode="eval").body, [])


def _literal_value(node: ast.expr, classes: Sequence[str]) -> Any:
    """Returns the value of a literal, which may also hold arrays and objects of these classes."""
    match node:
        case ast.Call(function, args, []):
            name = ast.unparse(function).removeprefix("program.")
            if name in (*classes, *_LIBRARY_VALUES):
                values = tuple(_literal_value(arg, classes) for arg in args)
                return WrittenCall(f"program.{name}" if name in classes else name, values)
        case ast.List(items) | ast.Tuple(items):
            values = tuple(_literal_value(item, classes) for item in items)
            return list(values) if isinstance(node, ast.List) else values
    return ast.literal_eval(node)


def copy_as_example(value: Any) -> Any:
    """Copies an argument of a running call. What cannot be written down becomes `...`."""
    if type(value) in (list, tuple, set) and len(value) <= _LONGEST_COLLECTION:
        return type(value)(map(copy_as_example, value))
    if type(value) is dict and len(value) <= _LONGEST_COLLECTION:
        return {copy_as_example(key): copy_as_example(item) for key, item in value.items()}
    if type(value).__name__ == "ndarray":
        return WrittenCall("np.array", (copy_as_example(value.tolist()),))
    if type(value).__name__ == "Turtle":
        return WrittenCall("new_turtle", ())
    if isinstance(value, str):
        return str(value)
    if type(value) is float:
        return round(value, 2) if abs(value) < 1e15 else ...
    return value if value is None or type(value) in (int, bool) else ...
