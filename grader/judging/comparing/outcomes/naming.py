"""Tells which of the student's sayings means which outcome, and asks where that is unclear."""

import itertools
from dataclasses import replace

from ....results import Topic
from ..screens.words import is_among, speaks_of_an_error, words_beyond
from .due import Outcome
from .meanings import could_deny, has_other_digits, is_half_said, key_words, point_to, words_of
from .scenes import Scene, Scenes


class Naming:
    """Matches sayings to outcomes by their words. Of two outcomes, knowing one is enough."""

    def __init__(self, scenes: Scenes) -> None:
        self._scenes = scenes
        self._named: set[tuple[Scene, Outcome]] = set()
        self._unnamed: set[tuple[Scene, Outcome]] = set()

    def compare(self, one: Scene, other: Scene) -> None:
        """Asks about two scenes, unless the student's words show which outcome each one has."""
        own, theirs = one.outcomes_beyond(other), other.outcomes_beyond(one)
        if len(own) != len(theirs):
            own, theirs = _merged_into_one(own), _merged_into_one(theirs)
        for mine, rival in itertools.zip_longest(own, theirs):
            sides = [
                mine and self._words_fit(one, other, mine, rival),
                rival and self._words_fit(other, one, rival, mine),
            ]
            is_known = True in sides or self._need_no_words(mine, rival)
            if False in sides or not is_known:
                self._scenes.ask(Topic.SAYINGS, one, other)

    def _words_fit(
        self, scene: Scene, other: Scene, due: Outcome, rival: Outcome | None
    ) -> bool | None:
        """Returns whether the student's words in `scene` are for the outcome `due`, or against it.

        It returns None if they say nothing either way. `rival` is due in the `other` scene.
        """
        lines, others = scene.said_beyond(other), other.said_beyond(scene)
        is_error = speaks_of_an_error(word for line in lines for word in line.shape)
        has_own_words = not words_of(lines) <= words_of(others)
        if scene.is_refusal:
            results = self._scenes.results_not_due(scene, other)
            has_result = scene.first.then is None and any(results)
            if has_result or not has_own_words:  # It goes on as for any input.
                return False
            return is_error or point_to(lines, others, due, rival) or None
        if not any(o.denies for o in scene.outcomes) and could_deny(lines, due, rival):
            self._scenes.ask(Topic.DENIAL, scene, other)
            return True
        if has_other_digits(lines, due, rival) or is_half_said(scene.said, due, rival):
            return False
        if point_to(lines, others, due, rival):
            self._named.add((scene, due))
            return True
        is_undue_error = is_error and not (due.denies and self._scenes.due.gives_up(scene.first))
        if is_undue_error or (rival and key_words(rival, due) & words_of(lines) - words_of(others)):
            return False
        keys = key_words(due, rival) if rival else ()
        if any(map(str.isdigit, keys)) or (keys and not due.has_value and not has_own_words):
            return False  # The number or the word that would say it is missing.
        if rival and not due.has_value:
            self._unnamed.add((scene, due))
        return None

    def _need_no_words(self, mine: Outcome | None, theirs: Outcome | None) -> bool:
        """Returns whether their values, or the choice from a menu, tell two outcomes apart."""
        due = self._scenes.due
        if not (mine and theirs) or due.count_values(mine) != due.count_values(theirs):
            return True
        return mine.has_value and all(map(due.follows_a_menu_choice, (mine, theirs)))

    def check_unnamed(self) -> None:
        """Asks where an outcome lacks the solution's words, though the student uses them too."""
        scenes, every = self._scenes, self._scenes.due.all
        named, unnamed = {outcome for _, outcome in self._named}, self._unnamed - self._named
        for outcome in [outcome for outcome in every if not outcome.has_value]:
            keys = words_beyond(outcome.words, words_of([o for o in every if o is not outcome]))
            there = [s for s in scenes.all if outcome in s.outcomes and not s.is_refusal]
            wordless = [s for s in there if not any(is_among(w, keys) for w in words_of(s.said))]
            if len(wordless) < len(there):
                scenes.ask(Topic.SAYINGS, *wordless)
            if outcome in named or sum(map(outcome.is_like, named)) > 1:
                scenes.ask(Topic.SAYINGS, *(s for s in there if (s, outcome) in unnamed))


def _merged_into_one(outcomes: list[Outcome]) -> list[Outcome]:
    if len(outcomes) < 2:
        return outcomes
    sayings = [saying for outcome in outcomes for saying in outcome.sayings]
    return [Outcome(sayings, set(), any(outcome.has_value for outcome in outcomes))]


def check_named_words(scenes: Scenes) -> None:
    """Asks wherever a word of words= is missing, misplaced or denied unlike in the solution."""
    for scene in scenes.all:
        due = scenes.due.said[scene.first]
        varying = [saying for outcome in scene.outcomes for saying in outcome.sayings]
        for saying in (s for s in due if s.names and (s in varying or not s.line.is_prompt)):
            shown = scene
            if saying not in varying:
                always = Outcome([saying], set(), False)
                shown = replace(scene, said=scenes.said[scene.first], outcomes=(always,))
            lines = [line for line in shown.said if line.names & saying.names]
            if not saying.names <= words_of(lines):
                scenes.ask(Topic.SAYINGS, shown)
            elif any(line.denies(saying.names) != saying.denies(saying.names) for line in lines):
                scenes.ask(Topic.DENIAL, shown)
        for line in scene.said:
            others = (line.names & words_of(scenes.due.all)) - words_of(due)
            if others and scene.first.index:  # An opening may explain what each word means.
                scenes.ask(Topic.DENIAL if line.denies(others) else Topic.SAYINGS, scene)
