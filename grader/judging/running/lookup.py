"""Finds a function, class or variable in a loaded program, or says why it is not there."""

import difflib
from collections.abc import Collection

from ...results import Status
from ...sandbox.names import plain
from ...sandbox.program import Program
from ...sandbox.replies import Contents, Crash
from . import crashes
from .failure import Failure
from .misplaced import unseen_definition


def own_name(
    name: str, noun: str, contents: Contents, program: Program, taken: Collection[str]
) -> str:
    """Returns the program's spelling of a name, never one of the `taken`, or raises a `Failure`."""
    functions = contents.functions
    names = {
        "function": [*functions],
        "class": [*contents.classes, *functions],  # a function that makes objects serves as well
        "variable": [*contents.variables, *functions],
    }[noun]
    others = [own for own in names if own not in taken and not own.startswith("__")]
    if spellings := [own for own in names if own == name] + [
        own for own in others if plain(own) == plain(name)
    ]:
        # A finished fullHouse beats the starter's untouched full_house.
        return min(spellings, key=lambda own: own in functions and functions[own].unwritten)
    if crash := left_undefined(name, contents):
        failure = crashes.crashed(crash, program, f"The code that defines {name}")
        failure.final = crash.syntax
        raise failure
    if unseen := unseen_definition(name, program):
        raise unseen
    hint = ""
    if name in contents.variables:
        hint = f"You have a {'class' if name in contents.classes else 'variable'} called {name}. "
        hint += f"Should it be a {noun}?"
    elif near := difflib.get_close_matches(name, others, 1, 0.6):
        hint = f"You have one called {near[0]}. Did you mean {name}?"
    cause = f"absent {name}" if hint or noun != "function" else "absent"
    raise Failure(
        f"There is no {noun} called {name}.", Status.MISSING, hint, final=True, cause=cause
    )


def left_undefined(name: str, contents: Contents) -> Crash | None:
    for crash in contents.crashes:
        if plain(name) in map(plain, crash.leaves_undefined):
            return crash
    return None
