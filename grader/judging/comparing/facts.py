"""match="facts": what the solution's screens say, and whether the student's say the same."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..answers.numbers import NumberStyle
from ..answers.tokens import Token, tokens_in
from ..answers.wording import Wording
from .english import REFUSAL
from .fault import Fault
from .outcomes import Outcomes
from .series import series_faults
from .shown import Shown
from .single_values import SingleValues
from .steps import Line, Moment, Phrase, Screens, join_phrases, read_lines, without_menus
from .value_facts import listed_words, value_facts
from .values import members, tokens_of, values_in
from .word_facts import found_facts, named_facts

# Python's own words are outcomes, which a student may put in other words.
_PYTHONS = {("true",), ("false",), ("none",)}

NamedWords = Mapping[str, Sequence[str]]


class Facts:
    """`texts` are the solution's steps. `noise` are words that it picks at random."""

    def __init__(
        self,
        texts: Mapping[Moment, str],
        wording: Wording,
        words: NamedWords | None,
        within: float | None,
        noise: set[str],
    ) -> None:
        self._runs = len({moment.run for moment in texts})
        self._words = words
        self._names = {
            _phrase(way): " ".join(map(str, _phrase(name)))
            for name, ways in (words or {}).items()
            for way in (name, *ways)
        }
        for (first, *rest), name in list(self._names.items()):
            if first == "not" and rest:  # "not a prime" says "not prime"
                self._names |= {(first, article, *rest): name for article in ("a", "an")}
        screens = self._read(texts, wording, wording.styles()[0])
        # What comes before the first answer in every run is a greeting.
        greets = len({text for moment, text in texts.items() if not moment.index}) == 1
        self._judged = [moment for moment in texts if moment.index or not greets]
        self._listed = listed_words(screens) - noise
        if words is not None:
            self._listed &= set(self._names.values())

        def is_value(token: Token) -> bool:
            worked_out = words is None and not token.phrase and token.value not in noise
            return not token.is_word or worked_out or token.value in self._listed

        values = [
            value for own in values_in(without_menus(screens), is_value).values() for value in own
        ]
        self.values = [
            replace(fact, due=due)
            for fact in value_facts(values, self._runs, wording.rounds, within)
            if (due := {moment: own for moment, own in fact.due.items() if moment in self._judged})
        ]
        counted = {value.token for fact in self.values for value in members(fact.due)}
        self._due_words = {token.value for token in counted if token.is_word}
        if words is None:
            self.outcomes = found_facts(
                without_menus(screens), set(tokens_of(values)), counted, noise
            )
        else:
            names = dict.fromkeys(n for n in self._names.values() if n not in self._listed)
            self.outcomes = named_facts(screens, names)
        self._fixed = [value for value in values if value.token not in counted]
        self._refusals = {moment for moment, lines in screens.items() if _gives_no_result(lines)}
        # Whatever we would hold against the solution itself is no fault.
        self._unsound: set[tuple[int, int, str]] = set()
        own = self.faults(texts, wording, wording.styles()[0])
        self._unsound = {(fault.run, fault.step, str(fault.seen)) for fault in own}

    def _read(self, texts: Mapping[Moment, str], wording: Wording, style: NumberStyle) -> Screens:
        wording = replace(wording, phrases=wording.phrases | _PYTHONS)
        screens = {m: read_lines(text, wording, style, bool(m.then)) for m, text in texts.items()}
        join_phrases((line for lines in screens.values() for line in lines), self._names)
        return screens

    def described(self) -> list[str]:
        words = [f'"{f.name}"' for f in self.outcomes if f.moments and not f.is_label]
        return list(dict.fromkeys([*(fact.describe() for fact in self.values), *words]))

    def words_allowing(self, faults: Sequence[Fault]) -> tuple[tuple[str, tuple[str, ...]], ...]:
        """The `words=` under which none of these is a fault, if there is one that loses no fact."""
        if not all(fault.way for fault in faults) or (self._words is None and self._due_words):
            return ()
        found = [f.name for f in self.outcomes if f.moments and not (f.is_label or f.any_words)]
        given = dict.fromkeys(found, ()) if self._words is None else self._words
        ways = {name.lower(): dict.fromkeys(own) for name, own in given.items()}
        for name, way in filter(None, (fault.way for fault in faults)):
            ways.setdefault(name, {})[way] = None
        return tuple((name, tuple(own)) for name, own in ways.items())

    def unsaid(self) -> list[str]:
        """Those of the author's words that are due nowhere."""
        return [fact.name for fact in self.outcomes if not fact.moments]

    def unvaried(self) -> list[str]:
        """The lines with values that were taken for wording, though they are not in a prompt."""
        last = [v for v in self._fixed if not v.moment.then and v.moment in self._judged]
        counted = {value.line for fact in self.values for value in members(fact.due)}
        counted |= {line for fact in self.outcomes for line in fact.lines.values()}
        lines = {v.family: v.line.text for v in reversed(last) if v.line not in counted}
        return list(dict.fromkeys(reversed(lines.values())))

    def faults(
        self, texts: Mapping[Moment, str], wording: Wording, style: NumberStyle
    ) -> list[Fault]:
        screens = self._read(texts, wording, style)
        said = self._due_words.union(*(fact.words for fact in self.outcomes))
        pairs = (pair for phrase in wording.phrases for pair in itertools.pairwise(phrase))
        split: dict[Phrase, str] = {pair: "".join(pair) for pair in pairs if "".join(pair) in said}
        join_phrases((line for lines in screens.values() for line in lines), split)  # "Fizz Buzz"

        def is_value(token: Token) -> bool:
            is_due = token.value in self._due_words
            if token.value in self._listed or not token.is_word:
                return True
            return bool(self._due_words) and (
                not token.phrase or (is_due and len(token.phrase) == 1)
            )

        shown = Shown(values_in(without_menus(screens), is_value), self._runs)
        explained = {
            got
            for fact in self.values
            for moment, dues in fact.due.items()
            for got in shown.at[moment]
            if any(fact.precision.agree(got.token, due.token) for due in dues)
        }
        faults = [*SingleValues(self.values, shown, screens, explained, self._refusals).faults()]
        for fact in (fact for fact in self.values if fact.is_series):
            faults += series_faults(fact, shown, explained)
        faults += Outcomes(self.outcomes, screens, self._judged).faults()
        return [f for f in faults if (f.run, f.step, str(f.seen)) not in self._unsound]


def _phrase(text: str) -> Phrase:
    return tuple(token.value for token in tokens_in(text, NumberStyle()))


def _gives_no_result(lines: list[Line]) -> bool:
    """It is silent, turns the input down, or says one word where a value would stand."""
    said = [line for line in lines if not line.is_prompt]
    one_word = [[token.is_word for token in line.tokens] for line in said] == [[True]]
    return not said or one_word or any(REFUSAL.search(line.text) for line in said)
