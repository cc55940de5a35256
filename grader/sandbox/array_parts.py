"""Sends NumPy's and pandas' values as a tag and plain parts, importing neither until needed."""

import importlib
import re
import sys
from collections.abc import Callable
from typing import Any

from .value_parts import Parts

_CLASSES = {"ndarray": "numpy", "Series": "pandas", "DataFrame": "pandas", "Index": "pandas"}
# The library infers any other dtype, since a name such as V999999999 could use up all memory.
_SAFE_DTYPE = re.compile(
    r"(u?int|float|complex)\d{1,3}|bool(ean)?|object|category|str(ing)?"
    r"|(datetime|timedelta)64\[\w{1,2}\]",
    re.IGNORECASE,
)
_MAX_TEXT_CELLS = 20_000_000  # characters, as each cell takes the room of the longest


def array_kind(value: object) -> str:
    """Returns "ndarray", "Series", "DataFrame" or "Index" for such a value, and else ""."""
    for name, library in _CLASSES.items():
        if issubclass(type(value), getattr(sys.modules.get(library), name, ())):
            return name
    return ""


def scalar(value: Any) -> Any:
    """Turns a scalar of NumPy or pandas into Python's own, and a missing value into None."""
    library, name = type(value).__module__.partition(".")[0], type(value).__name__
    if library == "pandas" and name in ("NAType", "NaTType"):
        return None
    if library == "pandas" and name == "Timestamp":
        return value.to_pydatetime(warn=False)
    if library == "pandas" and name == "Timedelta":
        return value.to_pytimedelta()
    if library == "numpy" and getattr(value, "shape", None) == () and hasattr(value, "item"):
        # For nanoseconds, `item` would give an int.
        if value.dtype.kind in "mM" and value.dtype.name.endswith("[ns]"):
            value = value.astype(value.dtype.name.replace("[ns]", "[us]"))
        return value.item()
    return value


def as_array(value: Any) -> Any:
    """Turns one of pandas' own arrays, such as `unique` gives for text, into one of NumPy's."""
    own = getattr(sys.modules.get("pandas.api.extensions"), "ExtensionArray", ())
    is_own = issubclass(type(value), own)
    return sys.modules["numpy"].asarray(value) if is_own else value


def take_apart(value: Any) -> Parts | None:
    """Returns the tag and plain parts of a NumPy or pandas value, or None for any other."""
    kind = array_kind(value)
    if kind == "ndarray":
        cells = sys.modules["numpy"].asarray(value).ravel().tolist()
        return kind, ["str" if value.dtype.kind == "U" else value.dtype.name, value.shape, cells]
    if kind == "Index":
        return kind, [str(value.dtype), value.tolist(), list(value.names)]
    if kind == "Series":
        return kind, [str(value.dtype), value.tolist(), value.index, value.name]
    if kind == "DataFrame":
        columns = [[str(column.dtype), column.tolist()] for _, column in value.items()]
        return kind, [columns, value.index, value.columns]
    if type(value).__module__.startswith("pandas"):  # the labels that grouping makes
        if type(value).__name__ == "Period":
            return "Period", [str(value.start_time), value.freqstr]
        if type(value).__name__ == "Interval":
            return "Interval", [value.left, value.right, value.closed]
    return None


def _safe_dtype(name: str) -> str | None:
    return name if _SAFE_DTYPE.fullmatch(name) else None


def _pandas() -> Any:
    return importlib.import_module("pandas")


def _build_array(dtype: str, shape: tuple[int, ...], cells: list[Any]) -> Any:
    numpy = importlib.import_module("numpy")
    if dtype == "str" and len(cells) * max(map(len, cells), default=0) <= _MAX_TEXT_CELLS:
        return numpy.array(cells, str).reshape(shape)
    return numpy.fromiter(
        cells, object if dtype == "str" else _safe_dtype(dtype) or object
    ).reshape(shape)


def _build_index(dtype: str, labels: list[Any], names: list[Any]) -> Any:
    if len(names) > 1:
        return _pandas().MultiIndex.from_tuples(labels, names=names)
    return _pandas().Index(list(labels), _safe_dtype(dtype), name=names[0], tupleize_cols=False)


def _build_series(dtype: str, cells: list[Any], index: Any = None, name: Any = None) -> Any:
    return _pandas().Series(list(cells), index, _safe_dtype(dtype), name)


def _build_frame(columns: list[Any], index: Any, labels: Any) -> Any:
    series = {number: _build_series(*column) for number, column in enumerate(columns)}
    if any(len(column) != len(index) for column in series.values()):
        raise ValueError("a column of another length")
    return _pandas().DataFrame(series, range(len(index))).set_axis(index).set_axis(labels, axis=1)


BUILDERS: dict[str, Callable[..., Any]] = {
    "ndarray": _build_array,
    "Index": _build_index,
    "Series": _build_series,
    "DataFrame": _build_frame,
    "Period": lambda start, frequency: _pandas().Period(start, frequency),
    "Interval": lambda left, right, closed: _pandas().Interval(left, right, closed),
}
