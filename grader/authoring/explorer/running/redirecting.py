"""Redirects a program's `input`, `print`, `open` and random draws to `ScriptedIO.current`."""

import builtins
import contextlib
import io
import random
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from .scripted_io import Script, ScriptedIO


class _Console(io.TextIOBase):
    """Serves as standard input, output and error."""

    def write(self, text: str) -> int:
        return ScriptedIO.current.write(text)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        with contextlib.suppress(EOFError):
            return ScriptedIO.current.input() + "\n"
        return ""

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self.readline, ""))


class _Fraction(float):
    """Stands for `random()`. It becomes a draw when it is scaled, or compared with a half."""

    def __mul__(self, count: Any) -> float:
        return float(_draw_from(range(count)) + 0.5 if type(count) is int else count / 2)

    def __lt__(self, limit: Any) -> bool:
        return bool(_draw_from(("low", "high")) == "low" if limit == 0.5 else limit > 0.5)

    def __gt__(self, limit: Any) -> bool:
        return not self < limit

    __rmul__, __le__, __ge__ = __mul__, __lt__, __gt__


def _draw_from(things: Sequence[Any]) -> Any:
    return ScriptedIO.current.draw(things)


def _open_file(*args: Any, **options: Any) -> Any:
    return ScriptedIO.current.open(*args, **options)


_CONSOLE = _Console()
_REPLACEMENTS: dict[Any, dict[str, Any]] = {
    builtins: {"input": lambda prompt="": ScriptedIO.current.input(prompt), "open": _open_file},
    io: {"open": _open_file},
    sys: {"stdin": _CONSOLE, "stdout": _CONSOLE, "stderr": _CONSOLE, "argv": [""]},
    random: {
        "randint": lambda a, b: _draw_from(range(a, b + 1)),
        "randrange": lambda *ends: _draw_from(range(*ends)),
        "choice": lambda seq: _draw_from(seq),
        "choices": lambda seq, weights=None, k=1: [_draw_from(seq) for _ in range(k)],
        "sample": lambda population, k: ScriptedIO.current.sample(population, k),
        "shuffle": lambda things: ScriptedIO.current.shuffle(things),
        "random": lambda: _Fraction(0.5),
    },
}


@contextlib.contextmanager
def redirecting_io() -> Iterator[None]:
    """Replaces Python's input, output, `open` and random draws for as long as the block runs."""
    ScriptedIO.current = ScriptedIO(Script())
    real = {module: {n: vars(module)[n] for n in names} for module, names in _REPLACEMENTS.items()}
    for module, replacements in _REPLACEMENTS.items():
        vars(module).update(replacements)
    try:
        yield
    finally:
        for module, originals in real.items():
            vars(module).update(originals)
