"""Gives a check a handle in place of an object. What is done with it is done with the object."""

from collections.abc import Callable
from typing import Any, Protocol

from ...sandbox.wire import Ref

_ARITHMETIC = "add sub mul matmul truediv floordiv mod pow lshift rshift and or xor"
_OTHERS = """
    str repr format bool int float index hash round abs neg pos invert iter next reversed
    eq ne lt le gt ge contains getitem setitem delitem setattr delattr
"""


class StepTaker(Protocol):
    """Receives everything that is done with a handle."""

    def take(self, action: str, *operands: Any, named: dict[str, Any] | None = None) -> Any:
        """Does the action in the program, and returns its result."""


class ObjectHandle:
    """Stands for an object in the guest.

    It has no `__len__`, because `list(handle)` would call that and so take a step that the check
    did not ask for. `length` serves instead.
    """

    __slots__ = ("_handle_ref", "_handle_steps")
    _handle_ref: Ref
    _handle_steps: StepTaker

    def __init__(self, steps: StepTaker, ref: Ref) -> None:
        object.__setattr__(self, "_handle_steps", steps)
        object.__setattr__(self, "_handle_ref", ref)

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__array", "_pandas", "_handle")):  # NumPy and pandas probe for these
            raise AttributeError(name)
        return self._handle_steps.take("getattr", self, name)

    def __call__(self, /, *args: Any, **named: Any) -> Any:
        return self._handle_steps.take("call", self, *args, named=named)

    def __instancecheck__(self, value: object) -> Any:
        return self._handle_steps.take("isinstance", value, self)

    def __subclasscheck__(self, kind: object) -> Any:
        return self._handle_steps.take("issubclass", kind, self)


def _method(action: str, reflected: bool = False) -> Callable[..., Any]:
    """Returns a special method that passes `action` on to the program."""

    def method(self: ObjectHandle, *others: Any) -> Any:
        operands = (*others, self) if reflected else (self, *others)
        return self._handle_steps.take(action, *operands)

    return method


for _name in _OTHERS.split():
    setattr(ObjectHandle, f"__{_name}__", _method(_name))
for _name in _ARITHMETIC.split():
    setattr(ObjectHandle, f"__{_name}__", _method(f"__{_name}__"))
    setattr(ObjectHandle, f"__r{_name}__", _method(f"__{_name}__", reflected=True))
    setattr(ObjectHandle, f"__i{_name}__", _method(f"__i{_name}__"))


def length(value: Any, /) -> int:
    """Replaces `len` in an assignment's files, so that it works on handles too."""
    if type(value) is ObjectHandle:
        return int(value._handle_steps.take("len", value))
    return len(value)


vars(length)["stands_for"] = len  # A program that is passed `length` gets the real `len`.
