"""Compares what a function that was run on a script returns, and how it leaves its arguments."""

from ....errors import AuthorError
from ....sandbox import nested, wire
from ....sandbox.run import Transcript
from ...running.values import first_difference, same, show
from .difference import Difference


def is_returned(due: Transcript) -> bool:
    """Returns whether a run's returned value is compared.

    A function that draws need not return its figure.
    """
    if not due.inputs.call or due.ending != "finished":
        return False
    draws, opaque = due.made.charts or due.made.drawing.marks, nested.found(due.value, wire.Opaque)
    if opaque and not draws:
        given = f"{due.inputs.call.name} gives {opaque[0].description}"
        raise AuthorError(f"{given}, which cannot cross to be compared.")
    return not (draws and (opaque or due.value is None))


def returned_difference(
    got: Transcript, due: Transcript, within: float | None
) -> Difference | None:
    if got.ending != "finished":
        return None
    if is_returned(due) and not same(got.value, due.value, within):
        text = f"It returned {show(got.value)}, but {show(due.value)} was due."
        hint = ""
        if got.value is None:
            hint = (
                "Does every path through it end in a return? Printing a value does not return it."
            )
        elif isinstance(got.value, str) and got.value == str(due.value):
            hint = "That is a text. What makes a number of it?"
        return Difference.of(
            text + first_difference(got.value, due.value, within), got.value, hint=hint
        )
    arguments = got.arguments if isinstance(got.arguments, list) else []
    for own, right in zip(arguments, due.arguments or [], strict=False):
        if not nested.found(right, wire.Opaque) and not same(own, right, within):
            text = f"It left what it was given as {show(own)}, but {show(right)} was due."
            return Difference.of(text, ["left", own])
    return None
