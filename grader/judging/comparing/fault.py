"""One difference between a student's run and the solution's."""

from dataclasses import dataclass
from typing import Any

from ..running.failure import Failure


@dataclass(frozen=True)
class Fault:
    """`seen` says how it went wrong in terms that no wording changes, for known mistakes."""

    run: int
    step: int
    text: str
    seen: Any
    row: int | None = None  # in the student's step
    due_row: int | None = None  # in the solution's
    hint: str = ""
    doubt: str = ""  # why the program may be right; equal for students who are alike in that
    way: tuple[str, str] | None = None  # an outcome, and the student's own words for it
    crash: Failure | None = None
    of_one_run: bool = True  # else it is the program's as a whole, and no screen shows it
    files: tuple[str, str] | None = None  # to show in place of the screens
