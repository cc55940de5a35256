"""match="words" and match="exact": the whole screen counts, but for pauses."""

import itertools
import re
from collections.abc import Iterator

from ...text import shorten
from ..answers.tokens import Token
from ..dialogue.dialogue import Dialogue
from .fault import Fault
from .precision import Precision
from .steps import Moment


def printed_lines(dialogue: Dialogue, step: int, closes: bool) -> dict[int, str]:
    """By row. If the run `closes` with a question of its own, that is left out too."""
    lines = dict(enumerate(line.rstrip() for line in dialogue.steps[step].split("\n")))
    first, last = dialogue.first_rows[step], max(lines)
    pauses = [row for row in lines if first + row in dialogue.pause_rows]
    for row in pauses + [last] * (closes and step == dialogue.taken):
        if lines.pop(row, "") and lines.get(row - 1) == "":  # it began with a line break
            del lines[row - 1]
    while step == dialogue.taken and lines and not lines[max(lines)]:
        del lines[max(lines)]
    return lines


def line_fault(moment: Moment, gots: dict[int, str], dues: dict[int, str]) -> Fault | None:
    for mine, right in itertools.zip_longest(gots.items(), dues.items()):
        (row, got), (due_row, due) = mine or (None, None), right or (None, None)
        if got != due:
            spaces = got and due and got.split() == due.split()
            hint = "Are the spaces just as in the sample?" if spaces else ""
            shown, wanted = (None if line is None else repr(line) for line in (got, due))
            text = _in_words(shown, wanted)
            return Fault(moment.run, moment.index, text, list(gots.values()), row, due_row, hint)
    return None


def word_fault(
    moment: Moment,
    gots: list[tuple[int, Token]],
    dues: list[tuple[int, Token]],
    precision: Precision,
) -> Fault | None:
    """Letters are compared one by one, so that "Fizz Buzz" is "FizzBuzz"."""
    for mine, right in itertools.zip_longest(_letters(gots), _letters(dues)):
        (row, got, part), (due_row, due, due_part) = mine or (None,) * 3, right or (None,) * 3
        if not (part and due_part and precision.agree(part, due_part)):
            shown, wanted = (f'"{token.text}"' if token else None for token in (got, due))
            text = _in_words(shown, wanted)
            seen = [precision.seen(token) for _, token in gots]
            return Fault(moment.run, moment.index, text, seen, row, due_row)
    return None


def _letters(tokens: list[tuple[int, Token]]) -> Iterator[tuple[int, Token, Token]]:
    for row, token in tokens:
        if isinstance(token.value, str):
            letters = re.sub("[_']", "", token.value)
            yield from ((row, token, Token(letter, letter, "")) for letter in letters)
        else:
            yield row, token, token


def _in_words(got: str | None, due: str | None) -> str:
    got, due = (shorten(text or "nothing more", 80) for text in (got, due))
    return f"Your program shows {got}, but {due} was due."
