"""Decides when two spellings are the same function name, and when two calls are the same call."""

from collections.abc import Mapping, Sequence
from types import CodeType
from typing import Any

from . import wire


def plain(name: str) -> str:
    """Turns `fullHouse`, `FullHouse` and `full_house` all into `fullhouse`."""
    return name.replace("_", "").lower()


def call_key(value: Any) -> str:
    """Returns one key for an equal list, tuple or array, since students pass any of them."""
    kind = type(value)
    if kind is int or (kind is list and {int}.issuperset(map(type, value))):
        return repr(value)
    if kind.__module__ == "numpy":
        value = value.tolist()
    elif kind.__module__.startswith("pandas"):  # pandas' repr leaves out the middle rows
        return str(wire.encode(value))
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(call_key, value))}]"
    if isinstance(value, (set, frozenset)):
        return f"{{{', '.join(sorted(map(call_key, value)))}}}"
    return repr(int(value) if isinstance(value, float) and value.is_integer() else value)


def parameters_of(function: object) -> list[str]:
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    return list(code.co_varnames[: code.co_argcount]) if isinstance(code, CodeType) else []


def bound(
    parameters: Sequence[str], args: Sequence[Any], named: Mapping[str, Any]
) -> tuple[list[Any], str]:
    """Returns the arguments in the parameters' order, and a key for the call however spelt."""
    given, left = list(args), dict(named)
    while len(given) < len(parameters) and parameters[len(given)] in left:
        given.append(left.pop(parameters[len(given)]))
    return given, call_key(given) + "".join(f" {n}={call_key(left[n])}" for n in sorted(left))
