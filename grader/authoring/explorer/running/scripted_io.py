"""Stands in for the keyboard, the screen, the random draws and the files during one run."""

import builtins
import io
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .trace import StopRun

Population = range | tuple[Any, ...]
# `random()` draws one of these and gives the middle of that hundredth, just as in the grader.
HUNDREDTHS = tuple(number / 100 for number in range(100))
END_OF_INPUT = "\x04"
REAL_OPEN = builtins.open
_MOST_OUTPUT = 20_000  # characters


@dataclass
class Script:
    """Holds the inputs of one run, under the names that the grader's `script` has for them."""

    answers: list[str] = field(default_factory=list)
    args: list[str] = field(default_factory=list)
    files: dict[str, str | bytes] = field(default_factory=dict)
    web: dict[str, str | bytes] = field(default_factory=dict)
    draws: dict[Population, list[Any]] = field(default_factory=dict)
    eof: bool = False

    def as_python(self, call: str = "") -> str:
        """Returns the call of `script` that gives these inputs. `call` has any arguments."""
        parts = [repr(str(answer)) for answer in self.answers]
        parts += [f"call={call}"] if call else []
        named = {name: value for name, value in vars(self).items() if value and name != "answers"}
        if self.draws:
            named["draws"] = {
                "random()" if p == HUNDREDTHS else p: v for p, v in self.draws.items()
            }
        parts += [f"{name}={value!r}" for name, value in named.items()]
        return f"script({', '.join(parts)})"


class ScriptedIO:
    """Gives a run the inputs of the script `given`, and records in `used` those that it took.

    Subclasses get their inputs elsewhere, by replacing the first four methods.
    """

    current: "ScriptedIO"  # the one that `input`, `print`, `open` and `random` now use

    def __init__(self, given: Script) -> None:
        self.given, self.used = given, Script()
        self.screen: list[str] = []
        self.is_waiting = False
        self._characters_printed = 0
        self.files_read: set[str] = set()
        self._files_asked_for: set[str] = set()
        self._files_written: set[str] = set()
        self._originals: dict[str, bytes] = {}  # of the files that were there, and were changed

    def next_answer(self, prompt: str) -> str | None:
        """Returns what is typed at this prompt, or None to leave the program waiting."""
        rest = self.given.answers[len(self.used.answers) :]
        return rest[0] if rest else END_OF_INPUT if self.given.eof else None

    def next_draw(self, population: Population) -> Any:
        rest = self.given.draws.get(population, [])[len(self.used.draws[population]) :]
        return rest[0] if rest else population[0]

    def file_text(self, name: str) -> str | bytes | None:
        """Returns a file or a page that the program is about to read, or None if it is absent."""
        return (self.given.files | self.given.web).get(name)

    def command_line(self) -> list[str]:
        return self.given.args

    def input(self, prompt: object = "") -> str:
        self.write(str(prompt))
        answer = END_OF_INPUT if self.used.eof else self.next_answer(str(prompt))
        if answer is None:
            self.is_waiting = True
            raise StopRun
        if answer == END_OF_INPUT:
            self.used.eof = True
            raise EOFError
        self.used.answers.append(answer)
        self.screen.append(END_OF_INPUT)  # This separates what is printed before and after it.
        return answer

    def write(self, text: str) -> int:
        self.screen.append(text)
        self._characters_printed += len(text)
        if self._characters_printed > _MOST_OUTPUT:
            raise StopRun
        return len(text)

    def draw(self, things: Sequence[Any]) -> Any:
        if len(things) < 2:
            return things[0]
        population = _as_population(things)
        drawn = self.used.draws.setdefault(population, [])
        drawn.append(self.next_draw(population))
        return drawn[-1]

    def sample(self, things: Sequence[Any], k: int) -> list[Any]:
        """Draws `k` things, and stops the run if its draws would take one of them too often."""
        dealt = [self.draw(things) for _ in range(k)]
        if any(dealt.count(one) > things.count(one) for one in dealt):
            raise StopRun
        return dealt

    def shuffle(self, things: list[Any]) -> None:
        population, left = _as_population(things), list(things)
        drawn = self.used.draws.setdefault(population, [])
        for at in range(len(things)):
            wanted = self.next_draw(population)
            things[at] = left.pop(left.index(wanted) if wanted in left else 0)
            drawn.append(things[at])

    def open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        """Opens a file for the program. One that it reads or adds to is first put in its place."""
        if (name := os.path.relpath(file))[0] != ".":  # A number, which would wait, raises here.
            if mode[0] in "ra" and name not in self._files_written:
                self.put_file(name)
            only_reads = mode.strip("bt") == "r"
            if not only_reads and name not in self._files_written and os.path.isfile(name):
                with REAL_OPEN(name, "rb") as original:
                    self._originals[name] = original.read()
            (self.files_read if only_reads else self._files_written).add(name)
        return REAL_OPEN(file, mode, *args, **options)

    def fetch(self, request: Any, *args: Any, **options: Any) -> Any:
        """Stands in for `urlopen` and `requests.get`, and returns what serves as either's reply."""
        address = getattr(request, "full_url", request).partition("?")[0]
        if (text := self.used.web.get(address) or self.file_text(address)) is None:
            raise OSError(f"nothing is known about the page {address}")
        self.used.web[address] = text
        reply = type("Reply", (io.BytesIO,), {})(str(text).encode())
        vars(reply).update(text=text, status=200, status_code=200, ok=True)
        vars(reply).update(json=lambda: json.loads(text), raise_for_status=lambda: None)
        return reply

    def put_first_files(self) -> None:
        """Puts the files into the program's folder that are to be there before it starts."""
        for name in self.given.files:
            self.put_file(name)

    def put_file(self, name: str) -> None:
        """Puts a file into the program's folder, unless it is there or is to be absent."""
        if name in self._files_asked_for or os.path.exists(name):
            return
        self._files_asked_for.add(name)
        if (text := self.file_text(name)) is not None:
            self.used.files[name] = text
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with REAL_OPEN(name, "wb") as file:
                file.write(text.encode() if isinstance(text, str) else text)

    def collect_files(self, kept: set[str]) -> dict[str, bytes]:
        """Returns the files that the run wrote. It leaves only the `kept` ones, as they were."""
        written = {}
        for name in sorted({*os.listdir(), *self.used.files} - kept | self._files_written):
            if os.path.isfile(name):
                if name in self._files_written or name not in self.used.files:
                    with REAL_OPEN(name, "rb") as file:
                        written[name] = file.read()
                os.remove(name)
        for name in kept & self._originals.keys():
            with REAL_OPEN(name, "wb") as file:
                file.write(self._originals[name])
        return written


def _as_population(things: Sequence[Any]) -> Population:
    if things and type(things[0]) not in (bool, int, float, str, tuple):
        raise NotImplementedError("a script can steer only a draw among plain values")
    return things if isinstance(things, range) else tuple(things)
