"""Words the inputs of a run that its screen does not show."""

import shlex
from collections.abc import Iterator

from ...sandbox.inputs import Inputs
from ...text import as_text, counted, shorten
from ..running.values import show_call

_FILES_SHOWN = 3
_ROWS_SHOWN = 6


def given_lines(inputs: Inputs) -> Iterator[str]:
    if inputs.call:
        yield f"The call was {show_call(inputs.call.name, inputs.call.args)}."
    if inputs.args:
        yield f"It was run with the arguments {shorten(shlex.join(inputs.args), 200)}"
    for name, data in [*inputs.files[:_FILES_SHOWN], *inputs.web[:_FILES_SHOWN]]:
        if (text := as_text(data)) is None:
            yield f"{name} held {counted(len(data), 'byte')}."
        else:
            yield from _quote_first_rows(f"{name} held", text)
    if more := len(inputs.files[_FILES_SHOWN:]):
        yield f"There {'was' if more == 1 else 'were'} {counted(more, 'more file')}."
    if inputs.stdin is not None:
        yield from _quote_first_rows("Standard input was", inputs.stdin)


def _quote_first_rows(heading: str, text: str) -> Iterator[str]:
    rows = text.splitlines()
    yield f"{heading}:" if rows else f"{heading} nothing."
    for row in [*rows[:_ROWS_SHOWN], "..."] if len(rows) > _ROWS_SHOWN else rows:
        yield f"    {shorten(row, 76)}"
