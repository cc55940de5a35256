"""Defines the exception that ends a check when the program is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...results import CheckResult, Picture, Place, Question, Share, Status
from ...text import printable, shorten
from .cases import Cases

_MAX_SHOWN = 4000
_MAX_SUMMARY = 140


@dataclass(eq=False)
class Failure(BaseException):
    """Ends a check. It derives from `BaseException`, so an author's `except` does not catch it.

    The fields that it shares with `CheckResult` are explained there.
    """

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
    doubt: str = ""  # This says why, in words that all students with the same doubt share.
    pointed: tuple[int, int] | None = None
    of_files: bool = False
    wrong_runs: tuple[int, int] | None = None
    raised: tuple[str, str] | None = None
    questions: tuple[Question, ...] = ()
    lost_on: str = ""
    final: bool = False  # no helper can be to blame, so a retry is pointless
    places: tuple[Place, ...] = ()
    cases: Cases[Any] | None = None
    printed_at: tuple[str, int] | None = None  # the file and the line that printed what is wrong
    out_of_time: bool = False  # it was stopped while it was still computing
    about_draws: bool = False  # the fault lies in how the program draws at random
    attribute: str = ""  # This names the object's attribute that has the wrong value, if any.
    share: Share | None = None
    summary: str = ""
    pictures: tuple[Picture, ...] = ()

    def __post_init__(self) -> None:
        # A message begins as the bare finding, and gains the inputs and the screen later.
        self.summary = self.summary or self.message.partition("\n")[0]

    def has_raised(self, exception: str) -> bool:
        return self.raised is not None and self.raised[0] == exception

    def as_result(self, passed: CheckResult, stand_ins: Sequence[str] = ()) -> CheckResult:
        """Returns `passed`, the result that a pass would have given, changed into this failure."""
        return replace(
            passed,
            status=self.status,
            message=printable(self.message),
            mistake=self.mistake,
            cause=self.cause,
            behaviour=self.behaviour,
            hint=printable(self.hint),
            shown=printable(self.shown[:_MAX_SHOWN]),
            due=printable(self.due[:_MAX_SHOWN]),
            places=self.places,
            pointed=self.pointed,
            of_files=self.of_files,
            wrong_runs=self.wrong_runs,
            raised=self.raised,
            stand_ins=tuple(stand_ins),
            questions=self.questions,
            lost_on=self.lost_on,
            share=self.share,
            pictures=self.pictures,
            summary=shorten(printable(self.summary), _MAX_SUMMARY),
            doubtful=self.doubtful or passed.doubtful,
        )
