"""Finds what a program says at some steps and not at others, apart from its values."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ....sandbox.events import Source
from ..screens.lines import Kind, Line, Token
from ..screens.moments import Moment, Screens, moments_by
from ..screens.words import content_words, has_denial, telling_words, words_in

Shape = tuple[str, ...]
NamedWords = Mapping[str, Sequence[str]]  # the author's words=, each with its other ways
Phrases = Mapping[Shape, str]  # the words of each way, with the name that it stands for


def phrases_of(named: NamedWords) -> Phrases:
    """Returns the phrases longest first, so that "not high enough" is found before "high"."""
    ways = {_words_and_numbers(way): name for name, own in named.items() for way in (name, *own)}
    return dict(sorted(ways.items(), key=lambda pair: -len(pair[0])))


def _words_and_numbers(text: str) -> Shape:
    parts = re.split(r"([0-9]+)", text)
    return tuple(word for part in parts for word in ([part] if part.isdigit() else words_in(part)))


@dataclass(eq=False)
class Saying:
    """Holds the wording of one line. `line` is where that wording was first seen."""

    shape: Shape
    line: Line
    tokens: Sequence[Token]  # those that count as wording
    phrases: Phrases

    @cached_property
    def clauses(self) -> list[list[str]]:
        """Returns the words by clause. A phrase from words= is replaced by its name in quotes."""
        clauses: list[list[str]] = [[]]
        values, at = tuple(token.word.casefold() for token in self.tokens), 0
        while at < len(values):
            if re.search(r"[,;!?，。！]|\.\s", self.tokens[at].gap):  # noqa: RUF001
                clauses.append([])
            way = next((way for way in self.phrases if values[at : at + len(way)] == way), ())
            clauses[-1].append(f'"{self.phrases[way]}"' if way else self.tokens[at].word)
            at += len(way) or 1
        return clauses

    @cached_property
    def words(self) -> set[str]:
        return {word for clause in self.clauses for word in clause}

    @cached_property
    def content(self) -> set[str]:
        return content_words(self.words)

    @cached_property
    def picked(self) -> set[str]:
        """Returns the words that a variable or a condition chose among the program's texts."""
        return content_words(token.word for token in self.tokens if token.source is Source.PICKED)

    @cached_property
    def names(self) -> set[str]:
        """Returns the names from words= that this saying has."""
        return {word for word in self.words if word[0] == '"'}

    @cached_property
    def denials(self) -> int:
        return sum(map(has_denial, self.clauses))

    def is_worded_like(self, other: "Saying") -> bool:
        """Returns whether both have the same telling words and denials, and there are any."""
        own, theirs = (telling_words(one.shape) for one in (self, other))
        return bool(self.content) and (own, self.denials) == (theirs, other.denials)

    def denies(self, words: Iterable[str]) -> bool:
        """Returns whether any of the words shares a clause with a denial, such as "not"."""
        wanted = set(words)
        return any(wanted.intersection(c) and has_denial(c) for c in self.clauses)


Said = dict[Moment, tuple[Saying, ...]]


def sayings_in(screens: Screens, phrases: Phrases, as_words: Container[Token] = ()) -> Said:
    """Returns each moment's sayings. The values among `as_words` count as wording."""
    known: dict[Shape, Saying] = {}

    def saying(line: Line) -> Saying:
        tokens = [t for t in line.tokens if t in as_words or not (t.is_value or t.kind is Kind.BAR)]
        shape = (*line.shape, *(token.word for token in tokens if token.is_value))
        if shape not in known:
            known[shape] = Saying(shape, line, tokens[:200], phrases)
        return known[shape]

    return {
        moment: tuple(dict.fromkeys(saying(line) for line in lines if line.shape))
        for moment, lines in screens.items()
    }


def said_before_the_end(said: Said) -> set[Saying]:
    return {saying for moment, own in said.items() if moment.then is not None for saying in own}


def without_the_usual(said: Said) -> Said:
    """Returns the sayings without those that always come before or after the same question.

    The start and the end of a run count as questions here.
    """

    def common(moments: Iterable[Moment]) -> set[Saying]:
        return set.intersection(*(set(said[moment]) for moment in moments))

    before, after = moments_by(said, "then"), moments_by(said, "asked")
    usual: dict[object, set[Saying]] = {}
    for asked, then in {(moment.asked, moment.then) for moment in said}:
        alike = [m for m in (*after[asked], *before[then]) if bool(m.index) == (asked is not None)]
        usual[asked, then] = common(before[then]) | common(alike if asked else after[asked])
    return {
        moment: tuple(one for one in own if one not in usual[moment.asked, moment.then])
        for moment, own in said.items()
    }
