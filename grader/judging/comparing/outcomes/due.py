"""Finds the solution's outcomes: what it says at some steps and not at others."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...running.questions import cell
from ..screens.lines import Line, Token, tokens_in
from ..screens.moments import Moment, Screens, is_number, moments_by
from ..screens.words import FILLERS, speaks_of_an_error
from .sayings import (
    NamedWords,
    Said,
    Saying,
    phrases_of,
    said_before_the_end,
    sayings_in,
    without_the_usual,
)

_MERE_GRAMMAR = {"a", "an", "the", "is", "it", "it's", "that", "that's", "this"}
_ONE = {"1", "one"}


@dataclass(eq=False)
class Outcome:
    """Holds the lines that the solution says at exactly the same moments."""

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
    def content_in_order(self) -> list[str]:
        return [word for saying in self.sayings for word in saying.shape if word in saying.content]

    @cached_property
    def looked_up(self) -> list[Token]:
        """Holds the words that the solution took from a table of texts, such as a month's name."""
        return [token for one in self.sayings for token in one.tokens if token.maker.part.others]

    @cached_property
    def text(self) -> str:
        return cell(" / ".join(saying.line.text for saying in self.sayings[:3]))

    def is_verbatim(self, line: Saying) -> bool:
        return any(line.shape == saying.shape for saying in self.sayings)

    def has_the_words_of(self, line: Saying) -> bool:
        """Returns whether the line is one of the sayings, but for grammar such as "It is a"."""
        return any(line.words ^ saying.words <= _MERE_GRAMMAR for saying in self.sayings)

    def is_like(self, other: "Outcome") -> bool:
        """Returns whether both fill one place in a sentence, as do "Too low" and "Too high"."""
        mine, theirs = (one.sayings[0].line.tokens[0].site for one in (self, other))
        differing = max(len(self.words - other.words), len(other.words - self.words))
        return mine == theirs or differing <= 1


class Outcomes:
    """Finds the solution's outcomes. `at` has each moment's outcomes, and `said` all its lines.

    `values` are the tokens of the solution's values, and `noise` the words that chance picks.
    `is_steered` says that draws or files are given, so that there may be a secret to guess.
    """

    def __init__(
        self,
        screens: Screens,
        named: NamedWords | None,
        values: set[Token],
        noise: Collection[str],
        is_steered: bool,
    ) -> None:
        self.screens, self._values = screens, values
        self.is_named, self.phrases = named is not None, phrases_of(named or {})
        self.said = sayings_in(screens, self.phrases)
        self.said_before_end = said_before_the_end(self.said)
        said = without_the_usual(self._without_grammar_variants())
        found = [one for one in self._outcomes_in(said, noise) if not self._is_next_prompt(one)]
        self.all = [outcome for outcome in found if not self._only_invites_a_retry(outcome, found)]
        owner = {saying: outcome for outcome in self.all for saying in outcome.sayings}
        self.at = {m: tuple(dict.fromkeys(owner[s] for s in said[m] if s in owner)) for m in said}
        self.refusals = set(self._find_refusals(is_steered))
        self._last_moments = [moment for moment in screens if moment.then is None]

    def has_value(self, saying: Saying) -> bool:
        return not self._values.isdisjoint(saying.line.tokens)

    def count_values(self, outcome: Outcome) -> int:
        """Counts the places for values in its lines, as one root has fewer than two roots."""
        tokens = tokens_in(saying.line for saying in outcome.sayings)
        return len({(token.hole, token.line) for token in tokens if token in self._values})

    def needs_words(self, outcome: Outcome) -> bool:
        """Returns whether the outcome's words count. With words=, only those that it names do."""
        return not self.is_named or any(saying.names for saying in outcome.sayings)

    def line_of(self, outcome: Outcome | None, moment: Moment) -> Line | None:
        """Returns the solution's line for the outcome at this moment, or else the step's last."""
        shapes = [saying.line.shape for saying in outcome.sayings] if outcome else []
        lines = [line for line in self.screens[moment] if outcome and not line.is_prompt]
        found = (line for line in self.screens[moment] if line.shape in shapes)
        return next(found, lines[-1] if lines else None)

    def _outcomes_in(self, said: Said, noise: Collection[str]) -> list[Outcome]:
        """Groups the sayings that come at exactly the same moments into one outcome each."""
        # A label with nothing after it, as in "Even: []", stands for a list without items.
        valued = (s.shape for own in said.values() for s in own if self.has_value(s))
        empty = {tuple(word for word in shape if word != "_") for shape in valued}
        presence: dict[Saying, set[Moment]] = defaultdict(set)
        for moment, sayings in said.items():
            for saying in sayings:
                if saying.words.isdisjoint(noise) and saying.shape not in empty:
                    presence[saying].add(moment)
        by_moments: dict[object, Outcome] = {}
        for saying, moments in presence.items():
            # Each line that is looked up in a table is an answer of its own.
            is_looked_up = any(token.maker.part.others for token in saying.tokens)
            key = frozenset(moments), is_looked_up and saying
            outcome = by_moments.setdefault(key, Outcome([], moments, False))
            outcome.sayings.append(saying)
            outcome.has_value |= self.has_value(saying)
        return list(by_moments.values())

    def _is_next_prompt(self, outcome: Outcome) -> bool:
        """Returns whether the outcome is only the next prompt of a series that every run asks."""
        steps = {moment.index for moment in outcome.moments}
        there = {m for m in self.said if m.index in steps and m.then is not None}
        comes_in_turn = there == outcome.moments and len({moment.run for moment in there}) > 1
        return comes_in_turn and all(saying.line.is_prompt for saying in outcome.sayings)

    def _only_invites_a_retry(self, outcome: Outcome, every: Sequence[Outcome]) -> bool:
        """Returns whether the outcome only says that the question comes again, as "Try again" does.

        Such a line comes at every repeat of the question, and always beside another message, such
        as "Too low".
        """
        asked = next(iter(outcome.moments)).asked
        repeats = {moment for moment in self.said if moment.asked == asked == moment.then}
        if outcome.has_value or outcome.moments != repeats:
            return False
        beside = (one.moments for one in every if one is not outcome and not one.has_value)
        return repeats <= set().union(*(own for own in beside if not repeats <= own))

    def _without_grammar_variants(self) -> Said:
        """Returns the sayings with one in place of those that only grammar tells apart.

        So "1 guess" and "_ guesses" are one outcome, as are "Leap year" and "It is a leap year".
        """
        lines = (line for own in self.screens.values() for line in own)
        without_one = {ln.shape for ln in lines if _ONE.isdisjoint(t.word for t in ln.tokens)}
        sayings = list(dict.fromkeys(itertools.chain(*self.said.values())))
        plural: dict[Saying, Saying] = {}
        singulars = [one for one in sayings if one.shape not in without_one]
        for one, other in itertools.product(singulars, sayings):
            if other not in singulars and _is_singular_of(one.shape, other.shape):
                plural.setdefault(one, other)
        first: dict[object, Saying] = {}

        def usual_form(saying: Saying) -> Saying:
            saying = plural.get(saying, saying)
            words = tuple(word for word in saying.shape if word not in _MERE_GRAMMAR)
            return first.setdefault((saying.line.is_prompt, words or saying), saying)

        return {m: tuple(dict.fromkeys(map(usual_form, own))) for m, own in self.said.items()}

    def _find_refusals(self, is_steered: bool) -> Iterator[Moment]:
        """Yields the moments where the solution refuses an input, or asks for it again."""
        for moments in moments_by(self.at, "asked").values():
            left = [m for m in moments if m.index and m.given and m.then != m.asked]
            validates = not is_steered and _asks_until_fit(moments, left)
            wants_number = bool(left) and all(is_number(m.last_answer) for m in left)
            for moment in (m for m in moments if not any(o.has_value for o in self.at[m])):
                words = (word for o in self.at[moment] for s in o.sayings for word in s.shape)
                is_unfit = validates or (wants_number and not is_number(moment.last_answer))
                asks_again = moment.index and moment.then == moment.asked
                if self.at[moment] and ((asks_again and is_unfit) or speaks_of_an_error(words)):
                    yield moment

    def gives_up(self, moment: Moment) -> bool:
        """Returns whether the solution ends here on a refusal, or without its usual result."""
        results = [m for m in self._last_moments if any(map(self.has_value, self.said[m]))]
        denials = tuple(outcome for outcome in self.all if outcome.denies)
        is_not_found = len(self.all) > 2 and len(denials) == 1 and self.at[moment] == denials
        return moment in self.refusals or is_not_found or (bool(results) and moment not in results)

    def follows_a_menu_choice(self, outcome: Outcome) -> bool:
        """Returns whether the outcome always follows the same choice from a menu."""
        same = set.intersection(*(set(moment.latest.items()) for moment in outcome.moments))
        offered = {(token.value,) for saying in self.said_before_end for token in saying.tokens}
        return any(answer in offered for _, answer in same)

    @cached_property
    def closing_lines(self) -> list[Outcome]:
        """Returns the lines that end every run, if each run ends by leaving a loop of questions."""
        last = self._last_moments
        loops = {moment.asked for moment in self.said if moment.then is not None}
        if not last or not all(m.index and m.given and m.asked in loops for m in last):
            return []
        own = (saying for saying in self.said[last[0]] if saying not in self.said_before_end)
        common = [saying for saying in own if all(saying in self.said[m] for m in last)]
        return [Outcome([saying], set(last), self.has_value(saying)) for saying in common]

    @cached_property
    def ends_on_an_answer(self) -> bool:
        """Returns whether a last message such as "Correct" is the only sign of a right answer."""
        has_values = any(outcome.has_value for outcome in self.closing_lines)
        last = ((moment, moment.typed[-1]) for moment in self._last_moments)
        is_secret = (set(answer) <= {*m.drawn} or answer in m.typed[:-1] for m, answer in last)
        return all(is_secret) and not has_values

    def players_named_in(self, ending: Outcome) -> dict[Moment, str]:
        """Returns whom a closing line such as "Team 2 wins" names in each run, if it names any.

        It does if it shows one or the other of two values that stand in the prompts.
        """
        prompts = (line for own in self.screens.values() for line in own if line.is_prompt)
        players = {token.word for token in tokens_in(prompts) if token.is_value}
        lines = {moment: self.line_of(ending, moment) for moment in ending.moments}
        shown = [
            (m, t.word) for m, line in lines.items() if line for t in line.tokens if t.is_value
        ]
        names = {name for _, name in shown}
        return dict(shown) if len(names) == 2 and names <= players else {}


def _is_singular_of(one: Sequence[str], other: Sequence[str]) -> bool:
    """Returns whether one wording is the other in the singular, as "1 try" is of "_ tries"."""
    pairs = ((a, b) for a, b in zip(one, other, strict=False) if not (a in _ONE and b == "_"))
    are_forms = all(b.startswith(a[:-1] or a) or {a, b} <= FILLERS for a, b in pairs)
    return len(one) == len(other) and "_" in other and are_forms


def _asks_until_fit(moments: Sequence[Moment], left: Sequence[Moment]) -> bool:
    """Returns whether the loop checks its input, rather than waiting for a sentinel or a secret.

    `left` are the moments that leave the loop. A sentinel is always the same, and a secret was
    typed before, whereas valid answers vary and are new.
    """
    last = {moment.run: moment for moment in moments}
    is_new = all(moment.typed.count(moment.typed[-1]) == 1 for moment in left)
    varies = len({moment.typed[-1] for moment in left}) > 1
    return varies and is_new and all(last[moment.run] is moment for moment in left)
