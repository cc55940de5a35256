"""Judges whether the student's sayings divide the steps as the solution's outcomes do."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...results import Topic
from ..running.questions import question
from .fault import Fault, fault_at, quoted
from .finding import Finder
from .lines import Kind, Line, Token
from .meanings import could_deny, has_other_item, keys_of, supports, surely_says, words_of
from .moments import Moment, Screens
from .outcomes import Outcome, Outcomes
from .sayings import Phrases, Saying, sayings_in, without_the_usual
from .words import among, content, speaks_of_an_error


@dataclass(eq=False)
class Scene:
    """The moments that are alike in their questions, and in what each program says."""

    moments: list[Moment]
    outcomes: tuple[Outcome, ...]
    said: tuple[Saying, ...]
    is_refusal: bool

    @property
    def first(self) -> Moment:
        return self.moments[0]

    @property
    def text(self) -> str:
        return " / ".join(saying.line.text for saying in self.said[:3])


class OutcomeJudge:
    """Judges one program. `used` are its tokens that were matched with the solution's values."""

    def __init__(
        self,
        due: Outcomes,
        due_screens: Screens,
        finder: Finder,
        used: set[Token],
        phrases: Phrases | None,
    ) -> None:
        self._due, self._due_screens, self._finder, self._used = due, due_screens, finder, used
        self._is_named = phrases is not None
        self._known = set().union(*(words_of(own) for own in due.said.values()))
        vocabulary = content(words_of(due.all)) | {w for way in phrases or () for w in way}
        echoes = {
            t for s in finder.slots.precise if s.is_echo for own in s.tokens.values() for t in own
        }
        has_digits = any(word[-1].isdigit() for word in vocabulary)

        def is_wording(token: Token) -> bool:
            if (
                not token.is_value
                or token in used
                or token in echoes
                or len(token.line.tokens) > 40
            ):
                return False
            return among(token.word, vocabulary) if token.kind is Kind.WORD else has_digits

        self._all_said = sayings_in(finder.screens, phrases or {}, is_wording)
        scenes: dict[object, Scene] = {}
        for moment, said in without_the_usual(self._all_said).items():
            key = moment.asked, moment.then, due.at[moment], frozenset(said), moment in due.refusals
            scenes.setdefault(key, Scene([], due.at[moment], said, key[-1])).moments.append(moment)
        self._scenes = list(scenes.values())
        self._unclear: dict[Topic, dict[Scene, None]] = defaultdict(dict)
        self._unsaid: set[tuple[Scene, Outcome]] = set()  # known only as the one that is left over
        self._said: set[tuple[Scene, Outcome]] = set()

    def faults(self) -> list[Fault]:
        faults = [fault for scene in self._scenes for fault in self._contradictions(scene)]
        wrong = {(fault.run, fault.step) for fault in faults}
        scenes = [
            scene for scene in self._scenes if (scene.first.run, scene.first.index) not in wrong
        ]
        for one, other in itertools.combinations(scenes, 2):
            if _are_comparable(one, other) and set(one.outcomes) != set(other.outcomes):
                faults += self._compare(one, other)
        self._check_leftovers()
        self._check_endings()
        if self._is_named:
            self._check_named_words()
        unique = {(fault.run, fault.step): fault for fault in reversed(faults)}
        return [*unique.values(), *itertools.starmap(self._question, self._unclear.items())]

    def _ask(self, topic: Topic, *scenes: Scene) -> None:
        self._unclear[topic].update(dict.fromkeys(scenes))

    def _contradictions(self, scene: Scene) -> Iterator[Fault]:
        """The student has the solution's own words for an outcome that is not due."""
        due = self._due.said[scene.first]
        lines = [one for one in scene.said if not self._shows_only_zero(scene, one)]
        for line, outcome in itertools.product(lines, scene.outcomes):
            if has_other_item(line, outcome, due) and not any(
                supports([s], (), outcome, None) for s in lines
            ):
                yield from self._wrong(scene, line, outcome)
                return
        for other in (other for other in self._scenes if _are_comparable(scene, other)):
            for wrong in set(other.outcomes) - set(scene.outcomes):
                if wrong.has_value and not _must_be_told_apart(scene, other):
                    continue
                right = next((o for o in scene.outcomes if o not in other.outcomes), None)
                # Where the student says nothing else, even a line that always comes is the answer.
                is_silent = not other.said and bool(scene.said)
                for line in self._all_said[scene.first] if is_silent else lines:
                    is_verbatim = any(line.shape == one.shape for one in wrong.sayings)
                    if line.line.is_prompt and not any(s.line.is_prompt for s in wrong.sayings):
                        continue
                    if not surely_says(line, wrong, due, self._known) or (
                        is_silent and line not in lines and not is_verbatim
                    ):
                        continue
                    rest = [one for one in scene.said if one is not line]
                    says_both = not right or supports(rest, (), right, wrong)
                    if not says_both or is_verbatim or (right and right.is_like(wrong)):
                        yield from self._wrong(scene, line, right)
                        return
                    self._ask(Topic.SAYINGS, scene, other)

    def _shows_only_zero(self, scene: Scene, saying: Saying) -> bool:
        lines = (ln for m in scene.moments for ln in self._lines(m, saying))
        values = [token.value for line in lines for token in line.tokens if token.is_value]
        return 0 in values and all(
            value == 0 or scene.first.positions_of((value,)) for value in values
        )

    def _lines(self, moment: Moment, saying: Saying) -> list[Line]:
        shape = saying.line.shape
        return [line for line in self._finder.screens[moment] if line.shape == shape]

    def _compare(self, one: Scene, other: Scene) -> Iterator[Fault]:
        if set(one.said) == set(other.said):
            if _must_be_told_apart(one, other) or not one.said:
                yield from self._same_screen(one, other)
            return
        sides = [(one, other), (other, one)]
        for scene, rival in sides:
            outcomes = [o for o in scene.outcomes if o not in rival.outcomes and not o.has_value]
            if (
                outcomes
                and set(scene.said) <= set(rival.said)
                and (set(rival.outcomes) - set(scene.outcomes) or not scene.said)
                and not self._is_told_by_a_value(scene, rival)
            ):
                yield from self._silence(scene, outcomes[0])
                return
        if _must_be_told_apart(one, other) and not self._is_named:
            own, theirs = ([o for o in a.outcomes if o not in b.outcomes] for a, b in sides)
            if len(own) != len(theirs):
                own, theirs = (
                    own[:1] if len(own) < 2 else [_merged(own)],
                    theirs[:1] if len(theirs) < 2 else [_merged(theirs)],
                )
            for outcome, rival_outcome in itertools.zip_longest(own, theirs):
                self._identify(one, other, outcome, rival_outcome)

    def _identify(
        self, one: Scene, other: Scene, mine: Outcome | None, theirs: Outcome | None
    ) -> None:
        """Which saying means which? It is enough to know that of one of the two."""
        is_known = bool(mine and mine.has_value) != bool(theirs and theirs.has_value)
        is_known |= not (mine and theirs) or self._count(one) != self._count(other)
        is_known |= all(o and o.has_value and self._due.is_chosen(o) for o in (mine, theirs))
        is_against, unsaid = False, []
        for scene, rival_scene, outcome, rival in (
            (one, other, mine, theirs),
            (other, one, theirs, mine),
        ):
            lines = [saying for saying in scene.said if saying not in rival_scene.said]
            others = [saying for saying in rival_scene.said if saying not in scene.said]
            if not outcome:
                continue
            if not scene.is_refusal and could_deny(lines, outcome, rival):
                self._ask(Topic.DENIAL, one, other)
                return
            is_error = speaks_of_an_error(word for line in lines for word in line.shape)
            if supports(lines, others, outcome, rival) or (scene.is_refusal and is_error):
                is_known = True
                self._said.add((scene, outcome))
            elif not rival:
                is_against |= is_error or not (outcome.has_value or scene.is_refusal or lines)
            elif not scene.is_refusal:
                is_against |= is_error or supports(lines, others, rival, outcome, exactly=True)
                unsaid += (
                    [(scene, outcome)] if keys_of(outcome, rival) and not outcome.has_value else []
                )
            is_against |= _has_other_digits(lines, outcome, rival)
        if is_against or not is_known:
            self._ask(Topic.SAYINGS, one, other)
        self._unsaid.update(unsaid)

    def _count(self, scene: Scene) -> int:
        """How many values the student rightly shows there. Two roots are not one root."""
        lines = self._finder.screens[scene.first]
        return len({token.hole for line in lines for token in line.tokens if token in self._used})

    def _check_leftovers(self) -> None:
        """An unknown saying is taken for the outcome that is left over, unless the program is
        seen to use the solution's words for that outcome or for its like."""
        said = {outcome for _, outcome in self._said}
        for scene in self._scenes:
            for outcome in (o for o in scene.outcomes if (scene, o) in self._unsaid - self._said):
                if outcome in said or sum(outcome.is_like(other) for other in said) > 1:
                    self._ask(Topic.SAYINGS, scene)

    def _same_screen(self, one: Scene, other: Scene) -> Iterator[Fault]:
        own, theirs = (
            [o for o in a.outcomes if o not in b.outcomes] for a, b in ((one, other), (other, one))
        )
        bare = [
            (s, o)
            for s, outcomes in ((one, own), (other, theirs))
            for o in outcomes
            if not o.has_value
        ]
        is_never_told = all(
            set(s.said) == set(one.said) for s in self._scenes if set(s.outcomes) & {*own, *theirs}
        )
        if not _must_be_told_apart(one, other):
            for scene, outcome in bare:
                yield from self._silence(scene, outcome)
        elif self._is_told_by_a_value(one, other):
            self._ask(Topic.SAYINGS, one, other)
        elif own and theirs and not bare and is_never_told:
            self._ask(Topic.ONE_SAYING, one, other)
        elif len(bare) < len(own + theirs) and (not (own and theirs) or (bare and is_never_told)):
            lacking = other if any(outcome.has_value for outcome in own) else one
            yield from self._value_not_due(lacking, one if lacking is other else other, bool(bare))
        elif not (own and theirs) and not any(self._has_words(*pair) for pair in bare):
            yield from self._silence(*bare[0])
        elif (
            all(self._is_error(scene) or scene.is_refusal for scene in (one, other))
            and is_never_told
            and not any(
                o.is_like(told) for o in own + theirs for told in self._told_apart_from(one)
            )
        ):
            self._ask(Topic.SAYINGS, one, other)
        else:
            yield from self._undivided(one, other)

    def _told_apart_from(self, scene: Scene) -> list[Outcome]:
        others = (s for s in self._scenes if set(s.said) != set(scene.said) and not s.is_refusal)
        return [outcome for other in others for outcome in other.outcomes]

    def _is_error(self, scene: Scene) -> bool:
        return speaks_of_an_error(word for saying in scene.said for word in saying.shape)

    def _has_words(self, scene: Scene, outcome: Outcome) -> bool:
        return any(supports([line], (), outcome, None) for line in scene.said)

    def _value_not_due(self, scene: Scene, other: Scene, has_message: bool) -> Iterator[Fault]:
        """The solution shows a value at `other`, and none at `scene`. A zero there is as good."""
        slots = [
            s
            for s in self._finder.at[other.first]
            if self._used.intersection(s.tokens[other.first])
        ]
        for moment in scene.moments:
            due = {token.value for line in self._due_screens[moment] for token in line.tokens}
            tokens = (token for slot in slots for token in slot.tokens.get(moment, ()))
            if got := next(
                (t for t in tokens if t not in self._used and t.value not in {0, *due}), None
            ):
                if not has_message and moment.positions_of((got.value,)):
                    continue  # such as a price that no discount has changed
                text = f"Your program shows {quoted(got.line)}, where no such result is due."
                right = self._due_line(moment, scene.outcomes[0] if scene.outcomes else None)
                yield fault_at(moment, text, "not due", got, right, lost_on=other.outcomes[0].text)
        if has_message:
            self._ask(Topic.ONE_SAYING, scene, other)

    def _is_told_by_a_value(self, one: Scene, other: Scene) -> bool:
        """Whether some value of the student's own could stand for the outcome, as 1 or 0 can."""
        for slot in self._finder.at[one.first]:
            tokens = [slot.tokens.get(m, []) for scene in (one, other) for m in scene.moments]
            if (
                not slot.first.is_value
                or slot.is_echo
                or any(self._used.intersection(own) for own in tokens)
            ):
                continue
            mine, theirs = (
                [(m, tuple(t.value for t in slot.tokens.get(m, ()))) for m in scene.moments]
                for scene in (one, other)
            )
            divides = {shown for _, shown in mine}.isdisjoint(shown for _, shown in theirs)
            is_pick = all(m.positions_of(shown) for m, shown in mine + theirs)
            different = {tuple(t.value for t in own) for own in slot.tokens.values()}
            if is_pick or (divides and len(different) <= len(self._due.all)):
                return True
        return False

    def _silence(self, scene: Scene, outcome: Outcome) -> Iterator[Fault]:
        """A program that says an outcome at some of its moments has no reason to skip others."""
        others = (s for s in self._scenes if outcome in s.outcomes and s is not scene)
        if (
            not scene.is_refusal
            and not scene.said
            and any(s.said for s in others if _must_be_told_apart(s, scene))
        ):
            yield from self._wrong(scene, None, outcome)
        else:
            self._ask(Topic.LEFT_OUT, replace(scene, outcomes=(outcome,)))

    def _undivided(self, one: Scene, other: Scene) -> Iterator[Fault]:
        """Of two outcomes with one screen, the wrong one is the one that its words fit less."""

        def rightness(scene: Scene, rival: Scene) -> tuple[object, ...]:
            outcomes = [o for o in scene.outcomes if o not in rival.outcomes]
            other = next((o for o in rival.outcomes if o not in scene.outcomes), None)
            fits = any(supports(scene.said, (), outcome, other) for outcome in outcomes)
            has_other_way = sum(s.outcomes == scene.outcomes for s in self._scenes) > 1
            return fits, not has_other_way, len(scene.moments), scene.first.run

        right, wrong = (
            (one, other) if rightness(one, other) >= rightness(other, one) else (other, one)
        )
        outcome = next((o for o in wrong.outcomes if o not in right.outcomes), None)
        meant = next((o for o in right.outcomes if o not in wrong.outcomes), None)
        fitting = (s for s in wrong.said if meant and supports([s], (), meant, outcome))
        line = next(fitting, wrong.said[-1] if wrong.said else None)
        for fault in self._wrong(wrong, line, outcome):
            if meant and not rightness(right, wrong)[0]:
                also = f'It does the same where the solution says "{meant.text}".'
                fault = replace(fault, text=f"{fault.text}\n{also}")
            yield fault

    def _due_line(self, moment: Moment, outcome: Outcome | None) -> Line | None:
        shapes = [saying.line.shape for saying in outcome.sayings] if outcome else []
        lines = [
            line for line in self._due_screens[moment] if not line.is_prompt or line.shape in shapes
        ]
        return next(
            (line for line in lines if line.shape in shapes),
            lines[-1] if lines and outcome else None,
        )

    def _wrong(
        self, scene: Scene, saying: Saying | None, outcome: Outcome | None
    ) -> Iterator[Fault]:
        for moment in scene.moments:
            got = self._lines(moment, saying)[0] if saying else None
            due = self._due_line(moment, outcome)
            if got and due:
                text = f"Your program says {quoted(got)}, but {quoted(due)} was due."
            elif due:
                text = f"Your program has no line of its own for {quoted(due)}."
            else:
                text = f"Your program says {quoted(got) if got else 'more'}, which is not due here."
            seen = ["outcome", outcome and outcome.text]
            lost_on = outcome.text if outcome else ""
            yield fault_at(moment, text, seen, got.tokens[0] if got else None, due, lost_on=lost_on)

    def _check_endings(self) -> None:
        """What the solution says whenever a loop ends is no outcome, unless it gives the result.

        It does where it is the only sign of the answer that ended the loop, as "Correct" is, or
        where it says something about a player, as "Team 2 wins" does.
        """
        endings = [moment for moment in self._due.said if moment.then is None]
        goes_on = {moment.asked for moment in self._due.said if moment.then is not None}
        if not endings or not all(m.index and m.asked in goes_on and m.typed for m in endings):
            return
        during = {s for m, own in self._due.said.items() if m.then is not None for s in own}
        common = [
            s for s in self._due.said[endings[0]] if all(s in self._due.said[m] for m in endings)
        ]
        prompts = (ln for lines in self._due_screens.values() for ln in lines if ln.is_prompt)
        players = {token.value for line in prompts for token in line.tokens if token.is_value}
        own_during = {s for m, own in self._all_said.items() if m.then is not None for s in own}
        for saying in (saying for saying in common if saying not in during):
            outcome = Outcome([saying], set(endings), self._due.has_value(saying))
            lines = [self._due_line(moment, outcome) for moment in endings]
            shown = {t.value for line in lines if line for t in line.tokens if t.is_value}
            keys = saying.content - words_of(list(during))
            for moment in endings:
                said = tuple(one for one in self._all_said[moment] if one not in own_during)
                scene = Scene([moment], (outcome,), said, False)
                earlier = {one.shape for one in during if self._due.has_value(one) and one.content}
                repeated = tuple(one for one in self._all_said[moment] if one.shape in earlier)
                if (
                    outcome.has_value
                    and keys
                    and repeated
                    and not said
                    and not set(self._due.said[moment]) & during
                ):
                    self._ask(Topic.ONE_SAYING, replace(scene, said=repeated))
                if outcome.has_value and shown <= players and len(shown) == 2 and keys:
                    if not any(among(word, keys) for word in words_of(said)) or could_deny(
                        said, outcome, None
                    ):
                        self._ask(Topic.SAYINGS, scene)
                elif (
                    not said
                    and len({m.typed[-1] for m in endings}) > 1
                    and not any(map(self._due.has_value, common))
                ):
                    self._ask(Topic.LEFT_OUT, scene)

    def _check_named_words(self) -> None:
        """Each word of words= must be said where the solution says it, and be denied as there."""
        for scene in self._scenes:
            for moment in scene.moments:
                due, said = self._due.said[moment], self._all_said[moment]
                varying = [one for outcome in scene.outcomes for one in outcome.sayings]
                for saying in (
                    one for one in due if one.names and (one in varying or not one.line.is_prompt)
                ):
                    lines = [
                        one
                        for one in (scene.said if saying in varying else said)
                        if one.names & saying.names
                    ]
                    shown = replace(
                        scene,
                        said=scene.said or said,
                        outcomes=scene.outcomes or (Outcome([saying], set(), False),),
                    )
                    if not saying.names <= set().union(*(one.names for one in lines)):
                        self._ask(Topic.SAYINGS, shown)
                    elif any(
                        one.denies(saying.names) != saying.denies(saying.names) for one in lines
                    ):
                        self._ask(Topic.DENIAL, shown)
                others = set().union(*(one.names for one in scene.said)) - words_of(due)
                if others and moment.index and any(o.words & others for o in self._due.all):
                    self._ask(
                        Topic.DENIAL
                        if any(s.denies(others) for s in scene.said)
                        else Topic.SAYINGS,
                        scene,
                    )

    def _question(self, topic: Topic, scenes: Sequence[Scene] | dict[Scene, None]) -> Fault:
        cells: dict[str, list[str]] = defaultdict(list)
        for scene in scenes:
            name = " / ".join(outcome.text for outcome in scene.outcomes) or "(nothing)"
            cells[name] += [scene.text] if scene.text not in cells[name] else []
        key = sorted(
            {
                (tuple(o.text for o in s.outcomes), tuple(one.shape for one in s.said))
                for s in scenes
            }
        )
        scene = next((one for one in scenes if one.outcomes), next(iter(scenes)))
        outcome = scene.outcomes[0] if scene.outcomes else None
        due = self._due_line(scene.first, outcome)
        got = (
            self._lines(scene.first, scene.said[0])[0]
            if scene.said and topic is not Topic.LEFT_OUT
            else None
        )
        wanted = quoted(due) if due else "nothing"
        text = (
            f"Your program says {quoted(got)} where the solution says {wanted}."
            if got
            else f"Your program has no line of its own for {wanted}."
        )
        asked = question(topic, key, [(name, " | ".join(own)) for name, own in cells.items()])
        return fault_at(
            scene.first, text, None, got.tokens[0] if got else None, due, question=asked
        )


def _are_comparable(one: Scene, other: Scene) -> bool:
    """Whether they come after the same question, or before the same one, or both end a run."""
    if one.is_refusal and other.is_refusal:
        return False
    is_same_place = one.first.asked == other.first.asked or one.first.then == other.first.then
    return is_same_place and bool(one.first.index) == bool(other.first.index)


def _must_be_told_apart(one: Scene, other: Scene) -> bool:
    """Where the dialogue goes different ways, that already shows which outcome is which."""
    return (one.first.asked, one.first.then) == (other.first.asked, other.first.then)


def _merged(outcomes: Sequence[Outcome]) -> Outcome:
    sayings = [saying for outcome in outcomes for saying in outcome.sayings]
    return Outcome(sayings, set(), any(outcome.has_value for outcome in outcomes))


def _has_other_digits(lines: Sequence[Saying], outcome: Outcome, rival: Outcome | None) -> bool:
    """Where a number in quotes is part of an outcome, another number is no way to say it."""
    due = {word for word in keys_of(outcome, rival) if word[-1].isdigit()}
    shown = {word for line in lines for word in line.words if word[-1].isdigit()}
    return bool(due and shown - outcome.words and due - shown)
