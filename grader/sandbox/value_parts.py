"""Sends values that JSON lacks, such as dates and exact numbers, as a tag and plain parts."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

Parts = tuple[str, list[Any]]

_MAX_RANGE = 1_000_000  # a check may well make a list of it
_MAX_EXPONENT = 1000


@dataclass(frozen=True, repr=False)
class Passed:
    """Describes a function of the checks' for a guest, which makes it anew.

    `source` is run with the `names`, and leaves it in the variable `passed`. What comes back from
    a guest has only its `text`, so that no student can have code run beside the solution.
    """

    text: str
    source: str = field(default="", compare=False)
    names: dict[str, Any] = field(default_factory=dict, compare=False)
    written: str = field(default="", compare=False)  # its code, the same in every Python

    def __repr__(self) -> str:
        return self.text


# This describes a value if it is a function that may cross. The worker's `passing` and the guest's
# `calls` each put their own here.
as_passed: Callable[[Any], Passed | None] = lambda value: None  # noqa: E731


def take_apart(value: Any) -> Parts | None:
    """Returns the tag and plain parts of such a value, or None for any other."""
    kind = type(value)
    if passed := as_passed(value):
        return "function", [passed.text, passed.source, passed.names]
    for base in (datetime, date, time):
        if issubclass(kind, base):
            return base.__name__, [base.isoformat(value)]
    if issubclass(kind, timedelta):
        return "timedelta", [value.days, value.seconds, value.microseconds]
    if issubclass(kind, (bytes, bytearray)):
        return "bytes" if issubclass(kind, bytes) else "bytearray", [str(value, "latin-1")]
    if issubclass(kind, complex):
        return "complex", [value.real, value.imag]
    if issubclass(kind, Fraction):
        return "fraction", [value.numerator, value.denominator]
    if issubclass(kind, Decimal) and _is_usable(value):
        return "decimal", [Decimal.__str__(value)]
    if kind is slice or (kind is range and _is_usable(value)):
        return kind.__name__, [value.start, value.stop, value.step]
    return None


def _is_usable(value: Decimal | range) -> bool:
    if isinstance(value, range):
        return not value[_MAX_RANGE:]
    return not value.is_snan() and abs(value.adjusted()) <= _MAX_EXPONENT


def _refusing_unusable(make: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps `make` so that it refuses a huge range or Decimal, or a signalling NaN."""

    def build(*parts: Any) -> Any:
        if not _is_usable(value := make(*parts)):
            raise ValueError("past the limits")
        return value

    return build


BUILDERS: dict[str, Callable[..., Any]] = {
    "datetime": datetime.fromisoformat,
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "timedelta": timedelta,
    "bytes": lambda text: text.encode("latin-1"),
    "bytearray": lambda text: bytearray(text, "latin-1"),
    "complex": complex,
    "fraction": lambda top, bottom: Fraction(operator.index(top), operator.index(bottom)),
    "decimal": _refusing_unusable(Decimal),
    "range": _refusing_unusable(range),
    "slice": slice,
    "function": lambda text, source, names: Passed(str(text)[:200]),
}
