"""How a check ends when the program is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...results import CheckResult, Place, Status
from ...text import printable
from .cases import Cases

_MAX_SHOWN = 4000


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
    doubt: str = ""  # why, in words that are the same for students who are alike in that
    pointed: tuple[int, int] | None = None
    final: bool = False  # no helper can be to blame, so a retry is pointless
    places: tuple[Place, ...] = ()
    words: tuple[tuple[str, tuple[str, ...]], ...] = ()  # a `words=` that would settle the doubt
    cases: Cases[Any] | None = None
    about_draws: bool = False  # the fault lies in how the program draws at random
    attribute: str = ""  # of an object, if it is this that has the wrong value

    def as_result(self, passed: CheckResult, *remarks: str) -> CheckResult:
        """`passed` is the result that the check would have had."""
        hint = [f"Hint: {self.hint}"] if self.hint else []
        return replace(
            passed,
            status=self.status,
            message=printable("\n".join([self.message, *remarks, *hint])),
            mistake=self.mistake,
            cause=self.cause,
            behaviour=self.behaviour,
            hint=printable(self.hint),
            shown=printable(self.shown[:_MAX_SHOWN]),
            due=printable(self.due[:_MAX_SHOWN]),
            places=self.places,
            pointed=self.pointed,
            doubtful=self.doubtful or passed.doubtful,
            words=self.words,
        )
