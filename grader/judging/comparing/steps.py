"""The steps of a program's runs, as lines of tokens."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from ..answers.numbers import NumberStyle
from ..answers.tokens import Token, tokens_in
from ..answers.wording import Wording

Phrase = tuple[Any, ...]  # words, and in an author's phrases also numbers


@dataclass(frozen=True)
class Moment:
    """One step of one run. It is the same for the student and for the solution."""

    run: int
    index: int
    then: str = field(compare=False)  # the solution's next prompt; empty where it ends
    typed: tuple[tuple[Decimal | str, ...], ...] = field(compare=False)  # each input so far

    def was_typed(self, value: Decimal | str) -> bool:
        return any(value in answer for answer in self.typed)


@dataclass(eq=False)
class Line:
    """`row` counts within the step."""

    row: int
    text: str
    tokens: list[Token]
    is_prompt: bool


Screens = dict[Moment, list[Line]]


def read_lines(text: str, wording: Wording, style: NumberStyle, goes_on: bool) -> list[Line]:
    """Without the blank ones. If the dialogue `goes_on`, an unfinished last line is the prompt."""
    texts = text.split("\n")
    lines = [
        Line(row, line.strip(), tokens_in(line, style), goes_on and row == len(texts) - 1)
        for row, line in enumerate(texts)
        if line.strip()
    ]
    for line in lines:
        for start, phrase in _matches(line.tokens, wording.phrases):
            for token in line.tokens[start : start + len(phrase)]:
                token.phrase = phrase
    return lines


def join_phrases(lines: Iterable[Line], names: Mapping[Phrase, str]) -> None:
    """Each of these runs of words becomes one token, whose value is its name."""
    for line in lines:
        for start, phrase in reversed(list(_matches(line.tokens, names))):
            parts = line.tokens[start : start + len(phrase)]
            text = " ".join(part.text for part in parts)
            line.tokens[start : start + len(phrase)] = [
                Token(text, names[phrase], parts[0].gap, parts[0].phrase or phrase)
            ]


def _matches(tokens: Sequence[Token], phrases: Iterable[Phrase]) -> Iterator[tuple[int, Phrase]]:
    """From the left, the longest first."""
    values, at = tuple(token.value for token in tokens), 0
    shown = set(values)
    possible = sorted((p for p in phrases if shown.issuperset(p)), key=len, reverse=True)
    while possible and at < len(values):
        phrase = next((p for p in possible if values[at : at + len(p)] == p), ())
        if phrase:
            yield at, phrase
        at += len(phrase) or 1


def shape_of(line: Line, moment: Moment) -> tuple[str, ...]:
    """The same for lines that differ only in their numbers, or in what was typed."""
    own = [t for t in line.tokens if t.is_word and (t.phrase or not moment.was_typed(t.value))]
    if own:
        signs = {" +": "+", " -": "-"}  # as in +ve and -ve
        return tuple(signs.get(token.gap[-2:], "") + str(token.value) for token in own)
    echo = all(moment.was_typed(token.value) for token in line.tokens)
    return (re.sub(r"\w+", "", line.text) if echo else line.text,)


def by_prompt(moments: Iterable[Moment]) -> dict[str, list[Moment]]:
    groups: dict[str, list[Moment]] = {}
    for moment in moments:
        groups.setdefault(moment.then, []).append(moment)
    return groups


def without_menus(screens: Screens) -> Screens:
    """Leaves out the lines that come before a prompt every time that it is put."""
    kept = dict(screens)
    for then, moments in by_prompt(screens).items():
        if then and len({moment.index for moment in moments}) > 1:
            menu = set.intersection(*({line.text for line in screens[m]} for m in moments))
            kept |= {m: [ln for ln in screens[m] if ln.text not in menu] for m in moments}
    return kept
