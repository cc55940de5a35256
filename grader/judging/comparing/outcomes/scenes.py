"""Sets what a student says beside the solution's outcomes, and collects what is unclear."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ....results import Question, Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.lines import Kind, Line, Token, tokens_in, values_of
from ..screens.moments import Moment
from ..screens.words import content_words, is_among, words_beyond
from ..values.finding import Findings
from .due import Outcome, Outcomes
from .meanings import words_of
from .sayings import Saying, sayings_in, without_the_usual

_LONGEST_SAYING = 40  # tokens; a longer line is a list


@dataclass(eq=False)
class Scene:
    """Groups the moments that have the same questions, outcomes and sayings of the student's."""

    moments: list[Moment]
    outcomes: tuple[Outcome, ...]
    said: tuple[Saying, ...]
    is_refusal: bool = False

    @property
    def first(self) -> Moment:
        return self.moments[0]

    def outcomes_beyond(self, other: "Scene") -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome not in other.outcomes]

    def has_other_outcomes_than(self, other: "Scene") -> bool:
        """Returns whether the outcomes differ, and not only in which list of several is empty."""
        pairs = list(itertools.product(self.outcomes_beyond(other), other.outcomes_beyond(self)))
        go_together = pairs and all(
            a.has_value and b.has_value and a.moments & b.moments for a, b in pairs
        )
        return set(self.outcomes) != set(other.outcomes) and not go_together

    def unsaid_share(self, outcome: Outcome) -> float:
        """Returns the share of the outcome's words that the student's nearest line lacks."""
        due = outcome.sayings[0].content
        lacking = min((len(words_beyond(due, one.words)) for one in self.said), default=len(due))
        return lacking / (len(due) or 1)

    def said_beyond(self, other: "Scene") -> list[Saying]:
        return [saying for saying in self.said if saying not in other.said]

    def says_the_same(self, other: "Scene") -> bool:
        return set(self.said) == set(other.said)

    def is_near(self, other: "Scene") -> bool:
        """Returns whether both follow the same question, precede the same one, or end a run."""
        mine, theirs = self.first, other.first
        is_same_place = mine.asked == theirs.asked or mine.then == theirs.then
        are_refusals = self.is_refusal and other.is_refusal  # All refusals are one outcome.
        return is_same_place and bool(mine.index) == bool(theirs.index) and not are_refusals

    def is_in_place_of(self, other: "Scene") -> bool:
        """Returns whether both lie between the same two questions, so only their words differ."""
        return (self.first.asked, self.first.then) == (other.first.asked, other.first.then)


class Scenes:
    """Groups one program's moments into scenes. `said` also has the lines that always come."""

    def __init__(self, due: Outcomes, found: Findings) -> None:
        self.due, self.found = due, found
        self.said = sayings_in(found.screens, due.phrases, _worked_out_wording(due, found))
        scenes: dict[object, Scene] = {}
        for moment, said in without_the_usual(self.said).items():
            outcomes, is_refusal = due.at[moment], moment in due.refusals
            key = moment.asked, moment.then, outcomes, frozenset(said), is_refusal
            scenes.setdefault(key, Scene([], outcomes, said, is_refusal)).moments.append(moment)
        self.all = list(scenes.values())
        self._unclear: dict[Topic, dict[Scene, None]] = defaultdict(dict)

    def line_of(self, saying: Saying, moment: Moment) -> Line:
        return next(ln for ln in self.found.screens[moment] if ln.shape == saying.line.shape)

    def messages(self, scene: Scene) -> list[Saying]:
        """Returns the student's sayings in the scene that show no result."""
        results = {slot.first.line for slot in self.found.at[scene.first] if slot.is_result}
        return [saying for saying in scene.said if saying.line not in results]

    def results_not_due(self, scene: Scene, other: Scene) -> Iterator[tuple[Moment, Token]]:
        """Yields the student's results in `scene` that the solution has only in `other`."""
        found = self.found
        slots = [s for s in found.at[other.first] if s.tokens[other.first][0] in found.used]
        slots = [slot for slot in slots if not slot.first.line.is_prompt]
        for moment in scene.moments:
            due = values_of(tokens_in(self.due.screens[moment]))
            shown = (s.tokens[moment][0] for s in slots if moment in s.tokens)
            yield from ((moment, t) for t in shown if t not in found.used and t.value not in due)

    def faults_in(self, scene: Scene, said: Saying | None, due: Outcome | None) -> Iterator[Fault]:
        """Yields a fault for each moment of the scene, at which `said` stands in place of `due`."""
        for moment in scene.moments:
            got, right = said and self.line_of(said, moment), self.due.line_of(due, moment)
            text = f"Your program says {quoted(got)}, which is not due here." if got else ""
            if got and right:
                text = f"Your program says {quoted(got)}, but {quoted(right)} was due."
            elif not got:
                text = f"Your program has no line of its own for {quoted(right)}."
            name, token = due.text if due else "", got.tokens[0] if got else None
            yield fault_at(moment, text, ["outcome", name], token, right, lost_on=name)

    def ask(self, topic: Topic, *scenes: Scene) -> None:
        """Notes that the instructor must be asked about these scenes."""
        for scene in scenes:
            self._unclear[topic][scene] = None

    def questions(self) -> Iterator[Fault]:
        """Yields a question for each unclear topic, with a column for each outcome concerned."""
        for topic, scenes in self._unclear.items():
            cells: dict[str, dict[str, None]] = defaultdict(dict)
            wordings = set()
            for scene in scenes:
                name = " / ".join(outcome.text for outcome in scene.outcomes)
                shown = scene.said or self._usual_last_lines(scene)
                text = " / ".join(self.line_of(saying, scene.first).text for saying in shown[:3])
                cells[name][f"in every run: {text}" if shown and not scene.said else text] = None
                wordings.add((name, tuple(saying.shape for saying in shown)))
            columns = [(name, " | ".join(own)) for name, own in cells.items()]
            asked = question(topic, sorted(wordings), columns)
            yield self._fault_for_question(topic, list(scenes), asked)

    def _usual_last_lines(self, scene: Scene) -> tuple[Saying, ...]:
        """Returns the student's lines that end every run, with values only if the outcome has any.

        One of them may be an outcome's message that always comes because its `else` is missing.
        """
        said = self.said[scene.first] if scene.first.then is None else ()
        has_value = any(outcome.has_value for outcome in scene.outcomes)
        return tuple(one for one in said if one.content and ("_" in one.shape) == has_value)

    def _fault_for_question(self, topic: Topic, scenes: list[Scene], asked: Question) -> Fault:
        """Returns a fault that carries the question, and quotes two lines that differ if any do."""

        def order(scene: Scene) -> tuple[bool, float]:
            """Puts first a scene with a line to quote, and with the fewest of the due words."""
            is_silent = topic is not Topic.LEFT_OUT and not scene.said
            return is_silent, -max(map(scene.unsaid_share, scene.outcomes), default=0)

        candidates = sorted([scene for scene in scenes if scene.outcomes] or scenes, key=order)
        lines = {scene: self._lines_to_quote(scene) for scene in candidates}
        differing = (s for s, (got, due) in lines.items() if quoted(got) != quoted(due))
        scene = next(differing, candidates[0])
        got, right = lines[scene]
        if not got or topic is Topic.LEFT_OUT:
            got, text = None, f"Your program has no line of its own for {quoted(right)}."
        elif topic is Topic.REPEATED:
            text = f"Your program says {quoted(got)} more than once."
        elif quoted(got) == quoted(right):
            text = f"Your program says {quoted(got)} here, but may not say it just where it is due."
        else:
            text = f"Your program says {quoted(got)} where the solution says {quoted(right)}."
        token = got.tokens[0] if got else None
        return fault_at(scene.first, text, None, token, right, question=asked)

    def _lines_to_quote(self, scene: Scene) -> tuple[Line | None, Line | None]:
        """Returns a line of the student's and one of the solution's, if possible unshared ones."""
        outcome = max(scene.outcomes, key=scene.unsaid_share, default=None)
        due = {saying.shape for one in scene.outcomes for saying in one.sayings}
        others = words_of([one for one in scene.outcomes if one is not outcome])
        always = tuple(saying for saying in self.said[scene.first] if saying.shape in due)
        shown = scene.said or self._usual_last_lines(scene) or always
        said = min(shown, key=lambda s: (s.shape in due, len(s.content & others)), default=None)
        got = self.line_of(said, scene.first) if said else None
        return got, self.due.line_of(outcome, scene.first)


def _worked_out_wording(due: Outcomes, found: Findings) -> set[Token]:
    """Returns the words and numbers that the student works out, and the solution has in quotes."""
    vocabulary = content_words(words_of(due.all)) | {word for way in due.phrases for word in way}
    has_digits = any(word[-1].isdigit() for word in vocabulary)
    wording = set()
    for slot in found.slots.precise:
        # A slot can stand for the solution's quoted numbers only if it has as few different ones.
        is_a_code = has_digits and len(set(values_of(slot.all_tokens))) <= len(due.all) + 1
        for token in slot.all_tokens:
            is_spare = token.is_value and not slot.is_echo and token not in found.used
            if is_spare and len(token.line.tokens) <= _LONGEST_SAYING:
                is_word = token.kind is Kind.WORD
                if is_among(token.word, vocabulary) if is_word else is_a_code:
                    wording.add(token)
    return wording
