"""Turns what an author writes into the inputs of a run."""

from collections.abc import Iterable

from ..errors import InputError
from ..sandbox.inputs import DIE, Inputs


def inputs_from(
    answers: Iterable[object] = (), *, stdin: str | None = None, dice: Iterable[int] = ()
) -> Inputs:
    if isinstance(answers, str):
        raise TypeError(f"answers must be a list, as in [{answers!r}]")
    faces = tuple(dice)
    if not all(type(face) is int and face in DIE for face in faces):
        raise ValueError(f"dice must be whole numbers from 1 to {DIE[-1]}")
    return Inputs(tuple(map(str, answers)), stdin, faces)


def inputs_from_options(
    dice: str = "", answers: str | None = None, stdin: str | None = None
) -> Inputs:
    """As `grade play` and a handout's samples give them."""
    faces = dice.replace(",", " ").split()
    if not set(faces) <= set(map(str, DIE)):
        raise InputError(f"--dice takes faces from 1 to {DIE[-1]}, as in 6,6,4, and not {dice!r}.")
    typed = () if answers is None else answers.split(",")
    return inputs_from(typed, stdin=stdin, dice=map(int, faces))
