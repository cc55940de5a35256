"""When two spellings are the same function name, and two calls the same call."""

from typing import Any


def plain(name: str) -> str:
    """`fullHouse`, `FullHouse` and `full_house` all give `fullhouse`."""
    return name.replace("_", "").lower()


def call_key(value: Any) -> str:
    """Loose on purpose: students hand their own helpers tuples and arrays as well as lists."""
    kind = type(value)
    if kind is int or (kind is list and {int}.issuperset(map(type, value))):
        return repr(value)
    if kind.__module__ == "numpy":
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(call_key, value))}]"
    if isinstance(value, (set, frozenset)):
        return f"{{{', '.join(sorted(map(call_key, value)))}}}"
    return repr(int(value) if isinstance(value, float) and value.is_integer() else value)
