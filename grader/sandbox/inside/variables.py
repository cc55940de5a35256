"""Reads the student's variables for feedback, without running any of their code."""

import linecache
import os
import re
from types import FrameType, MemberDescriptorType
from typing import Any

_WIDTH = 44
_MOST_ITEMS = 12
_MOST_ON_A_LINE = 4
_CONTAINERS = (list, tuple, dict, set)
_NO_NAMES = re.compile(r"""([fF]?)(".*?"|'.*?')|#.*|^\s*[\w.]+\s*=(?!=)""")
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*(?:\.\w+\b(?!\())?")
_UNSET = object()


def on_line(frame: FrameType, line: int) -> list[list[Any]]:
    """Reads the variables that a line of code uses."""
    text = _NO_NAMES.sub(_f_string_fields, linecache.getline(frame.f_code.co_filename, line)[:500])
    return read(frame, list(dict.fromkeys(_NAME.findall(text))))[:_MOST_ON_A_LINE]


def _f_string_fields(match: re.Match[str]) -> str:
    return " ".join(re.findall(r"\{([^{}:!]*)", match[2])) if match[1] else " "


def read(frame: FrameType, names: list[str]) -> list[list[Any]]:
    """Returns the name, the value if short, and the length or -1, of each plain variable."""
    found, own = [], frame.f_locals
    for name in names if type(own) is dict or "proxy" in type(own).__name__.lower() else ():
        first, _, attribute = name.partition(".")
        value = own[first] if first in own else frame.f_globals.get(first, _UNSET)
        if attribute:
            value = _attribute(value, attribute)
        size = len(value) if type(value) in (str, *_CONTAINERS) else -1
        text = repr(value) if _is_small(value, 2) else ""
        text = text if len(text) <= _WIDTH else ""
        if text or (size >= 0 and type(value) is not str):
            found.append([name, text, size])
    return found


def _attribute(owner: Any, name: str) -> Any:
    """Reads a stored attribute. It never calls a property, which would run the student's code."""
    for kind in type(owner).__mro__:
        if type(slot := vars(kind).get(name)) is MemberDescriptorType:
            try:
                return slot.__get__(owner)
            except AttributeError:
                return _UNSET
    try:
        return object.__getattribute__(owner, "__dict__").get(name, _UNSET)
    except AttributeError:
        return _UNSET


def _is_small(value: Any, depth: int) -> bool:
    """Says whether a value is short, plain and the same in every run, and so can be shown."""
    kind = type(value)
    if kind in _CONTAINERS:
        if not depth or len(value) > _MOST_ITEMS:
            return False
        parts = [*value, *value.values()] if kind is dict else value
        return all(_is_small(part, depth - 1) for part in parts)
    if kind is str:
        # An address or the name of the scratch folder would differ from run to run.
        return len(value) < _WIDTH and " at 0x" not in value and os.sep + "work" not in value
    return bool(abs(value) < 10**30) if kind is int else kind in (float, bool, type(None))
