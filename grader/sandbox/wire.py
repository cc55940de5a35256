"""Encodes plain values as tagged JSON, the only thing that crosses between guest and worker.

None, booleans, numbers, text and lists stand for themselves. Anything else is `{tag: content}`.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol

from . import array_parts, value_parts

MAX_MESSAGE_BYTES = 32_000_000
MAX_VALUE_SIZE = 1_000_000  # items and characters together
MAX_DEPTH = 100
MAX_INTEGER_BITS = 10_000  # Python refuses to print integers not much longer than this

Message = dict[str, Any]

# These are bound now, so that a student who replaces json.dumps does not replace ours.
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


@dataclass(frozen=True, repr=False)
class Ref:
    """Refers to an object that stays in the guest. `kind` is the name of its class."""

    slot: str
    kind: str = ""

    def __repr__(self) -> str:
        return f"<{self.kind} object>"


BUILDERS = value_parts.BUILDERS | array_parts.BUILDERS
BUILDERS["object"] = lambda slot, kind: Ref(str(slot)[:60], str(kind)[:60])


class Hold(StrEnum):
    """Says which parts of a result stay in the guest, besides those that cannot cross."""

    NOTHING = "nothing"
    OWN = "own"  # objects of the program's classes, even of one that extends list
    ALL = "all"  # the result itself, unless it is None


class Holder(Protocol):
    """Keeps objects in the guest while a value is encoded."""

    def wants(self, value: object) -> bool:
        """Returns whether a value is to stay in the guest, even if it could cross."""

    def hold(self, value: object) -> Ref:
        """Keeps a value for later requests, and returns a reference to it."""


def dump(message: Message) -> bytes:
    return _to_json(message).encode("ascii") + b"\n"


def differ(one: Any, other: Any) -> bool:
    """Compares two encoded values. Unlike `!=`, it takes NaN to equal itself."""
    return bool(one != other) and _to_json(one) != _to_json(other)


def load(line: bytes) -> Message:
    """Parses one line as a message, or raises `WireError`."""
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
    """Encodes the arguments of a batch of calls as a text that can be kept and sent again."""
    return _to_json([list(map(encode, args)) for args in cases])


def load_cases(text: str) -> list[list[Any]]:
    cases: list[list[Any]] = _from_json(text)
    return decode(cases) if "{" in text else cases


def encode(value: object, holder: Holder | None = None) -> Any:
    """Encodes a value. What cannot cross goes to the `holder`, or else becomes `Opaque`."""
    if type(value) is list and len(value) < 1000:  # most arguments and results are this simple
        small = [item for item in value if type(item) is int and -999 < item < 999]
        if len(small) == len(value):
            return small
    elif type(value) is bool or (type(value) is int and -999 < value < 999):
        return value
    return _Encoder(holder).encode(value)


class _Encoder:
    """Encodes through the built-in classes' own methods, since those of a subclass could lie."""

    def __init__(self, holder: Holder | None) -> None:
        self._holder = holder
        self._held = 0
        self._room = MAX_VALUE_SIZE
        self._parents: list[int] = []

    def _use_up_room(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise TooLargeError

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind is bool:
            return value
        if self._holder and self._holder.wants(value):
            return self._encode_object(value)
        if issubclass(kind, int):
            bits = int.bit_length(value)
            if bits > 64:
                self._use_up_room(bits // 3 if bits <= MAX_INTEGER_BITS else MAX_VALUE_SIZE + 1)
            return int.__int__(value)
        if issubclass(kind, float):
            return float.__float__(value)
        if issubclass(kind, str):
            self._use_up_room(str.__len__(value))
            return str.__str__(value)
        for base in (list, tuple, dict, set, frozenset):
            if issubclass(kind, base):
                return self._encode_collection(value, base)
        return self._encode_other(value)

    def _encode_collection(self, value: Any, base: Any) -> Any:
        if id(value) in self._parents:
            return {"opaque": f"a {base.__name__} that contains itself"}
        if len(self._parents) >= MAX_DEPTH:
            raise TooLargeError
        self._use_up_room(base.__len__(value) + 1)
        self._parents.append(id(value))
        held = self._held
        items = [self.encode(item) for item in base.__iter__(value)]
        if base in (set, frozenset):  # a set's own order differs from process to process
            items.sort(key=repr)
        has_objects_as_keys = self._held > held and base not in (list, tuple)
        if base is dict:
            items = [
                list(pair) for pair in zip(items, map(self.encode, dict.values(value)), strict=True)
            ]
        self._parents.pop()
        if has_objects_as_keys:  # only the guest knows which of them are equal
            return self._encode_object(value)
        return items if base is list else {base.__name__: items}

    def _encode_other(self, value: Any) -> Any:
        if type(value) is Ref:
            return {"object": [value.slot, value.kind]}
        if type(plain := array_parts.scalar(value)) is not type(value):
            return self.encode(plain)
        value = array_parts.as_array(value)
        if array_parts.array_kind(value) and value.size > self._room:
            raise TooLargeError
        if parts := value_parts.take_apart(value) or array_parts.take_apart(value):
            return {parts[0]: self._encode_collection(parts[1], list)}
        return self._encode_object(value)

    def _encode_object(self, value: Any) -> Any:
        if self._holder:
            self._held += 1
            return self._encode_other(self._holder.hold(value))
        name = str(type(value).__name__)[:60]
        if name in ("function", "builtin_function_or_method", "method"):
            return {"opaque": "a function"}
        return {"opaque": f"an object of type {name}"}


def decode(data: Any, depth: int = 0) -> Any:
    """Returns the value that `data` describes, or raises `WireError` if it is malformed."""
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
        keys = _validated_keys([decode(key, depth + 1) for key, _ in content])
        return dict(zip(keys, [decode(item, depth + 1) for _, item in content], strict=True))
    items = decode(content, depth)
    if tag == "tuple":
        return tuple(items)
    if tag == "set":
        return set(_validated_keys(items))
    if tag == "frozenset":
        return frozenset(_validated_keys(items))
    try:
        return BUILDERS[tag](*items)
    except Exception as error:  # the libraries refuse bad parts in many ways
        raise WireError("an unknown tag, or parts that do not fit it") from error


def _validated_keys(keys: list[Any]) -> Iterable[Any]:
    try:
        hashes = set(map(hash, keys))
    except TypeError as error:
        raise WireError("a key that cannot be hashed") from error
    # Keys chosen to collide would make the worker's set take quadratic time.
    if len(keys) - len(hashes) > 2000:
        raise WireError("too many colliding keys")
    return keys
