"""All that a run or a call is given. It travels whole, from a check to the guest."""

from dataclasses import dataclass, replace
from typing import Self

from .wire import Message

DIE = range(1, 7)


@dataclass(frozen=True)
class Inputs:
    """A new kind of input is a new field here. The `repr` is the key of a recording."""

    answers: tuple[str, ...] = ()
    stdin: str | None = None  # piped in, in place of typed answers
    dice: tuple[int, ...] = ()

    def and_answer(self, text: str) -> Self:
        return replace(self, answers=(*self.answers, text))

    def message(self) -> Message:
        return vars(self)

    @classmethod
    def read(cls, message: Message) -> Self:
        return cls(**message)
