"""Redirects a program's `input`, `print`, `open` and random draws to `ScriptedIO.current`."""

import bisect
import builtins
import contextlib
import importlib
import io
import itertools
import random
import re
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from .scripted_io import HUNDREDTHS, Script, ScriptedIO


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


def _draw_from(things: Sequence[Any]) -> Any:
    return ScriptedIO.current.draw(things)


def _draw_fraction() -> float:
    return float(_draw_from(HUNDREDTHS)) + 0.005


def _draw_several(population: Sequence[Any], weights: Any = None, k: int = 1) -> list[Any]:
    """Stands in for `random.choices`. With unequal weights, each pick takes a fraction."""
    if weights is None or len(set(weights)) == 1:
        return [_draw_from(population) for _ in range(k)]
    ends = list(itertools.accumulate(weights))
    return [population[bisect.bisect(ends, _draw_fraction() * ends[-1])] for _ in range(k)]


def _open_file(*args: Any, **options: Any) -> Any:
    return ScriptedIO.current.open(*args, **options)


def _fetch(*args: Any, **options: Any) -> Any:
    return ScriptedIO.current.fetch(*args, **options)


_FETCHERS = {"urllib.request": "urlopen", "requests": "get"}
_CONSOLE = _Console()
_REPLACEMENTS: dict[Any, dict[str, Any]] = {
    builtins: {"input": lambda prompt="": ScriptedIO.current.input(prompt), "open": _open_file},
    io: {"open": _open_file},
    sys: {"stdin": _CONSOLE, "stdout": _CONSOLE, "stderr": _CONSOLE, "argv": [""]},
    random: {
        "randint": lambda a, b: _draw_from(range(a, b + 1)),
        "randrange": lambda *ends: _draw_from(range(*ends)),
        "choice": lambda seq: _draw_from(seq),
        "choices": _draw_several,
        "sample": lambda population, k: ScriptedIO.current.sample(population, k),
        "shuffle": lambda things: ScriptedIO.current.shuffle(things),
        "random": _draw_fraction,
        "uniform": lambda a, b: a + (b - a) * _draw_fraction(),
    },
}


@contextlib.contextmanager
def redirecting_io(source: str) -> Iterator[None]:
    """Replaces Python's input, output, `open` and random draws for as long as the block runs."""
    ScriptedIO.current = ScriptedIO(Script())
    for name, function in _FETCHERS.items():  # These take long to import, so only on demand.
        if re.search(rf"(?m)^(import|from) .*{name[:6]}", source):
            _REPLACEMENTS[importlib.import_module(name)] = {function: _fetch}
    real = {module: {n: vars(module)[n] for n in names} for module, names in _REPLACEMENTS.items()}
    for module, replacements in _REPLACEMENTS.items():
        vars(module).update(replacements)
    try:
        yield
    finally:
        for module, originals in real.items():
            vars(module).update(originals)
