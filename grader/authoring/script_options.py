"""Turns the options of `grade play`, or of a handout's sample, into the inputs of a run."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..judging.vocabulary.script import MAX_GIVEN_BYTES, inputs_from
from ..sandbox.inputs import DIE, Inputs, Population


class OptionError(InputError):
    """Keeps an option's name apart from what is wrong with it, as a page has other names."""

    def __init__(self, option: str, problem: str) -> None:
        super().__init__(f"{option} {problem}")
        self.problem = problem


def inputs_from_options(
    folder: Path,
    dice: str = "",
    answers: str | None = None,
    stdin: str | None = None,
    arg: Sequence[str] = (),
    file: Sequence[str] = (),
    draw: Sequence[str] = (),
    eof: bool = False,
) -> Inputs:
    """Builds a run's inputs. The paths of files are relative to `folder`."""
    faces = dice.replace(",", " ").split()
    if not set(faces) <= set(map(str, DIE)):
        raise OptionError(
            "--dice", f"takes faces from 1 to {DIE[-1]}, as in 6,6,4, and not {dice!r}."
        )
    typed = () if answers is None else answers.split(",")
    files = dict(_read_file_option(text, folder) for text in file)
    draws: dict[Population, list[Any]] = {}
    for population, values in map(_parse_draw_option, draw):
        draws.setdefault(population, []).extend(values)
    try:
        return inputs_from(typed, arg, files, stdin, eof, map(int, faces), draws)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"These inputs cannot be used: {error}.") from None


def _read_file_option(text: str, folder: Path) -> tuple[str, bytes]:
    """Reads the file that `--file PATH` or `--file NAME=PATH` gives, and returns its name too."""
    name, _, source = text.partition("=") if not (folder / text).exists() else ("", "", "")
    path = folder / (source or text)
    try:
        with path.open("rb") as stream:
            return name if source else path.name, stream.read(MAX_GIVEN_BYTES + 1)
    except OSError as error:
        raise InputError(f"--file cannot read {path}: {error.strerror}.") from None


def _parse_draw_option(text: str) -> tuple[Population, list[Any]]:
    """Returns the population and the values that an option such as `--draw 1-100=42,7` gives."""
    things, equals, values = text.rpartition("=")
    if not equals:
        raise OptionError(
            "--draw", f"takes 1-100=42,7 or rock,paper,scissors=rock, and not {text!r}."
        )
    if ends := re.fullmatch(r"(-?\d{1,15})(?:-|\.\.)(-?\d{1,15})", things.strip()):
        return range(int(ends[1]), int(ends[2]) + 1), _parse_items(values)
    return tuple(_parse_items(things)), _parse_items(values)


def _parse_items(text: str) -> list[Any]:
    """Splits a text at its commas, and turns the items that are digits into numbers."""
    items = [item.strip() for item in text.split(",")]
    return [int(item) if re.fullmatch(r"-?\d{1,15}", item) else item for item in items]
