"""Finds where a student uses the solution's own words for one outcome, and another is due."""

from ....results import Topic
from ..fault import Fault
from ..screens.words import apart
from .meanings import supports, surely_says, with_other_item
from .sayings import Saying
from .scenes import Scene, Scenes


def contradictions(scenes: Scenes, scene: Scene) -> list[Fault]:
    """Returns faults if the student says another outcome here. Asks if both may be true."""
    due = scenes.due.said[scene.first]
    typed = {str(value) for answer in scene.first.typed for value in answer}
    lines = [saying for saying in scene.said if not _is_harmless(scenes, scene, saying)]
    for outcome in filter(scenes.due.needs_words, scene.outcomes):
        if line := with_other_item(lines, outcome, due):
            return list(scenes.wrong(scene, line, outcome))
    for other in filter(scene.is_near, scenes.all):
        # If the student says nothing special at `other`, their usual lines are the answer there.
        is_usual = scene.said and not other.said and scene.is_in_place_of(other)
        always = scenes.said[scene.first] if is_usual else ()
        for wrong in filter(scenes.due.needs_words, other.outcomes_beyond(scene)):
            if wrong.has_value and not scene.is_in_place_of(other):
                continue
            right = max(scene.outcomes_beyond(other), key=wrong.is_like, default=None)
            for line in (*lines, *filter(wrong.is_verbatim, always)):
                if not surely_says(line, wrong, right, due, scenes.said[other.first], typed):
                    continue
                rest = [saying for saying in scene.said if saying is not line]
                # Both may be true, as with "even" and "a multiple of 4".
                is_whole = not (apart(wrong.words, line.words) and apart(line.words, wrong.words))
                is_opposed = right and is_whole and len(right.words ^ wrong.words) <= 2
                says_both = not right or supports(rest, (), right, wrong)
                if not says_both or is_opposed or wrong.is_verbatim(line):
                    return list(scenes.wrong(scene, line, right))
                scenes.ask(Topic.SAYINGS, scene, other)
    return []


def _is_harmless(scenes: Scenes, scene: Scene, saying: Saying) -> bool:
    """Returns whether the line is always one that is due, or has a 0, as "Discount: 0" has."""
    return all(
        any(due.text == line.text for due in scenes.due.screens[moment])
        or any(token.is_value and token.value == 0 for token in line.tokens)
        for moment, line in ((m, scenes.line_of(saying, m)) for m in scene.moments)
    )
