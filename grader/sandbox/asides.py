"""Defines what a guest in WebAssembly tells its launcher, beside its messages to the worker.

An aside is `ASIDE` and a line of JSON. `{"lacks": ...}` names a `Lack`. `{"module": ...}` asks for
a package, and is answered by a line that lists folders and sizes, and then a zip for each.
"""

from enum import StrEnum

ASIDE = b"?"
SLOWDOWN = 3  # Such a guest gets this many seconds for each second of a limit.


class Lack(StrEnum):
    """Names something that a program needed, and that only an ordinary Python has."""

    THREADS = "threads"
    STACK = "deeper recursion"
    SIZES = "64-bit sizes"
    INTEGERS = "64-bit integers in NumPy"
