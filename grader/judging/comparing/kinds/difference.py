"""Defines what a comparer of one kind reports."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

from ....results import Picture, Question, Status, Topic
from ...running.questions import question


class Account(NamedTuple):
    """Holds what the student is told about a difference."""

    text: str
    hint: str = ""
    pictures: tuple[Picture, ...] = ()
    status: Status = Status.FAILED


class Difference(NamedTuple):
    """Describes a difference. `seen` is equal for programs that are wrong in the same way.

    `account` may be slow, so it is called only for a difference that is shown. With a `doubt`, the
    program may be right: it pairs what is due with what the program has, and one answer settles all
    programs with the same pair.
    """

    seen: Any
    account: Callable[[], Account]
    doubt: tuple[str, str] | None = None

    @property
    def question(self) -> Question | None:
        return self.doubt and question(Topic.PRODUCT, self.doubt, [self.doubt])

    @classmethod
    def of(cls, text: str, seen: Any, doubt: tuple[str, str] | None = None, **more: Any) -> Self:
        """Makes a difference whose account is known already."""
        return cls(seen, lambda: Account(text, **more), doubt)
