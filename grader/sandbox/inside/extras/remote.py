"""Lets two guests use one another's objects, through messages that the worker passes on.

Plain values are copied. A list, dictionary or set that has crossed is kept the same on both sides.
Any other object stays where it is, and the other side gets a proxy.
"""

import builtins
import operator
import os
from collections.abc import Callable
from typing import Any

from ... import nested, wire
from ...wire import Message, Ref
from ..channel import Channel

_COPIED = (int, float, str, list, tuple, dict, set, frozenset)
_MOST_SHARED = 40
_BINARY = "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift"
_OPERATORS = "eq ne lt le gt ge getitem setitem delitem contains neg pos abs invert index"
_BUILT_IN = "str repr format bool int float len hash iter next reversed round dir"

ACTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, f"__{name}__") for name in f"{_BINARY} {_OPERATORS}".split()},
    **{f"i{name}": getattr(operator, f"i{name}") for name in _BINARY.split()},
    **{name: getattr(builtins, name) for name in _BUILT_IN.split()},
    **{f"r{n}": lambda a, b, n=n: getattr(operator, f"__{n}__")(b, a) for n in _BINARY.split()},
    "call": operator.call,
    "enter": lambda thing: thing.__enter__(),
    "exit": lambda thing, kind, error, trace: thing.__exit__(kind, error, None),
    "fspath": os.fspath,
}


def _forwarding(action: str) -> Callable[..., Any]:
    """Returns a special method that has the other side carry out `action`."""

    def method(proxy: Any, /, *args: Any, **named: Any) -> Any:
        return Peer.current.ask(action, proxy, *args, **named)

    return method


_FORWARDS = {f"__{name}__": _forwarding(name) for name in (*ACTIONS, "setattr", "delattr")}


def _remote_getattr(proxy: Any, name: str) -> Any:
    return Peer.current.ask("getattr", proxy, name)


_OF_OBJECTS = _FORWARDS | {
    "__getattr__": _remote_getattr,
    "__dict__": property(lambda proxy: _remote_getattr(proxy, "__dict__")),
}
# Python and pytest set and read an exception's attributes, so its proxy forwards very little.
_OF_ERRORS = {"__getattr__": _remote_getattr, "__str__": _FORWARDS["__str__"]}


class _ClassProxy(type):
    """Stands for one of the other side's classes."""

    __getattr__ = _remote_getattr


for _name in ("call", "setattr", "delattr", "iter", "len", "getitem", "contains"):
    setattr(_ClassProxy, f"__{_name}__", _FORWARDS[f"__{_name}__"])
_ClassProxy.__bool__ = lambda kind: True  # type: ignore[attr-defined]


class Peer:
    """Talks to the other guest. The names of its own objects start with the letter `side`."""

    current: "Peer"

    def __init__(self, channel: Channel, side: str) -> None:
        Peer.current = self
        self.actions: dict[str, Any] = ACTIONS | {"describe": self.describe}
        self.actions.update(getattr=getattr, setattr=setattr, delattr=delattr)
        self._channel, self._side = channel, side
        self._things: dict[str, Any] = {}  # own objects, and proxies, by their slot
        self._slots: dict[int, str] = {}  # of those, by identity
        self._shared: dict[str, tuple[Any, Any]] = {}  # each collection, and how it last crossed
        self._count = 0

    def ask(self, action: str, /, *args: Any, **named: Any) -> Any:
        """Has the other side carry out an action. Returns its result, or raises its exception."""
        packed = {name: self._pack(value) for name, value in named.items()}
        said = self.exchange(
            {"action": action, "args": list(map(self._pack, args)), "named": packed}
        )
        if "raised" in said:
            raise self._unpack(said["raised"])
        return self._unpack(said["value"])

    def exchange(self, said: Message) -> Message:
        """Sends a message, and carries out the other side's requests until its answer comes."""
        while True:
            self._channel.reply("says", {"said": said | self.changes_to_send()})
            said = self._channel.receive()["said"]
            self.apply_changes(said)
            if "action" not in said:
                return dict(said)
            said = self._carry_out(said)

    def _carry_out(self, request: Message) -> Message:
        """Does what the other guest asks, and returns the value or the exception."""
        try:
            args = list(map(self._unpack, request["args"]))
            named = {name: self._unpack(value) for name, value in request["named"].items()}
            return {"value": self._pack(self.actions[request["action"]](*args, **named))}
        except (MemoryError, wire.TooLargeError):
            raise
        except BaseException as error:
            return {"raised": self._pack(error)}

    def changes_to_send(self) -> Message:
        """Returns the shared collections that have changed here, which go with every message."""
        changed = {}
        for slot, (own, before) in list(self._shared.items()):
            if wire.differ(now := wire.encode(own, self), before):
                changed[slot], self._shared[slot] = now, (own, now)
        return {"changed": changed}

    def apply_changes(self, said: Message) -> None:
        for slot, data in said["changed"].items():
            if slot in self._shared:
                self._unpack([slot, data])

    def _new_slot(self) -> str:
        self._count += 1
        return f"{self._side}{self._count}"

    def _share(self, slot: str, collection: Any, data: Any) -> None:
        """Notes a collection as shared. Only the most recently used ones stay so."""
        self._shared.pop(slot, None)
        self._shared[slot] = collection, data
        if len(self._shared) > _MOST_SHARED:
            del self._shared[next(iter(self._shared))]

    def _pack(self, value: Any) -> list[Any]:
        """Encodes a value, with the name under which it is shared if it is a collection."""
        slot, data = "", wire.encode(value, self)
        if type(value) in (list, dict, set):
            known = (slot for slot, (own, _) in self._shared.items() if own is value)
            self._share(slot := next(known, "") or self._new_slot(), value, data)
        return [slot, data]

    def _unpack(self, packed: list[Any]) -> Any:
        """Decodes a value from the other guest, and updates in place one that both share."""
        slot, data = packed
        value = nested.replaced(wire.decode(data), Ref, self._thing_for)
        if slot in self._shared:
            own, before = self._shared[slot]
            if wire.differ(data, before):
                nested.overwrite(own, value)
            value = own
        if slot and type(value) in (list, dict, set):
            self._share(slot, value, wire.encode(value, self))
        return value

    def wants(self, value: object) -> bool:
        """Returns whether a value needs a proxy though it looks plain, as a Counter does."""
        kind = type(value)
        return kind not in _COPIED and issubclass(kind, _COPIED) and "numpy" not in kind.__module__

    def hold(self, value: object) -> Ref:
        """Keeps an object here, and returns the reference by which the other side knows it."""
        if id(value) not in self._slots:
            self._keep_in_slot(self._new_slot(), value)
        return Ref(self._slots[id(value)])

    def _keep_in_slot(self, slot: str, thing: object) -> None:
        self._things[slot], self._slots[id(thing)] = thing, slot

    def _thing_for(self, ref: Ref) -> Any:
        """Returns the object that a reference names, and makes a proxy for it on first sight."""
        if ref.slot not in self._things:
            self._keep_in_slot(ref.slot, marker := object())
            made = self._stand_in_for(*self.ask("describe", marker))
            del self._slots[id(marker)]
            self._keep_in_slot(ref.slot, made)
        return self._things[ref.slot]

    def describe(self, thing: Any) -> tuple[Any, ...]:
        """Returns what the other side needs to make a proxy, or to find its own copy."""
        if place := self.import_path_of(thing):
            return "library", *place
        if isinstance(thing, type):
            return "class", thing.__name__, thing.__bases__
        if isinstance(thing, BaseException) and self.import_path_of(type(thing)):
            return "error", type(thing), thing.args
        return "object", type(thing), thing.args if isinstance(thing, BaseException) else ()

    def import_path_of(self, thing: Any) -> tuple[str, str] | None:
        """Returns the module and the name of a thing, if the other side can import it itself."""
        raise NotImplementedError

    def imported(self, module: str, name: str) -> Any:
        """Returns this side's own copy of something for which the other gave an import path."""
        raise NotImplementedError

    def _stand_in_for(self, what: str, first: Any, second: Any) -> Any:
        """Makes a proxy, or finds this side's own copy, from what `describe` has returned."""
        if what == "library":
            return self.imported(first, second)
        if what == "class":
            usable = (
                b for b in second if isinstance(b, _ClassProxy) or issubclass(b, BaseException)
            )
            bases = tuple(usable)
            is_error = any(issubclass(base, BaseException) for base in bases)
            return _ClassProxy(first, bases, _OF_ERRORS if is_error else _OF_OBJECTS)
        if what == "error":
            return first(*second)
        if not isinstance(first, _ClassProxy):  # `isinstance` must accept it for that class.
            return object.__new__(type(first.__name__, (), _OF_OBJECTS | {"__class__": first}))
        if issubclass(first, BaseException):
            base: Any = next(one for one in first.__mro__ if not isinstance(one, _ClassProxy))
            return base.__new__(first, *second)
        return object.__new__(first)
