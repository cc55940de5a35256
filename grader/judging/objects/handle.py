"""What a check holds in place of an object. All that is done with it is done with the object."""

from collections.abc import Callable
from typing import Any, Protocol

from ...sandbox.wire import Ref

_ARITHMETIC = "add sub mul matmul truediv floordiv mod pow lshift rshift and or xor"
_OTHERS = """
    str repr format bool int float index hash round abs neg pos invert iter next reversed
    eq ne lt le gt ge contains getitem setitem delitem setattr delattr
"""


class StepTaker(Protocol):
    """A handle passes all that is done with it to one of these."""

    def take(self, action: str, *operands: Any, named: dict[str, Any] | None = None) -> Any:
        """Do the action in the program, and return its result."""


class ObjectHandle:
    """It has no `__len__`, which `list` would ask for behind the check's back; see `length`."""

    __slots__ = ("_handle_ref", "_handle_steps")
    _handle_ref: Ref
    _handle_steps: StepTaker

    def __init__(self, steps: StepTaker, ref: Ref) -> None:
        object.__setattr__(self, "_handle_steps", steps)
        object.__setattr__(self, "_handle_ref", ref)

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__array", "_pandas", "_handle")):  # what libraries probe for
            raise AttributeError(name)
        return self._handle_steps.take("getattr", self, name)

    def __call__(self, /, *args: Any, **named: Any) -> Any:
        return self._handle_steps.take("call", self, *args, named=named)

    def __instancecheck__(self, value: object) -> Any:
        return self._handle_steps.take("isinstance", value, self)

    def __subclasscheck__(self, kind: object) -> Any:
        return self._handle_steps.take("issubclass", kind, self)


def _method(action: str, reflected: bool = False) -> Callable[..., Any]:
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
    """The `len` that an assignment's files get."""
    if type(value) is ObjectHandle:
        return int(value._handle_steps.take("len", value))
    return len(value)
