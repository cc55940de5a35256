"""Gives a program its clock: the assignment's date, at a time that the seed decides."""

import datetime
import gc
import sys
import threading
import time
from collections.abc import Callable, Container
from typing import Any

_HOUR = 3600
_TICK = 0.001  # seconds that pass at each look, so that a loop which waits for the time ends


class Clock:
    """Lets `sleep` return at once. Libraries also see real time pass, for their time-outs."""

    def __init__(self, today: str, program_files: Container[str]) -> None:
        self.test_files: Container[str] = ()  # for these, real time passes too
        self._program_files = program_files
        self._midnight = datetime.datetime.fromisoformat(today).timestamp()
        self._real, self._real_sleep = time.monotonic, time.sleep
        self._slept = 0.0
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._seconds = 9 * _HOUR + seed % (8 * _HOUR * 1000) / 1000  # since midnight
        self._since = self._real()

    def install(self) -> None:
        """Replaces the clocks and `sleep` of `time`, and `now` and `today` of `datetime`."""
        module = vars(time)
        module["sleep"] = self._sleep
        for name, start in (("time", self._midnight), ("monotonic", 0), ("perf_counter", 0)):
            module[name] = self._time_function(start, float)
            module[f"{name}_ns"] = self._time_function(start, lambda now: int(now * 10**9))
        for name in ("localtime", "gmtime", "ctime"):
            module[name] = self._now_by_default(module[name])
        localtime, strftime, asctime = module["localtime"], time.strftime, time.asctime
        module["strftime"] = lambda form, at=None: strftime(form, at or localtime(self._now()))
        module["asctime"] = lambda at=None: asctime(at or localtime(self._now()))
        # These classes cannot be changed, and subclasses in their place would trip `isinstance`.
        [methods], [date_methods] = (
            gc.get_referents(vars(kind)) for kind in (datetime.datetime, datetime.date)
        )
        methods["now"] = classmethod(lambda kind, tz=None: kind.fromtimestamp(self._now(), tz))
        methods["utcnow"] = classmethod(lambda kind: kind.utcfromtimestamp(self._now()))
        date_methods["today"] = classmethod(lambda kind: kind.fromtimestamp(self._now()))

    def _now(self) -> float:
        """Returns the time for the code that called the patched function, two frames up."""
        return self._midnight + self._look(sys._getframe(2).f_code.co_filename)

    def _look(self, file: str) -> float:
        """Returns the seconds since midnight, as the code in that file is to see them."""
        passed = self._real() - self._since
        if file in self.test_files:
            self._seconds, self._since = self._seconds + passed, self._since + passed
        elif file in self._program_files:
            self._seconds += _TICK
        else:
            return self._seconds + passed
        return round(self._seconds, 6)

    def _time_function(self, start: float, shaped: Callable[[float], Any]) -> Callable[[], Any]:
        """Makes a clock that counts from `start`, and gives its readings through `shaped`."""

        def read() -> Any:
            file = sys._getframe(1).f_code.co_filename
            if start or file in self._program_files:
                return shaped(start + self._look(file))
            # A library's monotonic clock survives a reset.
            return shaped(self._real() + self._slept)

        return read

    def _now_by_default(self, real: Callable[[float], Any]) -> Callable[..., Any]:
        return lambda at=None: real(self._now() if at is None else at)

    def _sleep(self, seconds: float, /) -> None:
        """Moves the clock on instead of waiting, and only lets other threads run."""
        if not isinstance(seconds, (int, float)) and not hasattr(seconds, "__index__"):
            self._real_sleep(seconds)  # raises the usual TypeError
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self._slept += seconds
        self._seconds += seconds
        if threading.active_count() > 1:
            self._real_sleep(0.001)  # other threads get their turn, and a polling one does not spin
