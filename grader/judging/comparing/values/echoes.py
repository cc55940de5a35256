"""Asks where a line of the solution's repeats an answer, and the same line has something else.

A student need not repeat an answer. But a false sentence is wrong, and the solution may work out
what it only seems to repeat.
"""

import functools
from collections.abc import Collection, Iterator, Sequence

from ....results import Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.lines import Line, Token
from ..screens.moments import Moment, Screens
from ..screens.words import FILLERS, content
from .finding import Findings
from .fitting import is_near

Wording = tuple[object, ...]  # a line's fixed words, with None for anything else


def echo_faults(due: Screens, found: Findings) -> Iterator[Fault]:
    compared = {token for value in found.matches for token in value.slot.all_tokens}
    typed = {value for moment in due for value in moment.last_answer}

    @functools.cache
    def twins_at(moment: Moment, wording: Wording) -> list[list[Token]]:
        lines = map(_telling, found.screens[moment])
        return [tokens for tokens in lines if _fits(tokens, wording, typed)]

    for moment, line in ((m, line) for m, lines in due.items() for line in lines):
        # A line of signs, such as "13 x 2 = 26", is as true with its operands the other way round.
        if line.is_prompt or not any(len(word) > 1 for word in content(line.shape)):
            continue
        tokens = _telling(line)
        wording = tuple(token.value if token.is_fixed_word else None for token in tokens)
        for at, right in enumerate(tokens):
            is_echo = right.is_value and right not in compared and moment.was_typed(right)
            twins = twins_at(moment, wording) if is_echo else []
            if twins and not any(is_near(twin[at], right) for twin in twins):
                got = twins[0][at]
                text = f"Your program shows {quoted(got.line)}, but {quoted(line)} seems due."
                asked = question(Topic.OTHER_FORM, got.line.text, [(line.text, got.line.text)])
                yield fault_at(moment, text, None, got, right, question=asked)
                return


def _telling(line: Line) -> list[Token]:
    return [token for token in line.tokens if token.value not in FILLERS]


def _fits(tokens: Sequence[Token], wording: Wording, typed: Collection[object]) -> bool:
    """Returns whether a line has the wording. A fixed word fills a gap only if it was `typed`."""
    return len(tokens) == len(wording) and all(
        token.value == word if word else not token.is_fixed_word or token.value in typed
        for token, word in zip(tokens, wording, strict=True)
    )
