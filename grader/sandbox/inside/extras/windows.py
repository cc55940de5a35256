"""Lets a program import tkinter or pygame, and stops it where it would open a window."""

import builtins
import linecache
import re
import sys
from types import ModuleType
from typing import Any, NoReturn

from ..making import making

_HARMLESS = ("init", "pre_init", "quit", "set_caption")


class NeedsWindow(Exception):
    """Stops a program that opens a window. The worker sees its name, and holds the student."""


def _refuse_window(*args: Any, **options: Any) -> NoReturn:
    making.need_window()
    raise NeedsWindow("no window can be opened while a program is graded")


class _Absent(type):
    """Makes classes that stand for any part of the library. A program may extend them."""

    def __getattr__(cls, name: str) -> Any:
        if cls.__bases__ != (object,):
            raise AttributeError(f"type object {cls.__name__!r} has no attribute {name!r}")
        return _part(name)


def _part(name: str) -> Any:
    """Returns a stand-in for one name of the library: a constant, a function or a class."""
    if name.startswith("__"):
        raise AttributeError(name)
    if name.isupper() or name.startswith("K_"):
        return name.lower()  # as Tk's constants are
    if name in _HARMLESS:
        return lambda *args, **options: None
    if name.lower().endswith("error"):
        return type(name, (Exception,), {})
    return _Absent(name, (), {"__init__": _refuse_window})


def module_for(name: str) -> ModuleType:
    """Makes a placeholder for a library of windows, which has every name that is asked for."""

    def look_up(part: str) -> Any:
        if part != "__all__":
            return _part(part)
        # A star import gets each name of the importing file's that could be the library's.
        frame = sys._getframe(1)
        text = "".join(linecache.getlines(frame.f_code.co_filename))
        names = set(re.findall(r"\b(?:[A-Z]\w*|mainloop)\b", text))
        return sorted(names - vars(builtins).keys() - frame.f_globals.keys())

    module = ModuleType(name)
    vars(module)["__getattr__"] = look_up
    return module


def patch_pygame(pygame: ModuleType) -> None:
    """Keeps an installed pygame from the display and the sound card. Its other parts work."""
    vars(pygame)["init"] = lambda: pygame.font.init() or (5, 0)
    vars(pygame.display).update(
        set_mode=_refuse_window, init=lambda: None, set_caption=_part("init")
    )
    vars(pygame.event).update(get=_refuse_window, wait=_refuse_window, poll=_refuse_window)
    vars(pygame.key)["get_pressed"] = vars(pygame.mixer)["init"] = _refuse_window
