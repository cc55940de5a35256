"""Serves one version of a module to a student's tests, which run in another guest.

The tests can see what the module does, but never its code, its frames or its files.
"""

import builtins
import contextlib
import importlib
import os
import random
import sys
from collections import defaultdict
from collections.abc import Collection
from types import CodeType, FrameType, FunctionType, ModuleType, TracebackType
from typing import Any

from ...wire import Message, Ref
from ..state import GuestState
from .remote import Peer

# The module gets these from the tests' guest, since tests may capture, seed or patch them.
_FROM_THE_TESTS = {
    "builtins": ["print", "input", "open"],
    "sys": ["stdin", "stdout", "stderr", "argv"],
    "os": ["listdir", "remove", "environ", "getenv"],
    os.path.__name__: ["exists", "isfile"],
    "random": [name for name in random.__all__ if name.islower()],
}
_SPECIAL = ("__name__", "__qualname__", "__dict__")
_PLAIN_CLASSES = (object, bool, int, float, str, list, tuple, dict, set, FunctionType)


class _Library:
    """Stands for a library in the module's globals, so that the tests' patches take effect."""

    def __init__(self, real: ModuleType, peer: "_Tested") -> None:
        self._real, self._peer = real, peer

    def __getattr__(self, name: str) -> Any:
        module = self._real.__name__
        if name in _FROM_THE_TESTS.get(module, ()) or [module, name] in self._peer.patched:
            return self._peer.ask("library", module, name)
        found = getattr(self._real, name)
        return _Library(found, self._peer) if isinstance(found, ModuleType) else found


class _Tested(Peer):
    """Carries out the tests' requests on the module, and refuses any that could show its code."""

    def __init__(self, state: GuestState, module: ModuleType, names: Collection[str]) -> None:
        super().__init__(state.channel, "m")
        self.patched: list[list[str]] = []
        self._module, self._names, self._sources = module, set(names), state.sources
        self._replaced: dict[tuple[int, str], list[Any]] = defaultdict(list)
        self.actions |= {
            "getattr": self._get_attribute,
            "setattr": self._set_undoably,
            "delattr": self._delete,
        }

    def apply_changes(self, said: Message) -> None:
        super().apply_changes(said)
        self.patched = said["patched"]

    def _owner(self, thing: Any, name: str) -> Any:
        """Returns the object on which to look up `name`, where None stands for the module.

        It raises `AttributeError` for an attribute that could lead to the module's code.
        """
        is_special = name.startswith("__") and not (name in _SPECIAL and _has_no_code(thing, name))
        is_added = thing is None and name not in self._names  # A known mistake may add names.
        if is_special or is_added or (isinstance(thing, str) and name.startswith("format")):
            raise AttributeError(f"there is no attribute {name!r}", name=name)
        return self._module if thing is None else thing

    def _get_attribute(self, thing: Any, name: str) -> Any:
        return getattr(self._owner(thing, name), name)

    def _set_undoably(self, thing: Any, name: str, value: Any) -> None:
        """Sets an attribute for a test's mock, and remembers the old value to restore."""
        if thing is None:
            self._names.add(name)
        owner = self._owner(thing, name)
        if isinstance(owner, type | ModuleType) and name in vars(owner):
            self._replaced[id(owner), name].append(vars(owner)[name])
        if isinstance(owner, type) and value.__class__ is FunctionType is not type(value):
            setattr(owner, name, lambda *args, **named: value(*args, **named))  # so that it binds
        else:
            setattr(owner, name, value)

    def _delete(self, thing: Any, name: str) -> None:
        """Restores the attribute that a patch has replaced, or else deletes it.

        `mock.patch` takes a proxy's attribute for an inherited one, and so undoes itself by
        deleting.
        """
        owner = self._owner(thing, name)
        if earlier := self._replaced[id(owner), name]:
            setattr(owner, name, earlier.pop())
        else:
            delattr(owner, name)

    def _is_own(self, thing: Any) -> bool:
        return getattr(sys.modules.get(thing.__module__), "__file__", None) in self._sources

    def hold(self, value: object) -> Ref:
        if type(value) in (CodeType, FrameType, TracebackType):
            raise AttributeError("the module's code is not to be seen")
        return super().hold(value)

    def import_path_of(self, thing: Any) -> tuple[str, str] | None:
        if isinstance(thing, _Library | ModuleType):
            return thing.__name__, ""
        is_function = type(thing) in (FunctionType, type(len)) and "." not in thing.__qualname__
        if (isinstance(thing, type) or is_function) and not self._is_own(thing):
            return thing.__module__ or "builtins", thing.__qualname__
        return None

    def imported(self, module: str, name: str) -> Any:
        """Returns a plain class or a built-in exception, since the tests could name anything."""
        plain = {kind.__name__: kind for kind in _PLAIN_CLASSES}
        error = vars(builtins).get(name)
        is_error = isinstance(error, type) and issubclass(error, BaseException)
        return error if is_error else plain.get(name, object)

    def use_the_tests_libraries(self, names: dict[str, Any]) -> None:
        """Makes a solution's module use the tests' `print`, `random` and so on, by its globals."""
        theirs = {
            id(getattr(sys.modules[module], name)): (module, name)
            for module, own in _FROM_THE_TESTS.items()
            for name in own
        }
        for name in _FROM_THE_TESTS["builtins"]:
            names.setdefault(name, getattr(builtins, name))
        for name, value in names.items():
            if isinstance(value, ModuleType):
                is_own = getattr(value, "__file__", None) in self._sources
                names[name] = value if is_own or name[:2] == "__" else _Library(value, self)
            elif callable(value) and id(value) in theirs:
                place = theirs[id(value)]
                names[name] = lambda *a, _place=place, **k: self.ask("library", *_place)(*a, **k)


def _has_no_code(thing: Any, name: str) -> bool:
    return name != "__dict__" or not (thing is None or callable(thing))


def serve(state: GuestState, request: Message) -> Message:
    """Imports the module, says what it defines, and then does what the tests ask."""
    state.begin(request["seed"], playing=False)
    state.console.script((), state.press_enter(3))
    try:
        module = importlib.import_module(request["module"])
    except BaseException as error:
        return {"crash": state.crash(error)}
    names = request["names"] or [name for name in vars(module) if not name.startswith("__")]
    for name, value in vars(module).items():  # A known mistake must not show by its name.
        is_own = isinstance(value, FunctionType) and value.__module__ == module.__name__
        if is_own and name in names and value.__name__ not in names:
            value.__name__ = value.__qualname__ = name
    libraries = [one.__name__ for one in vars(module).values() if isinstance(one, ModuleType)]
    peer = _Tested(state, module, names)
    for own in list(sys.modules.values()):
        if type(own) is ModuleType and vars(own).get("__file__") in state.sources:
            peer.use_the_tests_libraries(vars(own))
    for path in state.sources:
        with contextlib.suppress(OSError):
            os.remove(path)
    return peer.exchange({"names": names, "libraries": libraries})
