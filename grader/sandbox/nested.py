"""Finds and replaces things inside lists, tuples, sets and dictionaries."""

from collections.abc import Callable
from typing import Any

from . import array_parts

Kinds = type | tuple[type, ...]


def replaced(value: Any, kind: Kinds, replace: Callable[[Any], Any]) -> Any:
    """Copies the collections in `value`, with `replace(x)` for each x of that `kind`."""
    if isinstance(value, kind):
        return replace(value)
    if type(value) is dict:
        return dict(replaced(list(value.items()), kind, replace))
    if type(value) in (list, tuple, set, frozenset):
        return type(value)(replaced(item, kind, replace) for item in value)
    return value


def found(value: Any, kind: Kinds) -> list[Any]:
    """Lists the things of that `kind` in a value, at any depth."""
    if isinstance(value, kind):
        return [value]
    if isinstance(value, (list, tuple, set, frozenset, dict)):
        items = value.items() if isinstance(value, dict) else value
        return [thing for item in items for thing in found(item, kind)]
    return []


def collections_in(value: Any) -> list[Any]:
    """Lists the value itself, if it is a collection, and every collection inside it."""
    if not isinstance(value, (list, tuple, set, frozenset, dict)):
        return []
    items = value.values() if isinstance(value, dict) else value
    return [value, *(one for item in items for one in collections_in(item))]


def has_shared_part(value: Any) -> bool:
    """Says whether one list, set or dictionary stands in two places, as in `[[0] * 3] * 3`."""
    seen, pending = set(), [value]
    for one in pending:  # The list grows.
        if type(one) in (list, set, dict):
            if id(one) in seen:
                return True
            seen.add(id(one))
        if type(one) in (list, tuple, dict):
            pending += one.values() if type(one) is dict else one
    return False


def overwrite(argument: Any, after: Any) -> None:
    """Gives an argument the contents that a call in another process has left in its copy."""
    if isinstance(argument, (dict, set)):
        argument.clear()
        argument.update(after)
    elif isinstance(argument, (list, bytearray)) or array_parts.array_kind(argument) == "ndarray":
        argument[:] = after
