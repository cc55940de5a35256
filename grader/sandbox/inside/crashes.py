"""Describes an exception by the student's own line, leaving ours and the libraries' out."""

import difflib
import sys
from collections.abc import Mapping
from types import FrameType

from ..wire import Message


def place_of(frame: FrameType | None, files: Mapping[str, str]) -> Message:
    """The innermost of the student's lines on a stack. `files` maps their paths to names."""
    while frame and frame.f_code.co_filename not in files:
        frame = frame.f_back
    return _place(frame, frame.f_lineno, files) if frame else {}


def _place(frame: FrameType, line: int | None, files: Mapping[str, str]) -> Message:
    code = frame.f_code
    function = code.co_qualname.partition(".<locals>")[0]
    function = "" if function.startswith("<") else function
    return {"file": files[code.co_filename], "line": line or 0, "function": function}


def describe(error: BaseException, files: Mapping[str, str]) -> Message:
    kind = next(base for base in type(error).__mro__ if base.__module__ == "builtins")
    crash: Message = {"kind": kind.__name__, "message": _message(error)}
    if isinstance(error, SyntaxError) and error.filename in files:
        where = {"file": files[str(error.filename)], "line": error.lineno or 1}
        return crash | where | {"syntax": True, "message": str(error.msg)}
    frame, traceback = None, error.__traceback__
    while traceback:
        if traceback.tb_frame.f_code.co_filename in files:
            frame, line = traceback.tb_frame, traceback.tb_lineno
        traceback = traceback.tb_next
    if frame:
        crash |= _place(frame, line, files)
    if isinstance(error, (NameError, ModuleNotFoundError)) and isinstance(error.name, str):
        crash["name"] = error.name
        known = list(sys.stdlib_module_names)
        if frame and isinstance(error, NameError):
            known = [*frame.f_locals, *frame.f_globals, *frame.f_builtins]
        known = sorted(str(name) for name in known if not str(name).startswith("_"))
        if similar := difflib.get_close_matches(error.name, known, 1, 0.75):
            crash["similar"] = similar[0]
    return crash


def _message(error: BaseException) -> str:
    try:
        return str(error)[:1000]
    except Exception:  # its __str__ is the student's too
        return ""
