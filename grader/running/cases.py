"""The cases of a failed comparison, in a form in which they can be tried again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .session import Session


@dataclass(frozen=True)
class Cases:
    """They are known by their numbers. `judge` tells of each whether a program gets it right."""

    count: int
    wrong: Sequence[int]  # the one that the message shows comes first
    judge: Callable[["Session", Sequence[int]], list[bool]]
    has_inputs: bool = True  # else a case is no single call or run that the student could repeat
    come_at_once: bool = False  # several take hardly longer than one
    dues: Sequence[object] = ()  # for each case; equal where the same is due
