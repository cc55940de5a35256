"""Applies the rules about outcomes to one program."""

import itertools

from ..fault import Fault
from ..values.finding import Findings
from .contradictions import contradictions
from .division import ScenePair
from .due import Outcomes
from .naming import Naming, check_named_words
from .remarks import (
    check_endings,
    check_picked_words,
    check_picks_left_out,
    check_remarks,
    check_repeats,
    check_unreached_outcomes,
    check_usual_lines,
)
from .scenes import Scenes


def outcome_faults(due: Outcomes, found: Findings) -> list[Fault]:
    """Returns the faults and the questions about outcomes, with one fault at most for a step."""
    scenes = Scenes(due, found)
    wrong = {scene: contradictions(scenes, scene) for scene in scenes.all}
    faults, naming = [*itertools.chain(*wrong.values())], Naming(scenes)
    for one, other in itertools.combinations((s for s in scenes.all if not wrong[s]), 2):
        if not (one.is_near(other) and one.has_other_outcomes_than(other)):
            continue
        pair = ScenePair(scenes, one, other)
        if pair.is_undivided():
            faults += pair.faults()
        elif one.is_in_place_of(other) and not due.is_named:
            naming.compare(one, other)
    naming.check_unnamed()
    check_endings(scenes)
    check_picked_words(scenes)
    check_picks_left_out(scenes)
    check_unreached_outcomes(scenes)
    check_usual_lines(scenes)
    check_remarks(scenes)
    check_repeats(scenes)
    check_named_words(scenes)
    first = {(fault.run, fault.step): fault for fault in reversed(faults)}
    return [*first.values(), *scenes.questions()]
