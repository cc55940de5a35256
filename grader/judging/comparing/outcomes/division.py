"""Judges whether the student's screens differ wherever the solution's outcomes do."""

from collections.abc import Iterator
from dataclasses import replace

from ....results import Topic
from ..fault import Fault, fault_at, quoted
from ..screens.lines import tokens_in, values_of
from ..screens.words import speaks_of_an_error
from .due import Outcome
from .meanings import supports
from .scenes import Scene, Scenes


def is_undivided(scenes: Scenes, one: Scene, other: Scene) -> bool:
    """Returns whether the student has no words for what differs between two scenes."""
    return one.says_the_same(other) or bool(_silent_side(scenes, one, other))


def division_faults(scenes: Scenes, one: Scene, other: Scene) -> Iterator[Fault]:
    """Yields the faults, or notes the questions, for two scenes that `is_undivided` accepts."""
    if one.says_the_same(other) and one.is_in_place_of(other):
        yield from _same_screen(scenes, one, other)
    elif silent := _silent_side(scenes, one, other):
        yield from _silence(scenes, *silent)


def _bare(scene: Scene, other: Scene) -> list[tuple[Scene, Outcome]]:
    return [(scene, outcome) for outcome in scene.outcomes_beyond(other) if not outcome.has_value]


def _silent_side(scenes: Scenes, one: Scene, other: Scene) -> tuple[Scene, Outcome] | None:
    """Returns the scene and the outcome for which the student lacks any message, or None."""
    for scene, rival in ((one, other), (other, one)):
        is_silent = not scene.said_beyond(rival)
        if is_silent and _bare(scene, rival) and not _is_told_by_a_value(scenes, scene, rival):
            return _bare(scene, rival)[0]
    return None


def _silence(scenes: Scenes, scene: Scene, outcome: Outcome) -> Iterator[Fault]:
    """Fails a missing message if the program has it at like moments, and else asks about it."""
    others = (s for s in scenes.all if outcome in s.outcomes and s.is_in_place_of(scene))
    if not (scene.is_refusal or scene.said) and any(map(scenes.messages, others)):
        yield from scenes.wrong(scene, None, outcome)
    else:
        scenes.ask(Topic.LEFT_OUT, replace(scene, outcomes=(outcome,)))


def _same_screen(scenes: Scenes, one: Scene, other: Scene) -> Iterator[Fault]:
    """Judges two scenes in which the student says the same, though the outcomes differ.

    That fails, unless a value may tell them apart or the solution's message is a bare one.
    """
    own, theirs = one.outcomes_beyond(other), other.outcomes_beyond(one)
    bare = _bare(one, other) + _bare(other, one)
    concerned = (scene for scene in scenes.all if not {*own, *theirs}.isdisjoint(scene.outcomes))
    is_never_told = all(map(one.says_the_same, concerned))
    has_two_sides = bool(own and theirs)
    shown = (ln for m in (*one.moments, *other.moments) for ln in scenes.found.screens[m])
    # "0 tens" tells as much as leaving that part out.
    shows_zero = not bare and any(t.is_value and t.value == 0 for t in tokens_in(shown))
    if _is_told_by_a_value(scenes, one, other) or one.said != other.said:
        scenes.ask(Topic.SAYINGS, one, other)
    elif len(bare) < len(own + theirs) and (is_never_told or not has_two_sides or shows_zero):
        # The solution's lines differ beside a value, or in having one.
        with_value, without = (one, other) if any(o.has_value for o in own) else (other, one)
        if bare or not has_two_sides:
            yield from _results_not_due(scenes, without, with_value)
        if bare or has_two_sides:
            scenes.ask(Topic.ONE_SAYING, one, other)
    elif not has_two_sides and not any(supports(scenes.messages(s), (), o, None) for s, o in bare):
        yield from _silence(scenes, *bare[0])
    elif is_never_told and _may_be_no_outcomes(scenes, one, other):
        scenes.ask(Topic.SAYINGS, one, other)
    else:
        yield from _undivided(scenes, one, other)


def _may_be_no_outcomes(scenes: Scenes, one: Scene, other: Scene) -> bool:
    """Returns whether a right program could show one screen in both scenes.

    It could if it refuses both inputs, or if it tells them apart at another step of the run.
    """
    mine, theirs = (
        {
            said
            for s in scenes.all
            if not s.outcomes and any(moment.run == run for moment in s.moments)
            for said in s.said
        }
        for run in (one.first.run, other.first.run)
    )
    outcomes = one.outcomes_beyond(other) + other.outcomes_beyond(one)
    told = [o for s in scenes.all if not (s.is_refusal or s.says_the_same(one)) for o in s.outcomes]
    says_error = speaks_of_an_error(word for saying in one.said for word in saying.shape)
    are_refusals = says_error and not any(o.is_like(t) for o in outcomes for t in told)
    # A message of the student's own may refuse both inputs for which the solution has no result.
    is_own = one.said and not any(supports(one.said, (), outcome, None) for outcome in outcomes)
    are_refusals |= bool(is_own) and all(
        scene.first.then is None and scenes.due.gives_up(scene.first) for scene in (one, other)
    )
    return are_refusals or bool(mine - theirs and theirs - mine)


def _results_not_due(scenes: Scenes, scene: Scene, other: Scene) -> Iterator[Fault]:
    """Yields a fault for each result that the student shows where the solution has none."""
    for moment, got in scenes.results_not_due(scene, other):
        # A zero is as good as no line. So is a typed price that no discount has changed.
        if got.value != 0 and (scene.outcomes_beyond(other) or not moment.was_typed(got)):
            text = f"Your program shows {quoted(got.line)}, where no such result is due."
            right = scenes.due.line_of(next(iter(scene.outcomes), None), moment)
            yield fault_at(moment, text, "not due", got, right, lost_on=other.outcomes[0].text)


def _is_told_by_a_value(scenes: Scenes, one: Scene, other: Scene) -> bool:
    """Returns whether the student may show the outcome as a value, such as 1 for yes, or a name."""
    found = scenes.found
    for slot in found.at[one.first]:
        if slot.is_result and found.used.isdisjoint(slot.all_tokens):
            shown = {m: tuple(values_of(own)) for m, own in slot.tokens.items()}
            mine, theirs = ({shown.get(m, ()) for m in scene.moments} for scene in (one, other))
            is_a_code = len(set(values_of(slot.all_tokens))) <= len(scenes.due.all)
            is_an_answer = all(moment.positions_of(values) for moment, values in shown.items())
            if is_an_answer or (is_a_code and mine.isdisjoint(theirs)):
                return True
    return False


def _undivided(scenes: Scenes, one: Scene, other: Scene) -> Iterator[Fault]:
    """Yields faults for two outcomes with one screen, at the outcome that its words fit less."""

    def rightness(scene: Scene, rival: Scene) -> tuple[bool, bool, int, int]:
        theirs = next(iter(rival.outcomes_beyond(scene)), None)
        said = scene.said or scenes.said[scene.first]
        fits = any(supports(said, (), own, theirs) for own in scene.outcomes_beyond(rival))
        is_the_only_way = sum(s.outcomes == scene.outcomes for s in scenes.all) == 1
        return fits, is_the_only_way, len(scene.moments), scene.first.run

    right, wrong = (one, other) if rightness(one, other) >= rightness(other, one) else (other, one)
    due = next(iter(wrong.outcomes_beyond(right)), None)
    meant = next(iter(right.outcomes_beyond(wrong)), None)
    fitting = [saying for saying in wrong.said if meant and supports([saying], (), meant, due)]
    for fault in scenes.wrong(wrong, next(iter(fitting or wrong.said[-1:]), None), due):
        also = f'\nIt does the same where the solution says "{meant.text}".' if meant else ""
        yield fault if fitting else replace(fault, text=fault.text + also)
