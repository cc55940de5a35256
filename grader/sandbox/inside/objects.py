"""Keeps the objects that a check has handles on, and takes steps with them."""

import builtins
import gc
import operator
import re
from collections.abc import Callable, Mapping
from types import BuiltinFunctionType, FunctionType, GeneratorType, ModuleType
from typing import Any

from .. import nested, wire
from ..wire import Hold, Message, Ref
from .crashes import is_own

# Python's own way to show an object names a module and an address, which differ from run to run.
_DEFAULT_TEXT = re.compile(r"<(?:[^<>]{1,200}\.)?(\w+ object[\w. ]{0,200}) at 0x[0-9a-fA-F]+>")


_MOST_STATE = 300  # objects that are looked at to tell whether a step changed anything


class Objects:
    """Holds the objects of one load of the program, whose top-level names are `names`."""

    def __init__(self, names: Mapping[str, Any], files: Mapping[str, str]) -> None:
        self._names = names
        self._files = files
        self._held: dict[str, Any] = {}
        self._refs: dict[int, Ref] = {}  # by identity, so that `is` works on handles
        self._results: dict[int, Any] = {}  # by step
        self._hashed: dict[Any, int] = {}
        self._step, self._hold = 0, Hold.OWN
        self._count = 0
        self._actions: dict[str, Any] = vars(builtins) | vars(operator)
        self._actions |= {"name": names.__getitem__, "hash": self._hash}
        self._actions |= {"recall": self._results.get, "overwrite": self._overwrite_result}

    def take_step(self, request: Message, call: Callable[[Callable[[], Any]], Message]) -> Message:
        """Takes one step. `call` runs a function, and reports what it printed or raised."""
        self._step, self._hold, self._count = request["number"], request["hold"], 0
        given = wire.decode(request["operands"]), wire.decode(request["named"])
        operands, named = nested.replaced(given, Ref, lambda ref: self._held.get(ref.slot))
        before = self._plain(given[0], operands)
        results = []
        action = self._actions[request["action"]]
        state = self._state()
        outcome = call(lambda: results.append(action(*operands, **named)))
        if outcome.get("screen"):
            now = self._state()
            outcome["changes_state"] = len(now) != len(state) or any(
                map(operator.is_not, now, state)
            )
        value = self._results[self._step] = results[0] if results else None
        if value is not None and self._hold == Hold.ALL:
            value = self.hold(value)
        elif type(value) is str:
            value = _without_addresses(value)
        outcome["screen"] = _without_addresses(outcome.get("screen", ""))
        outcome["value"] = wire.encode(value, self)
        outcome["has_shared_part"] = nested.has_shared_part(value)
        if wire.differ(after := self._plain(given[0], operands), before):
            outcome["changed"] = after
        return outcome

    def _state(self) -> list[object]:
        """The program's objects and variables, and what they hold. None of its code runs."""
        found = [
            *self._held.values(),
            *(one for name, one in self._names.items() if str(name)[:2] != "__" and _is_data(one)),
        ]
        for one in found:  # The list grows.
            if len(found) < _MOST_STATE:
                found += filter(_is_data, gc.get_referents(one)[:_MOST_STATE])
        return found

    def _plain(self, given: tuple[Any, ...], operands: tuple[Any, ...]) -> list[Any]:
        """Encodes the operands as they are now, without looking into objects."""
        pairs = zip(given, operands, strict=True)
        return [wire.encode(sent if type(sent) is Ref else now, self) for sent, now in pairs]

    def wants(self, value: object) -> bool:
        kind = type(value)
        return kind is GeneratorType or (self._hold != Hold.NOTHING and is_own(kind, self._files))

    def hold(self, value: object) -> Ref:
        """Keeps an object alive, and returns the reference by which the check knows it."""
        if id(value) not in self._refs:
            self._count += 1
            ref = self._refs[id(value)] = Ref(f"{self._step}.{self._count}", type(value).__name__)
            self._held[ref.slot] = value
        return self._refs[id(value)]

    def _overwrite_result(self, step: int, contents: Any) -> None:
        nested.overwrite(self._results.get(step), contents)

    def _hash(self, value: object) -> int:
        """Gives equal keys one number, since the value of a hash is the program's own choice."""
        return self._hashed.setdefault(value, len(self._hashed))


def _is_data(value: object) -> bool:
    return not issubclass(type(value), type | ModuleType | FunctionType | BuiltinFunctionType)


def _without_addresses(text: str) -> str:
    return _DEFAULT_TEXT.sub(r"<\1>", text) if " at 0x" in text else text
