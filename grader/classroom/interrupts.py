"""Puts off Ctrl-C for a step that must not be left half done."""

import contextlib
import signal
from collections.abc import Callable, Iterator


def interrupting_signals() -> list[int]:
    """Lists the signals that raise `KeyboardInterrupt` in this process."""
    raises = signal.default_int_handler
    return [number for number in signal.valid_signals() if signal.getsignal(number) is raises]


@contextlib.contextmanager
def interrupts_put_off(hear: Callable[[], None]) -> Iterator[None]:
    """Calls `hear` for Ctrl-C and the signals that act like it, in place of raising."""
    numbers = interrupting_signals()
    for number in numbers:
        signal.signal(number, lambda *_: hear())
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.default_int_handler)
