"""Finds where a student uses the solution's own words for one outcome, and another is due."""

from collections.abc import Iterator, Sequence

from ....results import Topic
from ....sandbox.events import digest_of
from ..fault import Fault
from ..screens.words import (
    is_among,
)
from .due import Outcome
from .meanings import words_of
from .mixups import Mixup
from .sayings import Saying
from .scenes import Scene, Scenes


def contradictions(scenes: Scenes, scene: Scene) -> list[Fault]:
    """Returns faults if the student says an outcome that is not due. Asks if both may be true."""
    lines = [saying for saying in scene.said if not _is_harmless(scenes, scene, saying)]
    for outcome in filter(scenes.due.needs_words, scene.outcomes):
        if line := _line_with_another_entry(lines, outcome, scenes.due.said[scene.first]):
            return list(scenes.faults_in(scene, line, outcome))
    for mixup in filter(Mixup.says_wrong_outcome, _possible_mixups(scenes, scene, lines)):
        if not mixup.may_be_true_too():
            return list(scenes.faults_in(scene, mixup.line, mixup.right))
        scenes.ask(Topic.SAYINGS, scene, mixup.other)
    return []


def _possible_mixups(scenes: Scenes, scene: Scene, lines: Sequence[Saying]) -> Iterator[Mixup]:
    """Pairs each of the scene's lines with each outcome that is due in a nearby scene instead."""
    for other in filter(scene.is_near, scenes.all):
        # If the student says nothing special at `other`, their usual lines are the answer there.
        is_silent = scene.said and not other.said and scene.is_in_place_of(other)
        usual = [s for s in scenes.said[scene.first] if is_silent and s not in scene.said]
        for wrong in filter(scenes.due.needs_words, other.outcomes_beyond(scene)):
            if wrong.has_value and not scene.is_in_place_of(other):
                continue
            right = max(scene.outcomes_beyond(other), key=wrong.is_like, default=None)
            for line in (*lines, *filter(wrong.has_the_words_of, usual)):
                yield Mixup(scenes, scene, other, line, wrong, right)


def _is_harmless(scenes: Scenes, scene: Scene, saying: Saying) -> bool:
    """Returns whether the saying is always a line that is due, or shows a 0 ("Discount: 0")."""
    if any(map(saying.is_worded_like, scenes.due.said[scene.first])):
        return True
    lines = {moment: scenes.line_of(saying, moment) for moment in scene.moments}
    return all(
        line.shows_a_zero or any(due.text == line.text for due in scenes.due.screens[moment])
        for moment, line in lines.items()
    )


def _line_with_another_entry(
    lines: Sequence[Saying], outcome: Outcome, due: Sequence[Saying]
) -> Saying | None:
    """Returns a line with a wrong entry of the table in which the solution looks the outcome up."""
    if any(is_among(token.word, words_of(lines)) for token in outcome.looked_up):
        return None
    entries = {digest for token in outcome.looked_up for digest in token.maker.part.others}
    for line in lines:
        shown = (token for token in line.tokens if token.word in line.content - words_of(due))
        if entries and not line.denials and any(digest_of(t.text) in entries for t in shown):
            return line
    return None
