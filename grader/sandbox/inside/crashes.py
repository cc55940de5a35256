"""Describes an exception by the student's own line, leaving ours and the libraries' out."""

import difflib
import re
import sys
from collections.abc import Mapping
from types import FrameType

from ..names import plain
from ..wire import Message
from . import variables


class Unreadable(BaseException):
    """Is raised in place of a function with a syntax error, past any `except Exception`."""

    def __init__(self, message: str, path: str, line: int) -> None:
        self.error = SyntaxError(message, (path, line, 0, ""))


def is_own(kind: type, files: Mapping[str, str]) -> bool:
    """Returns whether the program itself defines this class."""
    return getattr(sys.modules.get(kind.__module__), "__dict__", {}).get("__file__") in files


def place_of(frame: FrameType | None, files: Mapping[str, str]) -> Message:
    """Returns the innermost of the student's lines on a stack. `files` maps paths to names."""
    while frame and frame.f_code.co_filename not in files:
        frame = frame.f_back
    return _frame_as_place(frame, frame.f_lineno, files) if frame else {}


def _frame_as_place(frame: FrameType, line: int | None, files: Mapping[str, str]) -> Message:
    code = frame.f_code
    function = code.co_qualname.partition(".<locals>")[0]
    function = "" if function.startswith("<") else function
    return {"file": files[code.co_filename], "line": line or 0, "function": function}


def describe(error: BaseException, files: Mapping[str, str]) -> Message:
    """Returns the error's kind, text, line and variables, and any name that was meant."""
    error = error.error if isinstance(error, Unreadable) else error
    bases = type(error).__mro__
    kind = next(base for base in bases if base.__module__ == "builtins")
    crash: Message = {"kind": kind.__name__, "message": _safe_error_text(error)}
    if kind is not type(error):
        crash |= {"classes": [base.__name__ for base in bases], "own": is_own(type(error), files)}
    if isinstance(error, SyntaxError) and error.filename in files:
        where = {"file": files[str(error.filename)], "line": error.lineno or 1}
        return crash | where | {"syntax": True, "message": str(error.msg)}
    frame, traceback = None, error.__traceback__
    while traceback:
        if traceback.tb_frame.f_code.co_filename in files:
            frame, line = traceback.tb_frame, traceback.tb_lineno
        traceback = traceback.tb_next
    if frame:
        crash |= _frame_as_place(frame, line, files) | {
            "variables": variables.on_line(frame, line or 0)
        }
    if isinstance(error, (NameError, ModuleNotFoundError)) and isinstance(error.name, str):
        crash["name"] = error.name
        known = list(sys.stdlib_module_names)
        if frame and isinstance(error, NameError):
            known = [*frame.f_locals, *frame.f_globals, *frame.f_builtins]
        known = sorted(str(name) for name in known if not str(name).startswith("_"))
        if similar := difflib.get_close_matches(error.name, known, 1, 0.75):
            crash["similar"] = similar[0]
    elif isinstance(error, AttributeError) and isinstance(error.name, str):
        crash["name"] = error.name
        known = _attribute_names(error.obj)
        same_letters = [name for name in known if plain(name) == plain(error.name)]
        if similar := same_letters or difflib.get_close_matches(error.name, known, 1, 0.7):
            crash["similar"] = similar[0]
    if isinstance(error, NameError) and frame and "self" in frame.f_locals:
        name = error.name or "".join(re.findall(r"'(\w+)'", crash["message"])[:1])
        if name in _attribute_names(frame.f_locals["self"]):
            crash["similar"] = f"self.{name}"
    return crash


def _attribute_names(value: object) -> list[str]:
    try:
        return [name for name in dir(value) if not name.endswith("__")]
    except Exception:  # its __dir__ may be the student's
        return []


def _safe_error_text(error: BaseException) -> str:
    try:
        return str(error)[:1000]
    except Exception:  # its __str__ may be the student's
        return ""
