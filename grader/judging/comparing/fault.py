"""Defines the record of one difference between a student's run and the solution's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...results import Question
from ...text import shorten
from ..running.failure import Failure
from ..running.questions import cell
from .kinds.difference import Account
from .screens.lines import Line, Token
from .screens.moments import Moment


@dataclass(frozen=True)
class Fault:
    """Describes one difference. If it has a `question`, the program may be right after all.

    `seen` says what went wrong regardless of wording, so that known mistakes can be recognised.
    """

    run: int
    step: int
    text: str
    seen: Any
    row: int | None = None  # in the student's step
    due_row: int | None = None  # in the solution's
    hint: str = ""
    columns: tuple[int, int] | None = None  # in those two rows; else where they first differ
    question: Question | None = None
    lost_on: str = ""  # the solution's line with the value or the outcome that is at stake
    printed_at: tuple[str, int] | None = None  # the file and the line that printed what is wrong
    crash: Failure | None = None
    of_one_run: bool = True  # If false, the fault is the whole program's, and no screen shows it.
    files: tuple[str, str] | None = None  # to show in place of the screens
    account: Callable[[], Account] | None = None  # This tells of it in place of `text` and screens.


def fault_at(
    moment: Moment, text: str, seen: Any, got: Token | None, due: Token | Line | None, **more: Any
) -> Fault:
    """Returns a fault that points at the student's token `got`, and at what is `due` there."""
    event = got and got.maker.event
    place = (event.file, event.line) if event and event.line else None
    right = due.tokens[0] if isinstance(due, Line) else due
    row, due_row = (token.line.row if token else None for token in (got, right))
    columns = (got.column if got else 0, right.column if right else 0)
    more |= {"columns": columns, "printed_at": place}
    return Fault(moment.run, moment.index, text, seen, row, due_row, **more)


def quoted(line: Line | None) -> str:
    return f'"{shorten(cell(line.text), 70)}"' if line else "nothing"


def other_line_was_due(got: Line, due: Line) -> str:
    return f"Your program shows {quoted(got)}, but {quoted(due)} was due."
