"""Compares values, orders them by size, and shows them in messages."""

import contextlib
import hashlib
import math
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

from ...sandbox.array_parts import scalar
from ...sandbox.passing import as_passed
from ...sandbox.wire import Ref
from ...text import shorten
from .arrays import Cells, cells_of

_SMALLEST_REST, LARGEST_REST = 1e-18, 1e-12  # Floats that should cancel leave a rest this large.
_SHOWN_ITEMS = 100  # more never fit a message


def is_number(value: object) -> bool:
    return isinstance(value, (int, float, Decimal, Fraction)) and not isinstance(value, bool)


def same(got: Any, due: Any, within: float | None = 0) -> bool:
    """Works like `==`, except that at any depth a boolean is no number, and NaN equals NaN.

    Numbers may differ by `within`. Where that is None, floats must agree to nine digits.
    """
    if type(got) is type(due) and type(due) in (int, bool, str) and got == due:
        return True
    got, due = scalar(got), scalar(due)
    if is_number(due):
        return is_number(got) and (got == due or _numbers_are_close(got, due, within))
    if isinstance(due, complex):
        return (is_number(got) or isinstance(got, complex)) and _numbers_are_close(got, due, within)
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
    if wanted := cells_of(due):
        return bool(found := cells_of(got)) and not _cell_difference(found, wanted, within)
    # Two objects are never compared: only what a story asks of them is.
    return type(got) is type(due) and (type(due) is Ref or bool(got == due))


def _numbers_are_close(got: Any, due: Any, within: float | None) -> bool:
    """Compares within a tolerance, by default that of floats' errors. NaN matches NaN."""
    if got != got or due != due:
        return bool(got != got and due != due)
    try:
        if {float, complex}.isdisjoint([type(got), type(due)]):
            return abs(Fraction(got) - Fraction(due)) <= (within or 0)
        gap = abs(complex(got) - complex(due))
        if within is None:
            within = float_error(abs(complex(got)), abs(complex(due)), isinstance(due, int))
        return complex(got) == complex(due) or (gap <= within and gap != math.inf)
    except OverflowError:  # infinite, or too large to be a float
        return False


def float_error(got: float, due: float, is_whole: bool = False) -> float:
    """Returns how far two right calculations of a float may differ, given their absolute values.

    Near 0 the limit is absolute: 0.1 + 0.2 - 0.3 gives 5e-17, which shares no digit with 0.
    """
    if not due or (not got and due > _SMALLEST_REST):
        return LARGEST_REST
    return due * (1e-14 if is_whole else 1e-9)


def _cell_difference(got: Cells | None, due: Cells, within: float | None) -> str:
    """Words the first difference in kind, labels, shape or cells, or returns ""."""
    if got is None or got.kind != due.kind:
        return f"It should be {due.noun}."
    for axis, own, labels in reversed(
        [*zip(("row", "column"), got.labels, due.labels, strict=False)]
    ):
        if not same(own, labels) and (axis == "column" or len(own) == len(labels)):
            return (
                f"Its {axis} labels are {show(own)} instead of {show(labels)}."
                + first_difference(own, labels)
            )
    if got.shape != due.shape:
        return f"Its shape is {got.shape} instead of {due.shape}."
    for number, (own, value) in enumerate(zip(got.values, due.values, strict=True)):
        if not same(own, value, within):
            how = f"{show(own)} instead of {show(value)}"
            return f"The first value that differs is {due.where(number)}: {how}."
    return ""


def _same_members(got: Any, due: Any, within: float | None) -> bool:
    if len(got) != len(due):
        return False
    order = canonical if within == 0 else size
    return same(sorted(got, key=order), sorted(due, key=order), within)


def canonical(value: Any) -> str:
    """Returns a text that is equal for values that count as the same, such as 2 and 2.0."""
    if type(value) in (int, str):
        return repr(value)
    if isinstance(value, (Decimal, Fraction)):
        with contextlib.suppress(OverflowError):
            value = float(value)
    if isinstance(value, float) and value.is_integer():
        return repr(int(value))
    if isinstance(value, dict):
        return f"dict{sorted((canonical(key), canonical(item)) for key, item in value.items())}"
    if isinstance(value, (set, frozenset)):
        return f"set{sorted(map(canonical, value))}"
    if isinstance(value, (list, tuple)):
        return f"{type(value).__name__}[{','.join(map(canonical, value))}]"
    if cells := cells_of(value):
        return canonical([*vars(cells).values()])
    return "object" if type(value) is Ref else repr(as_passed(value) or scalar(value))


def stable_repr(value: Any) -> str:
    """Returns a `repr` that is never cut short and is the same in every process, even for sets."""
    if type(value) in (int, str):
        return repr(value)
    if isinstance(value, dict):
        return f"dict({stable_repr(list(value.items()))})"
    if isinstance(value, (set, frozenset)):
        return f"{type(value).__name__}({','.join(sorted(map(stable_repr, value)))})"
    if isinstance(value, (list, tuple)):
        return f"{type(value).__name__}({','.join(map(stable_repr, value))})"
    if cells := cells_of(value):
        return stable_repr([*vars(cells).values()])
    if passed := as_passed(value):
        return stable_repr([passed.text, passed.written, passed.names])
    return value.slot if type(value) is Ref else repr(scalar(value))


def fingerprint(behaviour: Any) -> str:
    return hashlib.sha256(canonical(behaviour).encode()).hexdigest()[:16]


def size(value: Any) -> tuple[Any, ...]:
    """Returns a sort key that puts short before long, and near zero before far from zero."""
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
    cells = cells_of(value)
    return (4, len(cells.values) if cells else 0, canonical(value))


def show(value: Any, width: int = 200) -> str:
    if isinstance(value, (set, frozenset)) and value:  # A set's order differs between workers.
        return shorten("{" + ", ".join(map(show, sorted(value, key=size))) + "}", width)
    return shorten(repr(_trimmed_to_show(value)), width)


def _trimmed_to_show(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_trimmed_to_show, value[:_SHOWN_ITEMS]))
    if type(value) is dict:
        return {key: _trimmed_to_show(item) for key, item in islice(value.items(), _SHOWN_ITEMS)}
    return cells_of(value) or as_passed(value) or scalar(value)


def show_call(name: str, args: Any, named: dict[str, Any] | None = None) -> str:
    keywords = (f"{key}={show(value)}" for key, value in (named or {}).items())
    return f"{name}({', '.join([*map(show, args), *keywords])})"


def first_difference(got: Any, due: Any, within: float | None = 0) -> str:
    """Returns a line that says where two long values differ, since `show` may cut that off."""
    if cells := cells_of(due):
        return f"\n{_cell_difference(cells_of(got), cells, within)}"
    if type(got) is type(due) is tuple:  # several results at once
        for own, item in zip(got, due, strict=False):
            if cells_of(item) and not same(own, item, within):
                return first_difference(own, item, within)
    if type(got) is not type(due) or not isinstance(due, (str, list, tuple)) or len(due) < 30:
        return ""
    pairs = enumerate(zip(got, due, strict=False))
    at = next((index for index, pair in pairs if not same(*pair, within)), min(len(got), len(due)))
    part = slice(at, at + (20 if isinstance(due, str) else 3))
    return f"\nThey differ from position {at}: {show(got[part])} instead of {show(due[part])}."
