"""Judges whether the student's screens differ wherever the solution's outcomes do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ....results import Topic
from ..fault import Fault, fault_at, quoted
from ..screens.lines import values_of
from ..screens.words import speaks_of_an_error
from .due import Outcome
from .meanings import point_to
from .sayings import Saying
from .scenes import Scene, Scenes


@dataclass
class ScenePair:
    """Holds two scenes with different outcomes, which the student's screens must tell apart."""

    scenes: Scenes
    one: Scene
    other: Scene

    def is_undivided(self) -> bool:
        """Returns whether the student has no words for what differs between the two scenes."""
        return self.one.says_the_same(self.other) or bool(self._unsaid_message())

    def faults(self) -> Iterator[Fault]:
        """Yields the faults, or notes the questions, for a pair that is undivided."""
        if self.one.says_the_same(self.other) and self.one.is_in_place_of(self.other):
            yield from self._judge_same_screen()
        elif unsaid := self._unsaid_message():
            yield from self._judge_silence(*unsaid)

    def _unsaid_message(self) -> tuple[Scene, Outcome] | None:
        """Returns a message for which the student says nothing of their own, with its scene."""
        for scene, rival in ((self.one, self.other), (self.other, self.one)):
            messages = [] if scene.said_beyond(rival) else _messages_beyond(scene, rival)
            if messages and not _is_told_by_a_value(self.scenes, scene, rival):
                return messages[0]
        return None

    def _judge_silence(self, scene: Scene, outcome: Outcome) -> Iterator[Fault]:
        """Fails a missing message if the program has it at like moments, and else asks about it."""
        scenes = self.scenes
        others = (s for s in scenes.all if outcome in s.outcomes and s.is_in_place_of(scene))
        if scene.said:  # Those words may cover the outcome, unless they also come without it.
            is_bare = self.one.says_the_same(self.other)
            others = (s for s in others if is_bare and point_to(s.said, scene.said, outcome, None))
        if not scene.is_refusal and any(map(scenes.messages, others)):
            yield from scenes.faults_in(scene, None, outcome)
        elif any(map(outcome.is_verbatim, scenes.said[scene.first])):  # It is said elsewhere too.
            scenes.ask(Topic.SAYINGS, self.one, self.other)
        else:
            scenes.ask(Topic.LEFT_OUT, replace(scene, outcomes=(outcome,)))

    def _judge_same_screen(self) -> Iterator[Fault]:
        """Fails one screen for two outcomes, but asks wherever a right program could show it."""
        scenes, one, other = self.scenes, self.one, self.other
        own, theirs = one.outcomes_beyond(other), other.outcomes_beyond(one)
        messages = _messages_beyond(one, other) + _messages_beyond(other, one)
        concerned = (s for s in scenes.all if not {*own, *theirs}.isdisjoint(s.outcomes))
        is_never_told = all(map(one.says_the_same, concerned))
        has_two_sides = bool(own and theirs)
        has_values = any(outcome.has_value for outcome in own + theirs)
        lines = (ln for m in (*one.moments, *other.moments) for ln in scenes.found.screens[m])
        # "0 tens" tells as much as leaving that part out.
        shows_zero = not messages and any(line.shows_a_zero for line in lines)
        is_said = any(point_to(scenes.messages(s), (), o, None) for s, o in messages)
        is_worded = any(_has_message_as_number(scenes, scene) for scene in (one, other))
        if is_worded or _is_told_by_a_value(scenes, one, other) or one.said != other.said:
            scenes.ask(Topic.SAYINGS, one, other)
        elif has_values and (is_never_told or not has_two_sides or shows_zero):
            # The solution's lines differ beside a value, or in having one.
            with_value, without = (one, other) if any(o.has_value for o in own) else (other, one)
            if messages or not has_two_sides:
                yield from _undue_result_faults(scenes, without, with_value)
            if messages or has_two_sides:
                scenes.ask(Topic.ONE_SAYING, one, other)
        elif not has_two_sides and not is_said:
            yield from self._judge_silence(*messages[0])
        elif is_never_told and (self._may_refuse_both() or self._is_told_at_another_step()):
            scenes.ask(Topic.SAYINGS, one, other)
        else:
            yield from self._same_screen_faults()

    def _may_refuse_both(self) -> bool:
        """Returns whether the student's one message may turn down the inputs of both scenes."""
        scenes, one, other = self.scenes, self.one, self.other
        outcomes = one.outcomes_beyond(other) + other.outcomes_beyond(one)
        if speaks_of_an_error(word for saying in one.said for word in saying.shape):
            answered = (s for s in scenes.all if not (s.is_refusal or s.says_the_same(one)))
            if not any(own.is_like(o) for s in answered for o in s.outcomes for own in outcomes):
                return True
        is_own = one.said and not any(point_to(one.said, (), o, None) for o in outcomes)
        ends = (s.first.then is None and scenes.due.gives_up(s.first) for s in (one, other))
        return bool(is_own) and all(ends)

    def _is_told_at_another_step(self) -> bool:
        """Returns whether the two runs differ in their words at a step where no outcome is due."""

        def remarks_in(run: int) -> set[Saying]:
            scenes = (s for s in self.scenes.all if any(m.run == run for m in s.moments))
            return {saying for scene in scenes if not scene.outcomes for saying in scene.said}

        mine, theirs = remarks_in(self.one.first.run), remarks_in(self.other.first.run)
        return bool(mine - theirs and theirs - mine)

    def _same_screen_faults(self) -> Iterator[Fault]:
        """Yields faults in the one of the two scenes whose outcome the student's words fit less."""
        scenes, right, wrong = self.scenes, self.one, self.other
        if _likely_rightness(scenes, right, wrong) < _likely_rightness(scenes, wrong, right):
            right, wrong = wrong, right
        due = next(iter(wrong.outcomes_beyond(right)), None)
        meant = next(iter(right.outcomes_beyond(wrong)), None)
        fitting = [saying for saying in wrong.said if meant and point_to([saying], (), meant, due)]
        # A line that stands for another of the scene's outcomes is not the one at fault.
        others = [outcome for outcome in wrong.outcomes if outcome is not due]
        spare = [s for s in wrong.said if not any(point_to([s], (), one, due) for one in others)]
        for fault in scenes.faults_in(wrong, next(iter(fitting or spare[-1:]), None), due):
            also = f'\nIt does the same where the solution says "{meant.text}".' if meant else ""
            yield fault if fitting else replace(fault, text=fault.text + also)


def _messages_beyond(scene: Scene, other: Scene) -> list[tuple[Scene, Outcome]]:
    """Returns the outcomes without a value that only `scene` has, each paired with that scene."""
    return [(scene, outcome) for outcome in scene.outcomes_beyond(other) if not outcome.has_value]


def _likely_rightness(scenes: Scenes, scene: Scene, rival: Scene) -> tuple[bool, bool, int, int]:
    """Returns a sort key, which is greater for the scene that the student's words are meant for."""
    theirs = next(iter(rival.outcomes_beyond(scene)), None)
    said = scene.said or scenes.said[scene.first]
    fits = any(point_to(said, (), own, theirs) for own in scene.outcomes_beyond(rival))
    is_the_only_way = sum(s.outcomes == scene.outcomes for s in scenes.all) == 1
    return fits, is_the_only_way, len(scene.moments), scene.first.run


def _undue_result_faults(scenes: Scenes, scene: Scene, other: Scene) -> Iterator[Fault]:
    """Yields a fault for each result that the student shows where the solution has none."""
    for moment, got in scenes.results_not_due(scene, other):
        # A zero is as good as no line. So is a typed price that no discount has changed.
        if got.value != 0 and (scene.outcomes_beyond(other) or not moment.was_typed(got)):
            text = f"Your program shows {quoted(got.line)}, where no such result is due."
            right = scenes.due.line_of(next(iter(scene.outcomes), None), moment)
            yield fault_at(moment, text, "not due", got, right, lost_on=other.outcomes[0].text)


def _has_message_as_number(scenes: Scenes, scene: Scene) -> bool:
    """Returns whether the student's usual result may stand for the solution's message here.

    It must be the same number every time, as "First try!" is 1. A message that denies, such as
    "No fine" or "Not found", can stand only for 0 or -1.
    """
    found, outcomes = scenes.found, scene.outcomes
    if scene.is_refusal or not outcomes or any(outcome.has_value for outcome in outcomes):
        return False
    for slot in found.at[scene.first]:
        shown = [slot.tokens[m][0] for m in outcomes[0].moments if m in slot.tokens]
        numbers = set(values_of(shown))
        is_constant = len(numbers) == 1 and len(shown) == len(outcomes[0].moments)
        if is_constant and found.used.isdisjoint(shown) and not found.is_unused(slot):
            return numbers <= {0, -1} or not any(outcome.denies for outcome in outcomes)
    return False


def _is_told_by_a_value(scenes: Scenes, one: Scene, other: Scene) -> bool:
    """Returns whether the student may show the outcome as a value, such as 1 for yes, or a name."""
    found = scenes.found
    for slot in found.at[one.first]:
        if slot.is_result and found.is_unused(slot):
            shown = {m: tuple(values_of(own)) for m, own in slot.tokens.items()}
            mine, theirs = ({shown.get(m, ()) for m in scene.moments} for scene in (one, other))
            is_a_code = len(set(values_of(slot.all_tokens))) <= len(scenes.due.all)
            is_an_answer = all(moment.positions_of(values) for moment, values in shown.items())
            if is_an_answer or (is_a_code and mine.isdisjoint(theirs)):
                return True
    return False
