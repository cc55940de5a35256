"""Plain values as tagged JSON: the only thing that crosses between guest and worker.

None, booleans, numbers, text and lists stand for themselves. Anything else is `{tag: content}`.
"""

import contextlib
import json
import numbers
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

MAX_MESSAGE_BYTES = 32_000_000
MAX_VALUE_SIZE = 1_000_000  # items and characters together
MAX_DEPTH = 100
MAX_INTEGER_BITS = 10_000  # Python refuses to print integers not much longer than this

Message = dict[str, Any]

# Bound now, so that a student who replaces json.dumps does not replace ours.
_to_json = json.JSONEncoder(separators=(",", ":")).encode
_from_json = json.JSONDecoder().decode


class WireError(Exception):
    """A message is not one that our own code could have sent."""


class TooLargeError(Exception):
    """A value is past the size that may cross."""


@dataclass(frozen=True, eq=False, repr=False)
class Opaque:
    """Stands for a value that is not plain data. It is false, and equal to no other value."""

    description: str

    def __repr__(self) -> str:
        return f"<{self.description}>"

    def __bool__(self) -> bool:
        return False


def dump(message: Message) -> bytes:
    return _to_json(message).encode("ascii") + b"\n"


def load(line: bytes) -> Message:
    try:
        message = _from_json(line.decode("ascii"))
    except (ValueError, RecursionError) as error:
        raise WireError("not JSON") from error
    if not isinstance(message, dict):
        raise WireError("not a JSON object")
    return message


def encode_files(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: data.decode("latin-1") for name, data in files.items()}


def decode_files(files: Mapping[str, str]) -> dict[str, bytes]:
    return {name: text.encode("latin-1") for name, text in files.items()}


def dump_cases(cases: Iterable[Iterable[object]]) -> str:
    """The arguments of a batch of calls, as a text that can be kept and sent again."""
    return _to_json([list(map(encode, args)) for args in cases])


def load_cases(text: str) -> list[list[Any]]:
    cases: list[list[Any]] = _from_json(text)
    return decode(cases) if "{" in text else cases


def encode(value: object) -> Any:
    """Describe `value` without running any of its own methods, which could lie."""
    if type(value) is list and len(value) < 100:  # most arguments and results are this simple
        small = [item for item in value if type(item) is int and -999 < item < 999]
        if len(small) == len(value):
            return small
    elif type(value) is bool or (type(value) is int and -999 < value < 999):
        return value
    return _Encoder().encode(value)


class _Encoder:
    def __init__(self) -> None:
        self._room = MAX_VALUE_SIZE
        self._parents: list[int] = []

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise TooLargeError

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind is bool:
            return value
        if issubclass(kind, int):
            bits = int.bit_length(value)
            if bits > 64:
                self._spend(bits // 3 if bits <= MAX_INTEGER_BITS else MAX_VALUE_SIZE + 1)
            return int.__int__(value)
        if issubclass(kind, float):
            return float.__float__(value)
        if issubclass(kind, str):
            self._spend(str.__len__(value))
            return str.__str__(value)
        for base in (list, tuple, dict, set, frozenset):
            if issubclass(kind, base):
                return self._collection(value, base)
        return self._other(value)

    def _collection(self, value: Any, base: Any) -> Any:
        if id(value) in self._parents:
            return {"opaque": f"a {base.__name__} that contains itself"}
        if len(self._parents) >= MAX_DEPTH:
            raise TooLargeError
        self._spend(base.__len__(value) + 1)
        self._parents.append(id(value))
        if base is dict:
            items = [[self.encode(key), self.encode(item)] for key, item in dict.items(value)]
        else:
            items = [self.encode(item) for item in base.__iter__(value)]
        self._parents.pop()
        return items if base is list else {base.__name__: items}

    def _other(self, value: Any) -> Any:
        kind = type(value)
        if kind.__module__ == "numpy":
            if kind.__name__ == "ndarray":
                return {"opaque": "a NumPy array"}
            if kind.__name__.startswith(("int", "uint", "float", "bool", "longlong")):
                return self.encode(value.item())
        if kind.__module__ in ("fractions", "decimal") and isinstance(value, numbers.Number):
            with contextlib.suppress(ValueError, OverflowError):
                return float(value)  # type: ignore[arg-type]
        name = str(kind.__name__)[:60]
        if name in ("function", "builtin_function_or_method", "method"):
            return {"opaque": "a function"}
        return {"opaque": f"an object of type {name}"}


def decode(data: Any, depth: int = 0) -> Any:
    """The value that `data` describes. Anything malformed is a `WireError`."""
    if data is None or isinstance(data, (int, float, str)):
        return data
    if depth > MAX_DEPTH:
        raise WireError("nested too deeply")
    if isinstance(data, list):
        return [item if type(item) is int else decode(item, depth + 1) for item in data]
    if not isinstance(data, dict) or len(data) != 1:
        raise WireError("not a tagged value")
    [(tag, content)] = data.items()
    if tag == "opaque" and isinstance(content, str):
        return Opaque(content[:100])
    if not isinstance(content, list):
        raise WireError("a collection without items")
    if tag == "dict":
        if not all(isinstance(pair, list) and len(pair) == 2 for pair in content):
            raise WireError("a dict without pairs")
        keys = _hashable([decode(key, depth + 1) for key, _ in content])
        return dict(zip(keys, [decode(item, depth + 1) for _, item in content], strict=True))
    items = decode(content, depth)
    if tag == "tuple":
        return tuple(items)
    if tag == "set":
        return set(_hashable(items))
    if tag == "frozenset":
        return frozenset(_hashable(items))
    raise WireError("an unknown tag")


def _hashable(keys: list[Any]) -> Iterable[Any]:
    try:
        hashes = set(map(hash, keys))
    except TypeError as error:
        raise WireError("a key that cannot be hashed") from error
    # Keys chosen to collide would make the worker's set take quadratic time.
    if len(keys) - len(hashes) > 2000:
        raise WireError("too many colliding keys")
    return keys
