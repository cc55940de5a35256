"""When two values are the same, which of two inputs is smaller, and how a value is shown."""

import hashlib
import math
from typing import Any

from ..text import shorten


def is_number(value: object) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def same(got: Any, due: Any, within: float = 0) -> bool:
    """Like `==`, but at any depth a boolean is not a number. NaN is the same as NaN."""
    if type(got) is type(due) and type(due) in (int, bool, str) and got == due:
        return True
    if is_number(due):
        return is_number(got) and (got == due or _close(got, due, within))
    if isinstance(due, (list, tuple)):
        kind = list if isinstance(due, list) else tuple
        if not isinstance(got, kind) or len(got) != len(due):
            return False
        return all(same(*pair, within) for pair in zip(got, due, strict=True))
    if isinstance(due, dict):
        if not isinstance(got, dict) or not _same_members(got, due, 0):
            return False
        return all(same(got[key], item, within) for key, item in due.items() if key == key)
    if isinstance(due, (set, frozenset)):
        return isinstance(got, (set, frozenset)) and _same_members(got, due, within)
    return type(got) is type(due) and bool(got == due)


def _close(got: float, due: float, within: float) -> bool:
    try:
        return abs(got - due) <= within or (math.isnan(got) and math.isnan(due))
    except OverflowError:  # an integer too large to be a float
        return False


def _same_members(got: Any, due: Any, within: float) -> bool:
    if len(got) != len(due):
        return False
    order = size if within else canonical
    return same(sorted(got, key=order), sorted(due, key=order), within)


def canonical(value: Any) -> str:
    """A text that is equal for values that are the same."""
    if isinstance(value, float) and value.is_integer():
        return repr(int(value))
    if isinstance(value, dict):
        return f"dict{sorted((canonical(key), canonical(item)) for key, item in value.items())}"
    if isinstance(value, (set, frozenset)):
        return f"set{sorted(map(canonical, value))}"
    if isinstance(value, (list, tuple)):
        return f"{type(value).__name__}[{','.join(map(canonical, value))}]"
    return repr(value)


def stable_repr(value: Any) -> str:
    """Like `repr`, but the same in every process, which that of a set of texts is not."""
    text = repr(value)
    if "{" not in text:
        return text
    if isinstance(value, dict):
        return f"dict{list(map(stable_repr, value.items()))}"
    if isinstance(value, (set, frozenset)):
        return f"{type(value).__name__}{sorted(map(stable_repr, value))}"
    if isinstance(value, (list, tuple)):
        return f"{type(value).__name__}{list(map(stable_repr, value))}"
    return text


def fingerprint(behaviour: Any) -> str:
    return hashlib.sha256(canonical(behaviour).encode()).hexdigest()[:16]


def size(value: Any) -> tuple[Any, ...]:
    """Sorts short before long, and near zero before far from it."""
    if type(value) is int or is_number(value):
        return (0, abs(value), value < 0)
    if isinstance(value, str):
        return (1, len(value), value)
    if isinstance(value, (list, tuple)):
        return (2, len(value), [size(item) for item in value])
    if isinstance(value, (dict, set, frozenset)):
        return (
            3,
            len(value),
            sorted(map(size, value.items() if isinstance(value, dict) else value)),
        )
    return (4, 0, repr(value))


def show(value: Any, width: int = 200) -> str:
    if isinstance(value, (set, frozenset)) and value:  # whose own order differs between workers
        return shorten("{" + ", ".join(map(show, sorted(value, key=size))) + "}", width)
    return shorten(repr(value), width)


def show_call(name: str, args: Any, named: dict[str, Any] | None = None) -> str:
    keywords = (f"{key}={show(value)}" for key, value in (named or {}).items())
    return f"{name}({', '.join([*map(show, args), *keywords])})"


def first_difference(got: Any, due: Any) -> str:
    """Long values are cut short when shown, perhaps before the place where they differ."""
    if type(got) is not type(due) or not isinstance(due, (str, list, tuple)) or len(due) < 30:
        return ""
    pairs = enumerate(zip(got, due, strict=False))
    at = next((index for index, pair in pairs if not same(*pair)), min(len(got), len(due)))
    part = slice(at, at + (20 if isinstance(due, str) else 3))
    return f"\nThey differ from position {at}: {show(got[part])} instead of {show(due[part])}."
