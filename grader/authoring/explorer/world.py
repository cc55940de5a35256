"""Stands in for the keyboard, the screen, chance and the files while the solution runs."""

import builtins
import contextlib
import io
import os
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from .answers import END_OF_INPUT, Typed
from .tracing import Stop

Population = range | tuple[Any, ...]
_MOST_OUTPUT = 20_000  # characters
_REAL_OPEN = builtins.open


@dataclass
class Script:
    """Holds what a run was given, under the names that `script` has for it."""

    answers: list[str] = field(default_factory=list)
    args: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    draws: dict[Population, list[Any]] = field(default_factory=dict)
    eof: bool = False

    def source(self, call: str = "") -> str:
        parts = [repr(str(answer)) for answer in self.answers]
        parts += [f"call={call}"] if call else []
        named = (name for name in ("args", "files", "draws", "eof") if getattr(self, name))
        return f"script({', '.join([*parts, *(f'{n}={getattr(self, n)!r}' for n in named)])})"


class World:
    """Gives a run the inputs of `given`, and records in `used` those that it took."""

    current: "World"

    def __init__(self, given: Script) -> None:
        self.given, self.used = given, Script()
        self.screen: list[str] = []
        self.is_waiting = False
        self._length = 0
        self._asked_for: set[str] = set()
        self._written: set[str] = set()

    def next_answer(self, prompt: str) -> str | None:
        """Returns what is typed, or None to leave the program waiting."""
        rest = self.given.answers[len(self.used.answers) :]
        return rest[0] if rest else END_OF_INPUT if self.given.eof else None

    def next_draw(self, population: Population) -> Any:
        rest = self.given.draws.get(population, [])[len(self.used.draws[population]) :]
        return rest[0] if rest else population[0]

    def content(self, name: str) -> str | None:
        """Returns the text of a file that the program is about to read, unless it is absent."""
        return self.given.files.get(name)

    def arguments(self) -> list[str]:
        return self.given.args

    def input(self, prompt: object = "") -> str:
        self.write(str(prompt))
        answer = END_OF_INPUT if self.used.eof else self.next_answer(str(prompt))
        if answer is None:
            self.is_waiting = True
            raise Stop
        if answer == END_OF_INPUT:
            self.used.eof = True
            raise EOFError
        self.used.answers.append(answer)
        self.screen.append(END_OF_INPUT)  # This marks the end of a step.
        return answer

    def write(self, text: str) -> int:
        self.screen.append(text)
        self._length += len(text)
        if self._length > _MOST_OUTPUT:
            raise Stop
        return len(text)

    def draw(self, things: Sequence[Any]) -> Any:
        if len(things) < 2:
            return things[0]
        population = _population(things)
        own = self.used.draws.setdefault(population, [])
        own.append(self.next_draw(population))
        return own[-1]

    def shuffle(self, things: list[Any]) -> None:
        population, left = _population(things), list(things)
        own = self.used.draws.setdefault(population, [])
        for at in range(len(things)):
            wanted = self.next_draw(population)
            things[at] = left.pop(left.index(wanted) if wanted in left else 0)
            own.append(things[at])

    def open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if isinstance(file, Typed):
            file.note("open" if "r" in mode else "create")
        if isinstance(file, str | os.PathLike) and (name := os.path.relpath(file))[0] != ".":
            if mode[0] in "ra" and name not in self._written:
                self.lay(name)
            if mode.strip("bt") != "r":
                self._written.add(name)
        return _REAL_OPEN(file, mode, *args, **options)

    def begin(self) -> None:
        """Lays the files, before anything is run."""
        for name in self.given.files:
            self.lay(name)

    def lay(self, name: str) -> None:
        """Puts a file into the program's folder, unless it is to be absent."""
        if name in self._asked_for or os.path.exists(name):
            return
        self._asked_for.add(name)
        if (text := self.content(name)) is not None:
            self.used.files[name] = text
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with _REAL_OPEN(name, "w", encoding="utf-8", newline="") as file:
                file.write(text)

    def take_files(self, kept: set[str]) -> dict[str, bytes]:
        """Returns the files that the run wrote, and removes all that are not among the `kept`."""
        written = {}
        for name in sorted({*os.listdir(), *self._written, *self.used.files} - kept):
            if os.path.isfile(name):
                if name in self._written or name not in self.used.files:
                    with _REAL_OPEN(name, "rb") as file:
                        written[name] = file.read()
                os.remove(name)
        return written


class _Console(io.TextIOBase):
    """Serves as standard input, output and error."""

    def write(self, text: str) -> int:
        return World.current.write(text)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        with contextlib.suppress(EOFError):
            return World.current.input() + "\n"
        return ""

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self.readline, ""))


class _Fraction(float):
    """Stands for `random()`. It becomes a draw when it is scaled, or compared with a half."""

    def __mul__(self, count: Any) -> float:
        return float(World.current.draw(range(count)) + 0.5 if type(count) is int else count / 2)

    def __lt__(self, limit: Any) -> bool:
        return bool(World.current.draw(("low", "high")) == "low" if limit == 0.5 else limit > 0.5)

    def __gt__(self, limit: Any) -> bool:
        return not self < limit

    __rmul__, __le__, __ge__ = __mul__, __lt__, __gt__


def _population(things: Sequence[Any]) -> Population:
    if things and type(things[0]) not in (bool, int, float, str, tuple):
        raise NotImplementedError("a script can steer only a draw among plain values")
    return things if isinstance(things, range) else tuple(things)


def _dealt(population: Sequence[Any], k: int) -> list[Any]:
    dealt = [World.current.draw(population) for _ in range(k)]
    if any(dealt.count(one) > population.count(one) for one in dealt):
        raise Stop
    return dealt


def _open(*args: Any, **options: Any) -> Any:
    return World.current.open(*args, **options)


_CONSOLE = _Console()
_REPLACED: dict[Any, dict[str, Any]] = {
    builtins: {"input": lambda prompt="": World.current.input(prompt), "open": _open},
    io: {"open": _open},
    sys: {"stdin": _CONSOLE, "stdout": _CONSOLE, "stderr": _CONSOLE, "argv": [""]},
    random: {
        "randint": lambda a, b: World.current.draw(range(a, b + 1)),
        "randrange": lambda *ends: World.current.draw(range(*ends)),
        "choice": lambda seq: World.current.draw(seq),
        "choices": lambda seq, weights=None, k=1: [World.current.draw(seq) for _ in range(k)],
        "sample": _dealt,
        "shuffle": lambda things: World.current.shuffle(things),
        "random": lambda: _Fraction(0.5),
    },
}


@contextlib.contextmanager
def replacing_the_outside() -> Iterator[None]:
    """Sends a program's dealings with the outside to `World.current`."""
    World.current = World(Script())
    real = {module: {name: vars(module)[name] for name in own} for module, own in _REPLACED.items()}
    for module, own in _REPLACED.items():
        vars(module).update(own)
    try:
        yield
    finally:
        for module, own in real.items():
            vars(module).update(own)
