"""Describes one step of a watched program, so that a student can step through it afterwards."""

from types import FrameType
from typing import Any

from . import variables

_MOST_ATTRIBUTES = 4


def step_at(frame: FrameType, file: str, printed: int, is_return: bool) -> list[Any]:
    """Returns the fields of a `TrailStep`."""
    names = []
    for name, value in list(frame.f_locals.items()):
        if name.isidentifier() and not name.startswith("__"):
            names += [name, *(f"{name}.{inner}" for inner in _attributes(value))]
    function = frame.f_code.co_qualname if frame.f_code.co_name[0] != "<" else ""
    # Constants come first in a file, and would crowd out the variables that change.
    names.sort(key=str.isupper)
    return [file, frame.f_lineno or 0, function, is_return, printed, variables.read(frame, names)]


def _attributes(value: object) -> list[str]:
    """Lists what an object stores, unless it is a module, a class or a function."""
    if type(value).__module__ == "builtins" or isinstance(value, type):
        return []
    try:
        return list(object.__getattribute__(value, "__dict__"))[:_MOST_ATTRIBUTES]
    except AttributeError:
        return []
