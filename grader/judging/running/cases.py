"""Keeps the cases of a failed comparison, so that locating can try them again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

ProgramT = TypeVar("ProgramT")


@dataclass(frozen=True)
class Cases(Generic[ProgramT]):
    """Numbers the cases. `judge` says which of the given numbers a program gets right."""

    count: int
    wrong: Sequence[int]  # The case that the message shows comes first.
    judge: Callable[[ProgramT, Sequence[int]], list[bool]]
    has_inputs: bool = True  # Each case is one call or run that the student could repeat.
    come_at_once: bool = False  # Judging several cases takes hardly longer than judging one.
    dues: Sequence[object] = ()  # These are equal for cases in which the same is due.
