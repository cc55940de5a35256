"""Tells which of the student's sayings means which outcome, and asks where that is unclear."""

import itertools
from dataclasses import replace

from ....results import Topic
from ..screens.words import among, apart, speaks_of_an_error
from .division import results_not_due
from .due import Outcome
from .meanings import could_deny, has_other_digits, is_half_said, keys_of, supports, words_of
from .scenes import Scene, Scenes


class Naming:
    """Matches sayings to outcomes by their words. Of two outcomes, knowing one is enough."""

    def __init__(self, scenes: Scenes) -> None:
        self._scenes = scenes
        self._by_words: set[tuple[Scene, Outcome]] = set()
        self._left_over: set[tuple[Scene, Outcome]] = set()

    def compare(self, one: Scene, other: Scene) -> None:
        own, theirs = one.outcomes_beyond(other), other.outcomes_beyond(one)
        if len(own) != len(theirs):
            own, theirs = _as_one(own), _as_one(theirs)
        for mine, rival in itertools.zip_longest(own, theirs):
            sides = [self._judge(one, other, mine, rival), self._judge(other, one, rival, mine)]
            is_known = True in sides or self._is_told_by_values(one, other, mine, rival)
            if False in sides or not is_known:
                self._scenes.ask(Topic.SAYINGS, one, other)

    def _judge(
        self, scene: Scene, other: Scene, due: Outcome | None, rival: Outcome | None
    ) -> bool | None:
        """Returns True if the student's words are for the outcome, False if against, else None."""
        lines, others = scene.said_beyond(other), other.said_beyond(scene)
        is_error = speaks_of_an_error(word for line in lines for word in line.shape)
        if not due:
            return None
        if scene.is_refusal:
            if scene.first.then is None and next(results_not_due(self._scenes, scene, other), None):
                return False
            if lines and words_of(lines) <= words_of(others):  # It goes on as for any input.
                return False
            return is_error or supports(lines, others, due, rival) or None
        if not any(o.denies for o in scene.outcomes) and could_deny(lines, due, rival):
            self._scenes.ask(Topic.DENIAL, scene, other)
            return True
        if has_other_digits(lines, due, rival) or is_half_said(scene.said, due, rival):
            return False
        if supports(lines, others, due, rival):
            self._by_words.add((scene, due))
            return True
        if is_error or (supports(lines, others, rival, due, exactly=True) if rival else not lines):
            return None if due.has_value and not lines else False
        if rival and keys_of(due, rival) and not due.has_value:
            if words_of(lines) <= words_of(others):  # The word that would say it is missing.
                return False
            self._left_over.add((scene, due))
        return None

    def _is_told_by_values(
        self, one: Scene, other: Scene, mine: Outcome | None, theirs: Outcome | None
    ) -> bool:
        """Returns whether values, not words, tell the outcomes apart: say, two roots from one."""
        if not (mine and theirs) or mine.has_value != theirs.has_value:
            return True
        found = self._scenes.found
        counts = [
            len(
                {
                    t.hole
                    for line in found.screens[scene.first]
                    for t in line.tokens
                    if t in found.used
                }
            )
            for scene in (one, other)
        ]
        are_chosen = mine.has_value and all(map(self._scenes.due.is_chosen, (mine, theirs)))
        return counts[0] != counts[1] or are_chosen

    def finish(self) -> None:
        """Asks about sayings matched only by elimination, if others use the solution's words."""
        said, unsaid = {outcome for _, outcome in self._by_words}, self._left_over - self._by_words
        for scene in self._scenes.all:
            for outcome in (outcome for outcome in scene.outcomes if (scene, outcome) in unsaid):
                if outcome in said or sum(map(outcome.is_like, said)) > 1:
                    self._scenes.ask(Topic.SAYINGS, scene)
        for outcome in (outcome for outcome in self._scenes.due.all if not outcome.has_value):
            others = [other for other in self._scenes.due.all if other is not outcome]
            own_words = apart(outcome.words, words_of(others))
            scenes = [s for s in self._scenes.all if outcome in s.outcomes and not s.is_refusal]
            unsaid_at = [
                s for s in scenes if not any(among(w, own_words) for w in words_of(s.said))
            ]
            if len(unsaid_at) < len(scenes):
                self._scenes.ask(Topic.SAYINGS, *unsaid_at)


def _as_one(outcomes: list[Outcome]) -> list[Outcome]:
    if len(outcomes) < 2:
        return outcomes
    sayings = [saying for outcome in outcomes for saying in outcome.sayings]
    return [Outcome(sayings, set(), any(outcome.has_value for outcome in outcomes))]


def check_named_words(scenes: Scenes) -> None:
    """Asks wherever a word of words= is missing, misplaced or denied unlike in the solution."""
    for scene in scenes.all:
        due, said = scenes.due.said[scene.first], scenes.said[scene.first]
        varying = [saying for outcome in scene.outcomes for saying in outcome.sayings]
        for saying in (s for s in due if s.names and (s in varying or not s.line.is_prompt)):
            lines = [
                s for s in (scene.said if saying in varying else said) if s.names & saying.names
            ]
            outcomes = scene.outcomes if saying in varying else (Outcome([saying], set(), False),)
            shown = replace(scene, said=scene.said or said, outcomes=outcomes)
            if not saying.names <= words_of(lines):
                scenes.ask(Topic.SAYINGS, shown)
            elif any(line.denies(saying.names) != saying.denies(saying.names) for line in lines):
                scenes.ask(Topic.DENIAL, shown)
        for line in scene.said if scene.first.index else ():
            if others := (line.names & words_of(scenes.due.all)) - words_of(due):
                scenes.ask(Topic.DENIAL if line.denies(others) else Topic.SAYINGS, scene)


def check_endings(scenes: Scenes) -> None:
    """Asks where a loop's closing line, such as "Correct" or "Team 2 wins", has no equal."""
    due = scenes.due
    during = {saying for m, own in scenes.said.items() if m.then is not None for saying in own}
    for outcome in due.endings:
        keys = outcome.sayings[0].content - words_of(list(due.during))
        for moment in (moment for moment in due.said if moment in outcome.moments):
            said = tuple(saying for saying in scenes.said[moment] if saying not in during)
            scene = Scene([moment], (outcome,), said)
            if keys and due.names_a_player(outcome):  # as in "Team 2 wins"
                has_words = any(among(word, keys) for word in words_of(said))
                if not has_words or could_deny(said, outcome, None):
                    scenes.ask(Topic.SAYINGS, scene)
            elif not said and due.ends_on_an_answer:  # as with "Correct"
                scenes.ask(Topic.LEFT_OUT, scene)
