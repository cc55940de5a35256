"""How a check ends when the program is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..results import Status


@dataclass(eq=False)
class Failure(BaseException):
    """Not an `Exception`, so that it slips past an author's broad `except`."""

    message: str
    status: Status = Status.FAILED
    hint: str = ""
    mistake: str | None = None
    behaviour: str = ""  # equal for programs that were wrong in exactly the same way
    cause: str = ""
    shown: str = ""
    due: str = ""
    args_given: Sequence[Any] | None = None  # of the call that went wrong
    doubtful: bool = False  # the program may be right after all
    final: bool = False  # no helper can be to blame, so a retry is pointless
