"""The outcomes of the solution: what it says at some steps and not at others."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from ..running.questions import cell
from .lines import Token
from .moments import Moment, Screens, grouped
from .sayings import Phrases, Said, Saying, sayings_in, without_the_usual
from .words import speaks_of_an_error


@dataclass(eq=False)
class Outcome:
    """The lines that the solution says at just the same moments."""

    sayings: list[Saying]
    moments: set[Moment]
    has_value: bool

    @cached_property
    def words(self) -> set[str]:
        return set().union(*(saying.words for saying in self.sayings))

    @cached_property
    def denies(self) -> bool:
        return any(saying.denials for saying in self.sayings)

    @cached_property
    def text(self) -> str:
        return cell(" / ".join(saying.line.text for saying in self.sayings[:3]))

    def is_like(self, other: "Outcome") -> bool:
        """Whether they are choices for one place in a sentence, as are "Too low" and "Too high"."""
        mine, theirs = self.sayings[0], other.sayings[0]
        same_print = mine.line.tokens[0].site == theirs.line.tokens[0].site
        return same_print or max(len(self.words - other.words), len(other.words - self.words)) <= 1


class Outcomes:
    """`at` has the outcomes of each moment, and `said` all its lines.

    `values` are the tokens of the solution's values, and `noise` the words that chance picks.
    `is_steered` says that draws or files are given, so that there may be a secret to guess.
    """

    def __init__(
        self,
        screens: Screens,
        phrases: Phrases,
        values: set[Token],
        noise: Collection[str],
        is_steered: bool,
    ) -> None:
        self.said = sayings_in(screens, phrases, lambda token: False)
        self._with_values = {
            saying
            for own in self.said.values()
            for saying in own
            if values.intersection(saying.line.tokens)
        }
        said = without_the_usual(self._without_plurals(screens))
        presence: dict[Saying, set[Moment]] = defaultdict(set)
        for moment, sayings in said.items():
            for saying in (one for one in sayings if not one.words.intersection(noise)):
                presence[saying].add(moment)
        by_moments: dict[object, Outcome] = {}
        for saying, moments in presence.items():
            outcome = by_moments.setdefault(frozenset(moments), Outcome([], moments, False))
            outcome.sayings.append(saying)
            outcome.has_value |= saying in self._with_values
        self.all = list(by_moments.values())
        owner = {saying: outcome for outcome in self.all for saying in outcome.sayings}
        self.at = {
            m: tuple(dict.fromkeys(owner[s] for s in own if s in owner)) for m, own in said.items()
        }
        self.refusals = set(self._refusals(is_steered))

    def _without_plurals(self, screens: Screens) -> Said:
        """Puts "2 guesses" in the place of "1 guess"."""
        numbers: dict[tuple[str, ...], list[set[object]]] = defaultdict(list)
        for line in (line for lines in screens.values() for line in lines):
            numbers[line.shape].append(
                {t.value for t in line.tokens if not isinstance(t.value, str)}
            )
        sayings = list(dict.fromkeys(itertools.chain(*self.said.values())))
        plural: dict[Saying, Saying] = {}
        for one in (one for one in sayings if all(1 in own for own in numbers[one.shape])):
            for other in (other for other in sayings if other is not one and other not in plural):
                if _is_singular_of(one.shape, other.shape):
                    plural.setdefault(one, other)
        return {
            m: tuple(dict.fromkeys(plural.get(s, s) for s in own)) for m, own in self.said.items()
        }

    def _refusals(self, is_steered: bool) -> Iterator[Moment]:
        """The moments at which it turns an input down: it says so, or asks until one is fit."""
        for moments in grouped(self.at, "asked").values():
            again = [m for m in moments if m.index and m.then == m.asked]
            left = [m for m in moments if m.index and m.then != m.asked]
            validates = not is_steered and _asks_until_fit(moments, left)
            wants_number = bool(left) and all(_is_number(moment) for moment in left)
            for moment in (m for m in moments if not any(o.has_value for o in self.at[m])):
                words = (word for o in self.at[moment] for s in o.sayings for word in s.shape)
                is_unfit = moment in again and (
                    validates or (wants_number and not _is_number(moment))
                )
                if self.at[moment] and (is_unfit or speaks_of_an_error(words)):
                    yield moment

    def gives_up(self, moment: Moment) -> bool:
        """Whether the run ends there without a result, where other runs have one."""
        if moment in self.refusals:
            return True
        endings = [m for m in self.said if m.then is None]
        results = {m for m in endings if self._with_values.intersection(self.said[m])}
        return moment not in results and (
            bool(results) or moment.index < max(m.index for m in endings)
        )

    def is_chosen(self, outcome: Outcome) -> bool:
        """Whether it follows one choice of a menu, which then tells what is meant."""
        answers = {
            moment.typed[-1] if moment.index and moment.typed else () for moment in outcome.moments
        }
        words = {token.value for own in self.said.values() for s in own for token in s.tokens}
        return len(answers) == 1 and all(
            len(answer) == 1 and answer[0] in words for answer in answers
        )

    def has_value(self, saying: Saying) -> bool:
        return saying in self._with_values


def _is_singular_of(one: Sequence[str], other: Sequence[str]) -> bool:
    pairs = [(a, b) for a, b in zip(one, other, strict=False) if a != b and (a, b) != ("1", "_")]
    verbs = {"is", "was", "has", "are", "were", "have", "e", "sao", "foi", "foram"}
    are_forms = all(
        (a[0] == b[0] and a.isalpha() and b.isalpha()) or {a, b} <= verbs for a, b in pairs
    )
    return len(one) == len(other) and "_" in other and are_forms and len(pairs) <= 3


def _is_number(moment: Moment) -> bool:
    return bool(moment.typed) and [type(value) for value in moment.typed[-1]] == [Decimal]


def _asks_until_fit(moments: Sequence[Moment], left: Sequence[Moment]) -> bool:
    """A sentinel or a secret ends a loop too, but is always the same, or was typed before."""
    answers = [moment.typed[-1] for moment in left if moment.typed]
    last = {moment.run: moment for moment in moments}
    is_new = all(moment.typed.count(moment.typed[-1]) == 1 for moment in left if moment.typed)
    return len(set(answers)) > 1 and is_new and all(last[m.run] is m for m in left)
