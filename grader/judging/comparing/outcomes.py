"""Looks for the solution's outcomes in the student's words."""

import itertools
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...text import shorten
from ..answers.tokens import Token
from .english import COURTESIES, FILLERS, NEGATIONS, REFUSAL
from .fault import Fault
from .steps import Line, Moment, Screens, by_prompt, shape_of
from .word_facts import WordFact, common_to, spoken, without_echoes

_ALWAYS = "said always"
_ADVICE = "Could you keep closer to the words of the sample?"


class Outcomes:
    """What the student says at each moment, beyond what they say at every one of its kind."""

    def __init__(
        self, facts: Sequence[WordFact], screens: Screens, judged: Sequence[Moment]
    ) -> None:
        self._facts = facts
        self._judged = judged
        opening = [m for m in screens if m not in judged and not m.index]
        greetings = {line.text for moment in opening for line in screens[moment]}
        self._screens = {m: [ln for ln in screens[m] if ln.text not in greetings] for m in judged}
        self._shapes = {m: [shape_of(ln, m) for ln in own] for m, own in self._screens.items()}
        self._groups = by_prompt(judged)
        negated = {t.value for f in facts for line in f.lines.values() for t in _negated(line)}
        self._said = {
            moment: [
                (line, str(token.value))
                for line in lines
                for token in spoken(line)
                if token.value in negated or token not in _negated(line)
            ]
            for moment, lines in self._screens.items()
        }
        every = {moment: Counter(word for _, word in own) for moment, own in self._said.items()}
        self._counts = without_echoes(every, self._screens)
        for moments in self._groups.values():
            usual = common_to(self._counts, moments) if len(moments) > 1 else Counter()
            for fact in facts:
                if fact.moments.issuperset(moments) or self._comes_too_soon(fact, moments):
                    usual -= Counter({word: usual[word] for word in fact.words})
            self._counts |= {moment: self._counts[moment] - usual for moment in moments}

    def _comes_too_soon(self, fact: WordFact, moments: Sequence[Moment]) -> bool:
        """The student's only way to say it also comes at these moments, where it is never due."""
        ways = [
            shape_of(line, moment)
            for moment in fact.moments.intersection(self._judged)
            for line, word in self._said[moment]
            if word in fact.words and not line.is_prompt
        ]
        is_usual = all(way in self._shapes[moment] for way in ways for moment in moments)
        return bool(ways) and is_usual and fact.moments.isdisjoint(moments)

    def faults(self) -> list[Fault]:
        """A program that says one outcome always is wrong where another is due, if one is."""
        found = list(self._faults())
        return (
            [f for f in found if f.seen != _ALWAYS]
            if any(f.seen != _ALWAYS and not f.doubt for f in found)
            else found
        )

    def _faults(self) -> Iterator[Fault]:
        for moment in self._judged:
            due = [fact for fact in self._facts if moment in fact.moments]
            lacking = [f for f in due if not f.is_label and not self._says(f, moment)]
            own = {word for fact in due for word in fact.words}
            rivals = [f for f in self._facts if f not in due and self._says(f, moment, but=own)]
            found = [self._rival(fact, moment, lacking[:1]) for fact in rivals]
            found += [self._lacking(fact, moment) for fact in lacking]
            faults = [fault for fault in found if fault]
            yield from [fault for fault in faults if not fault.doubt][:1] or faults[-1:]

    def _says(self, fact: WordFact, moment: Moment, but: Container[str] = ()) -> set[str]:
        return {word for word in fact.words if self._counts[moment][word] and word not in but}

    def _rival(self, fact: WordFact, moment: Moment, due: list[WordFact]) -> Fault | None:
        words = {word for word in self._says(fact, moment) if not moment.was_typed(word)}
        if fact.any_words and any(other.then for other in fact.moments):
            words = {word for word in words if REFUSAL.search(word)}
        lines = [line for line, word in self._said[moment] if word in words]
        if not lines:
            return None
        line = next((ln for ln in lines if self._is_their_way(fact, ln, moment, not due)), None)
        if line is None and (fact.any_words or fact.is_label or self._has_own_sign(fact)):
            return None
        said = shorten((line or lines[0]).text, 60)
        text = f'Your program says "{said}", ' + (
            f'but "{due[0].said_at(moment)}" was due.' if due else "which is not due here."
        )
        due_row = due[0].lines[moment].row if due and moment in due[0].lines else None
        fault = Fault(
            moment.run, moment.index, text, sorted(fact.words), (line or lines[0]).row, due_row
        )
        if line:
            return fault
        doubt = f'it says "{_gist(lines[0], moment)}" where "{fact.name.lower()}" is not due'
        return replace(fault, doubt=doubt, hint=_ADVICE)

    def _is_their_way(self, fact: WordFact, line: Line, moment: Moment, extra: bool) -> bool:
        """True if the line can only mean that outcome: as the solution, or the student, puts it.

        An `extra` line stands beside all that is due, and may be a mere warning or remark.
        """
        if fact.is_label and not any(not token.is_word for token in line.tokens):
            return False
        rightful = [other for other in self._judged if other in fact.moments]
        if any(shape_of(line, moment) in self._shapes[other] for other in rightful):
            return not fact.is_label
        theirs = [_values(own) for own in fact.lines.values()]
        values = _values(line)
        if fact.is_label and len(fact.words) > 1:
            return fact.words.issubset(values)
        if any(" " in token.text and token.value in fact.words for token in line.tokens):
            return True  # one of the author's ways to say it
        pairs = {pair for own in theirs for pair in itertools.pairwise(own) if fact.words & {*pair}}
        if len(fact.words) == 1 and not extra and pairs & set(itertools.pairwise(values)):
            return NEGATIONS.isdisjoint(fact.words) or not self._own_words(line, moment, theirs)
        return not self._own_words(line, moment, [*theirs, list(fact.words)])

    def _own_words(self, line: Line, moment: Moment, theirs: list[list[Any]]) -> set[str]:
        known = FILLERS.union(COURTESIES, *theirs)
        return {
            word
            for word in (str(token.value) for token in spoken(line))
            if word not in known and self._counts[moment][word] and not moment.was_typed(word)
        }

    def _has_own_sign(self, fact: WordFact) -> bool:
        """Another of its words comes just when it should, so this one means nothing."""
        due = fact.moments.intersection(self._judged)
        return any(
            {m for m in self._judged if self._counts[m][w]} == due != set() for w in fact.words
        )

    def _lacking(self, fact: WordFact, moment: Moment) -> Fault | None:
        shapes, group = self._shapes[moment], self._groups[moment.then]
        others = [other for other in group if other not in fact.moments]
        if not others:
            others = [m for m in self._judged if m not in fact.moments and m.run == moment.run]
        own = [
            line
            for line, shape in zip(self._screens[moment], shapes, strict=True)
            if not (others and all(shape in self._shapes[other] for other in others))
        ]
        due_row = fact.lines[moment].row if moment in fact.lines else None
        fault = Fault(moment.run, moment.index, "", "unsaid", None, due_row)
        rivals = [other for other in self._facts if moment not in other.moments]
        due = fact.said_at(moment)
        for line, word in self._said[moment]:
            theirs = [ln for other in rivals if word in other.words for ln in other.lines.values()]
            # It says this whatever the outcome, or in the solution's very words.
            is_sure = not own or (len(line.tokens) > 1 and _values(line) in map(_values, theirs))
            if theirs and is_sure and not line.is_prompt:
                text = f'Your program says "{shorten(line.text, 60)}", but "{due}" was due.'
                return replace(fault, text=text, row=line.row)
        for line, word in self._said[moment]:
            if word in fact.words and not own:
                text = f'Your program says "{shorten(line.text, 60)}" whatever the outcome is.'
                return replace(fault, text=text, seen=_ALWAYS, row=line.row)
        if not own or (all(line.is_prompt for line in own) and self._is_usual_prompt(moment)):
            return replace(fault, text=f'Your program says nothing for "{due}" here.')
        line = self._most_telling(own, moment)
        said, fault = shorten(line.text, 60), replace(fault, row=line.row)
        if any(self._shapes[other] == shapes for other in others):
            text = f'Your program says "{said}" for another outcome too, but "{due}" was due.'
            return replace(fault, text=text)
        if fact.any_words:
            return None
        text = f'Your program says "{said}" where the solution says "{due}".'
        doubt = f'it says "{_gist(line, moment)}" for "{fact.name.lower()}"'
        way = fact.name.lower(), " ".join(shape_of(line, moment))
        return replace(fault, text=text, seen=None, doubt=doubt, hint=_ADVICE, way=way)

    def _is_usual_prompt(self, moment: Moment) -> bool:
        last = self._shapes[moment][-1:]
        due = [fact for fact in self._facts if moment in fact.moments]
        return any(
            self._shapes[other][-1:] == last and not all(other in fact.moments for fact in due)
            for other in self._judged
        )

    def _most_telling(self, lines: list[Line], moment: Moment) -> Line:
        """The one that comes least often, and has none of the words that were found."""
        found = {word for fact in self._facts if moment in fact.moments for word in fact.words}
        return min(
            lines,
            key=lambda line: (
                any(token.value in found for token in line.tokens),
                sum(shape_of(line, moment) in shapes for shapes in self._shapes.values()),
            ),
        )


def _values(line: Line) -> list[Any]:
    return [token.value for token in line.tokens]


def _negated(line: Line) -> list[Token]:
    """In "not high enough", high is not said."""
    found, reach = [], 0
    for token in line.tokens:
        reach = 0 if set(token.gap) & set(",.;:!?/") else reach
        found += [token] * (reach > 0)
        reach = 2 if token.value in NEGATIONS else reach - (token.value not in FILLERS) * 2
    return found


def _gist(line: Line, moment: Moment) -> str:
    """Without case, punctuation and numbers, so that students who word it alike share a doubt."""
    return shorten(" ".join(shape_of(line, moment)), 60)
