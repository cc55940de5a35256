"""Defines all that a run or a call is given, which travels whole from a check to the guest."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from . import wire
from .wire import Message

DIE = range(1, 7)
# This population is what a script calls "random()". A draw lands in the middle of its hundredth.
HUNDREDTHS = tuple(number / 100 for number in range(100))

Population = range | tuple[Any, ...]


@dataclass(frozen=True)
class Experiment:
    """Holds a guess at which prompts are pauses and which draws are unused, to try in a run.

    A site is the place of a prompt or a draw in the program's code.
    """

    # The sites of prompts that take none of the answers, each with its reply. A reply of several
    # lines gives one each time that the prompt comes.
    replies: tuple[tuple[str, str], ...] = ()
    skips_unread: bool = False  # Enter goes to each prompt whose answer is thrown away
    wasted_sites: tuple[str, ...] = ()  # of draws that take none of the values
    wasted_each: int = 0  # draws to pass over before each value
    filler: int = 0  # the position that wasted draws give: 0 is the first and -1 the last
    fraction: float = 0.5  # how far into a value's share of 0 to 1 `random()` lands
    deals_from_end: bool = False
    shuffles_for_each: bool = False
    seed: int = 0  # of the draws that are not steered
    writes_observed: int = 0  # Up to this many writes report their place and their parts.
    of_solution: bool = False  # A run of the solution also notes what it rounds.


@dataclass(frozen=True)
class Call:
    """Names the function that a script runs in place of the program. `key` stands for `args`."""

    key: str
    args: tuple[Any, ...] = field(compare=False, repr=False)
    name: str = ""


@dataclass(frozen=True)
class Inputs:
    """Holds everything that one run is given. Its `repr` is the key of the run's recording."""

    answers: tuple[str, ...] = ()
    stdin: str | None = None  # piped in, in place of typed answers
    eof: bool = False  # after the answers comes Ctrl-D
    args: tuple[str, ...] = ()
    files: tuple[tuple[str, bytes], ...] = ()
    draws: tuple[tuple[Population, tuple[Any, ...]], ...] = ()  # with the values to draw
    experiment: Experiment | None = None  # If this is set, the run reports its prompts and draws.
    web: tuple[tuple[str, bytes], ...] = ()  # pages by their address
    call: Call | None = None

    def and_answer(self, text: str) -> Self:
        return replace(self, answers=(*self.answers, text))

    def message(self) -> Message:
        """Returns the inputs as plain data for a guest."""
        return vars(self) | {
            "files": wire.encode_files(dict(self.files)),
            "web": wire.encode_files(dict(self.web)),
            "call": None,  # The request names the function, as the student may have renamed it.
            "draws": [
                [_encode_population(things), wire.encode([*values])]
                for things, values in self.draws
            ],
            "experiment": self.experiment and vars(self.experiment),
        }

    @classmethod
    def read(cls, message: Message) -> Self:
        """Rebuilds the inputs in the guest, from what `message` gave."""
        draws = [
            (
                range(*things) if isinstance(things, list) else wire.decode(things),
                tuple(wire.decode(values)),
            )
            for things, values in message["draws"]
        ]
        experiment = message["experiment"] and Experiment(**message["experiment"])
        fields: Message = {
            n: tuple(wire.decode_files(message[n]).items()) for n in ("files", "web")
        }
        fields |= {"draws": tuple(draws), "experiment": experiment}
        return cls(**message | fields)


def _encode_population(things: Population) -> Any:
    return (
        [things.start, things.stop, things.step]
        if isinstance(things, range)
        else wire.encode(things)
    )
