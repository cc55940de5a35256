"""`script` turns what an author writes into the inputs of one run."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from ...sandbox import wire
from ...sandbox.inputs import DIE, HUNDREDTHS, Call, Inputs
from ...sandbox.value_parts import Passed
from ..running.crossing import require_crossing
from ..running.values import same, show, stable_repr

MAX_ANSWERS = 1000
MAX_TEXT = 1_000_000  # characters typed, or given as arguments
MAX_GIVEN_FILES = 100
MAX_GIVEN_BYTES = 2_000_000  # in all
MAX_VALUES = 10_000  # This limits both a tuple to draw from and the values drawn.


def script(
    *answers: object,
    args: Iterable[object] = (),
    files: Mapping[str, str | bytes] | None = None,
    stdin: str | None = None,
    eof: bool = False,
    dice: Iterable[int] = (),
    draws: Mapping[Any, Iterable[Any]] | None = None,
    web: Mapping[str, str | bytes] | None = None,
    call: tuple[Any, ...] | None = None,
) -> Inputs:
    """Returns the inputs of one run. `draws` maps a range or tuple to the values to be drawn.

    With `call`, the run is of a function, which gets those arguments.
    """
    if any(isinstance(answer, list | tuple) for answer in answers):
        raise TypeError('script takes each answer by itself, as in script("50", "20")')
    inputs = inputs_from(answers, args, files, stdin, eof, dice, draws, web)
    if any("\n" in answer for answer in inputs.answers):
        raise ValueError("an answer is one line; give each by itself, or use stdin=")
    if stdin is not None and answers:
        raise ValueError("a script has answers or stdin=, and not both")
    _check_size(len(answers), MAX_ANSWERS, "answers")
    _check_size(sum(map(len, [*inputs.answers, *inputs.args, stdin or ""])), MAX_TEXT, "characters")
    _check_size(max((len(values) for _, values in inputs.draws), default=0), MAX_VALUES, "draws")
    if call is not None and not isinstance(call, tuple):
        raise TypeError(f"call= takes a tuple of arguments, as in call=({call!r},)")
    return inputs if call is None else replace(inputs, call=Call(stable_repr(call), call))


def new_turtle() -> Passed:
    """Returns an argument for which each program gets a turtle of its own."""
    return Passed("turtle.Turtle()", "import turtle\npassed = turtle.Turtle()")


def inputs_from(
    answers: Iterable[object] = (),
    args: Iterable[object] = (),
    files: Mapping[str, str | bytes] | None = None,
    stdin: str | None = None,
    eof: bool = False,
    dice: Iterable[int] = (),
    draws: Mapping[Any, Iterable[Any]] | None = None,
    web: Mapping[str, str | bytes] | None = None,
) -> Inputs:
    """Checks an author's answers, arguments, files and draws, and returns them as `Inputs`."""
    for name, given in (("answers", answers), ("args", args)):
        if isinstance(given, str):
            raise TypeError(f"{name} must be a list, as in [{given!r}]")
    faces = tuple(dice)
    if not all(type(face) is int and face in DIE for face in faces):
        raise ValueError(f"dice must be whole numbers from 1 to {DIE[-1]}")
    if faces and DIE in (draws or {}):
        raise ValueError("dice= is short for draws={range(1, 7): ...}, so give only one of them")
    steered = [(DIE, faces)] if faces else []
    steered += [_draw(*pair) for pair in (draws or {}).items()]
    typed, words = tuple(map(str, answers)), tuple(map(str, args))
    laid, pages = _validated_files(files or {}), _validated_pages(web or {})
    return Inputs(typed, stdin, bool(eof), words, laid, tuple(steered), web=pages)


def _check_size(size: int, most: int, what: str) -> None:
    if size > most:
        raise ValueError(f"a run can be given {most:,} {what}, and not {size:,}")


def _draw(population: Any, values: Iterable[Any]) -> tuple[Any, tuple[Any, ...]]:
    """Checks one entry of `draws=`, and returns its population and its values."""
    population = HUNDREDTHS if population == "random()" else population
    if not isinstance(population, range | tuple) or len(population) < 2:
        raise TypeError("a population is a range, a tuple of two or more things, or 'random()'")
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"the values of a draw must be a list, as in [{values!r}]")
    if isinstance(population, tuple):
        _check_size(len(population), MAX_VALUES, "things to draw from")
        if not same(wire.decode(wire.encode(population)), population):
            raise TypeError("a population can hold only numbers, texts and tuples of them")
    values = tuple(values)
    for value in values:
        if value not in population:
            raise ValueError(f"{value!r} cannot be drawn from {show(population, 60)}")
    return population, values


def _validated_files(files: Mapping[str, str | bytes]) -> tuple[tuple[str, bytes], ...]:
    if not isinstance(files, Mapping):
        raise TypeError('files= takes names with their contents, as in {"in.txt": "1 2 3"}')
    for name in files:
        path = PurePosixPath(name)
        if not path.parts or path.is_absolute() or ".." in path.parts or set(name) & set("\\:"):
            raise ValueError(
                f"{name!r} must name a file in the program's folder, as data/in.txt does"
            )
    return _encode_within_limits(files, "file")


def _validated_pages(web: Mapping[str, str | bytes]) -> tuple[tuple[str, bytes], ...]:
    if not isinstance(web, Mapping) or not all(re.match(r"https?://\S+$", str(a)) for a in web):
        raise ValueError(
            'web= takes addresses with their pages, as in {"https://example.invalid/a": "1 2 3"}'
        )
    return _encode_within_limits(web, "page")


def _encode_within_limits(
    files: Mapping[str, str | bytes], noun: str
) -> tuple[tuple[str, bytes], ...]:
    for name, content in files.items():
        if not isinstance(content, str | bytes):
            raise TypeError(f"the {noun} {name} must be given as text or bytes")
    laid = tuple((n, c.encode() if isinstance(c, str) else c) for n, c in files.items())
    _check_size(len(laid), MAX_GIVEN_FILES, f"{noun}s")
    _check_size(sum(len(content) for _, content in laid), MAX_GIVEN_BYTES, f"bytes of {noun}s")
    return laid


def script_calling(name: str, case: Any) -> Inputs:
    """Returns a script that runs the named function, for a script or a tuple of arguments."""
    inputs = case if isinstance(case, Inputs) else script(call=case)
    call = inputs.call or Call("", ())
    require_crossing(call.args)
    return replace(inputs, call=replace(call, name=name))
