"""Makes Pyodide behave as an ordinary Python does, and reports where it cannot."""

import asyncio
import copy
import itertools
import json
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Container
from time import monotonic
from types import CodeType, FrameType, SimpleNamespace
from typing import Any
from zipimport import zipimporter

from ..asides import SLOWDOWN, Lack
from . import surroundings, wasm_errors

# Neither Python nor NumPy has a class of exception for these overflows.
_SIZE_ERRORS = ("ssize_t", "C long", "index-sized", "for int32")
_JSON_STRING, _BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"'), re.compile(r"[][{}]")
_MOST_NESTED = 1000
_MONITOR = 4  # a number that no debugger or profiler takes


def undo_pyodide() -> None:
    """Takes `sleep` and asyncio off JavaScript's event loop, which never gets a turn."""
    for module, name in ((time, "sleep"), (asyncio, "run")):
        vars(module)[name] = vars(module)[name].__wrapped__
    asyncio._set_running_loop(None)
    asyncio.set_event_loop_policy(_Policy())
    # A patch for one module goes on its loader, which all the modules of a zip would share.
    find = zipimporter.find_spec
    zipimporter.find_spec = lambda own, *named: find(copy.copy(own), *named)  # type: ignore[method-assign]


class _Loop(asyncio.BaseEventLoop):
    """Runs tasks and timers. The usual loop needs a pair of sockets."""

    _selector = SimpleNamespace(select=lambda seconds: time.sleep(seconds or 0))

    def _process_events(self, events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


class _Policy(asyncio.DefaultEventLoopPolicy):
    _loop_factory = _Loop


class Alarm:
    """Stands in for the timer behind SIGALRM, on which a test's time-out rests."""

    def __init__(self) -> None:
        self._due: float | None = None

    def set(self, seconds: float) -> int:
        self._due = monotonic() + SLOWDOWN * seconds if seconds else None
        return 0

    def ring_if_due(self, frame: FrameType | None) -> None:
        if self._due is not None and monotonic() > self._due:
            self._due = None
            if callable(handler := signal.getsignal(signal.SIGALRM)):
                handler(signal.SIGALRM, frame)


alarm = Alarm()


def patch_gaps(program_files: Container[str], report: Callable[[Lack], None]) -> None:
    """Patches what Pyodide does otherwise. `report` is told of what cannot be patched."""
    vars(signal).update(
        alarm=alarm.set, setitimer=lambda which, seconds: alarm.set(seconds), ITIMER_REAL=0
    )
    _widen_maxsize(program_files)
    _report_threads(report)
    _limit_nesting_of_json()
    surroundings.patch_on_import({"numpy": lambda numpy: _widen_numpy(report)})

    def on_raise(code: CodeType, offset: int, error: BaseException) -> None:
        if isinstance(error, OSError):
            wasm_errors.renumber(error)
        is_theirs = type(error) in (OverflowError, ValueError) and code.co_filename in program_files
        if is_theirs and any(words in str(error) for words in _SIZE_ERRORS):
            report(Lack.SIZES)

    monitoring = vars(sys)["monitoring"]
    monitoring.use_tool_id(_MONITOR, "wasm")
    monitoring.register_callback(_MONITOR, monitoring.events.RAISE, on_raise)
    monitoring.set_events(_MONITOR, monitoring.events.RAISE)


def _widen_numpy(report: Callable[[Lack], None]) -> None:
    from . import wasm_numpy

    wasm_numpy.widen(lambda: report(Lack.INTEGERS))


def _widen_maxsize(program_files: Container[str]) -> None:
    """Gives the program a 64-bit `sys.maxsize`, while libraries still get the true one.

    Programs often start a search for a minimum from it.
    """
    real = vars(sys).pop("maxsize")

    def attribute(name: str) -> int:
        if name != "maxsize":
            raise AttributeError(f"module 'sys' has no attribute {name!r}", name=name, obj=sys)
        return 2**63 - 1 if sys._getframe(1).f_code.co_filename in program_files else int(real)

    vars(sys)["__getattr__"] = attribute


def _limit_nesting_of_json() -> None:
    """Raises what an ordinary Python does, where the decoder would overrun JavaScript's stack."""
    real = json.loads

    def loads(s: Any, **options: Any) -> Any:
        text = s.decode("latin-1") if isinstance(s, bytes) else s
        if isinstance(text, str) and text.count("[") + text.count("{") > _MOST_NESTED:
            brackets = _BRACKET.findall(_JSON_STRING.sub("", text))
            depths = itertools.accumulate(1 if one in "[{" else -1 for one in brackets)
            if max(depths, default=0) > _MOST_NESTED:
                raise RecursionError("maximum recursion depth exceeded while decoding JSON")
        return real(s, **options)

    vars(json)["loads"] = loads


def _report_threads(report: Callable[[Lack], None]) -> None:
    def refuse(*arguments: Any, **options: Any) -> None:
        report(Lack.THREADS)
        raise RuntimeError("can't start new thread")

    vars(threading)["_start_joinable_thread"] = refuse
    vars(sys.modules["_thread"]).update(start_new_thread=refuse, start_new=refuse)
