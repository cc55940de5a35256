"""Tells an author when a check passes a value that cannot be sent to a program."""

from collections.abc import Iterable
from typing import Any

from ...errors import AuthorError
from ...sandbox import nested, wire

_BARE_OBJECT = "an object of type object"  # a bare object() has no contents to lose


def require_crossing(arguments: Iterable[Any]) -> None:
    """Raises `AuthorError` if an argument is too large or cannot be sent to a guest."""
    try:
        arrived = [wire.decode(wire.encode(argument)) for argument in arguments]
    except wire.TooLargeError:
        raise AuthorError(
            f"an argument is past the limit of {wire.MAX_VALUE_SIZE:,} items and characters."
        ) from None
    for value in nested.found(arrived, wire.Opaque):
        if value.description != _BARE_OBJECT:
            raise AuthorError(
                f"{value.description} cannot cross to a program, which runs in another process. "
                "Pass plain values, arrays, functions, or objects that the program itself has made."
            )
