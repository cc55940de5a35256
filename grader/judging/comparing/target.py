"""What the solution does on the scripts of one `agree`, and what follows from that."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...errors import AuthorError
from ...sandbox.inputs import Experiment, Inputs
from ...sandbox.program import MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES, MEGABYTE
from ...sandbox.run import Transcript
from ...text import listed, shorten
from ..answers.key import AnswerKey
from ..answers.numbers import NumberStyle
from ..answers.tokens import tokens_in, words_in
from ..dialogue.dialogue import Dialogue, read_dialogue
from .facts import Facts, NamedWords
from .steps import Moment

MAX_SCREEN = 100_000  # characters in one of the solution's runs
_OTHER_SEEDS = range(1, 7)


@dataclass(frozen=True)
class DueRun:
    """`inputs` are the student's: the script without the Enters for the solution's own pauses."""

    inputs: Inputs
    run: Transcript
    dialogue: Dialogue

    @property
    def refuses(self) -> bool:
        return bool(self.run.exit_code)

    @property
    def at_a_pause(self) -> bool:
        return self.run.waiting and self.run.prompts_seen[-1].unread


class Target:
    """Making one raises `AuthorError` if the scripts cannot serve to judge anybody."""

    def __init__(
        self,
        key: AnswerKey,
        scripts: Sequence[Inputs],
        match: str,
        words: NamedWords | None,
        within: float | None,
    ) -> None:
        self.match = match
        self.within = within
        found = [_settled(key, script, number) for number, script in enumerate(scripts, 1)]
        self.runs = [due for due, _ in found]
        self.wording = key.wording.shown_in(" ".join(due.dialogue.screen for due in self.runs))
        self.moments = [moment for n, due in enumerate(self.runs) for moment in _moments(n, due)]
        noise: set[str] = set()
        for number, (due, repeats) in enumerate(found, 1):
            for repeat in repeats:
                noise |= self._noise(due, repeat, words, number)
        texts = self.texts([due.dialogue for due in self.runs])
        self.facts = Facts(texts, self.wording, words, within, noise) if match == "facts" else None
        self._refuse_if_blind(bool(noise))

    def texts(self, dialogues: Sequence[Dialogue]) -> dict[Moment, str]:
        """A step that a run did not reach is empty."""
        return {m: "".join(dialogues[m.run].steps[m.index : m.index + 1]) for m in self.moments}

    def _noise(
        self, due: DueRun, repeat: DueRun, words: NamedWords | None, number: int
    ) -> set[str]:
        """The words that differ when the unsteered draws do. Nothing else may."""
        screens = due.dialogue.screen, repeat.dialogue.screen
        noise = set(words_in(screens[0])) ^ set(words_in(screens[1]))
        named = {word for name in words or () for word in words_in(name)}
        numbers = [re.findall(r"\d+", screen) for screen in screens]
        courses = [(one.dialogue.taken, one.run.exit_code, one.run.files) for one in (due, repeat)]
        literal = self.match != "facts" and screens[0] != screens[1]
        if numbers[0] != numbers[1] or courses[0] != courses[1] or noise & named or literal:
            raise AuthorError(_unsteered(due, number))
        return noise

    def _refuse_if_blind(self, has_noise: bool) -> None:
        courses = {(due.dialogue.taken, due.run.exit_code) for due in self.runs}
        if any(due.run.files or due.refuses for due in self.runs) or len(courses) > 1:
            return
        if self.facts and not self.facts.described():
            if has_noise:
                raise AuthorError(
                    _unsteered(
                        *next((d, n) for n, d in enumerate(self.runs, 1) if _left_to_chance(d.run))
                    )
                )
            raise AuthorError(
                "the scripts give no fact: no number or word on the solution's screen differs "
                'between them. Add scripts that differ, or choose match="words" or match="exact".'
            )
        steps = [due.dialogue.steps for due in self.runs]
        said = {tuple(re.findall(r"\w+", "".join(own))) for own in steps}
        if self.match == "words" and len(said) == 1 < len(set(map(tuple, steps))):
            raise AuthorError('the screens differ only in signs and spaces; choose match="exact".')

    def described(self) -> list[str]:
        """What is compared, besides the course of the dialogue."""
        names = dict.fromkeys(f"the file {name}" for due in self.runs for name in due.run.files)
        screen = {"words": ["every word and number"], "exact": ["every line"]}
        return [*(self.facts.described() if self.facts else screen[self.match]), *names]

    def warnings(self) -> Iterator[str]:
        if self.facts is None:
            return
        if unsaid := self.facts.unsaid():
            quoted = listed([f'"{word}"' for word in unsaid], "or")
            yield f"The solution says {quoted} in no script. Is that spelled right in words=?"
        if any(len(due.inputs.answers) > due.dialogue.taken for due in self.runs):
            yield "A script has more answers than the solution asks for."
        if len(self.runs) == 1:
            yield "With one script, facts can hardly be told from wording. Add another."
        elif lines := self.facts.unvaried():
            quoted = listed([f'"{shorten(line, 50)}"' for line in lines], most=3)
            yield (
                f"Nothing is checked in {quoted}: in every script it is the same, or repeats the "
                "same answer. If it is a result, add a script in which it differs."
            )


def _settled(key: AnswerKey, script: Inputs, number: int) -> tuple[DueRun, list[DueRun]]:
    """The solution's run; and if that leaves something to chance, more with other seeds."""
    first = _run(key, script, Experiment(), number)
    if not _left_to_chance(first.run):
        return first, []
    shuffles = sum(draw.shuffled for draw in first.run.draws_seen)
    ways = itertools.product(
        [False, True][: 1 + (shuffles > 1)], [False, True][: 1 + bool(shuffles)]
    )
    tried = []
    for each, from_end in ways:
        dealing = Experiment(deals_from_end=from_end, shuffles_for_each=each)
        experiments = [
            replace(dealing, seed=seed, filler=-(seed % 2)) for seed in (0, *_OTHER_SEEDS)
        ]
        tried.append([_run(key, script, experiment, number) for experiment in experiments])
    # Dealt from the right end, the cards are the same whatever the seed.
    due, *repeats = min(tried, key=lambda runs: len({one.dialogue.screen for one in runs}))
    return due, repeats


def _run(key: AnswerKey, script: Inputs, experiment: Experiment, number: int) -> DueRun:
    run = key.run(replace(script, experiment=experiment))
    if error := key.why_ended(run):
        raise AuthorError(f"for script {number}, {error}.")
    if len(run.screen) > MAX_SCREEN:
        raise AuthorError(
            f"for script {number}, the solution prints over {MAX_SCREEN:,} characters."
        )
    if None in run.files.values() or len(run.files) >= MAX_WRITTEN_FILES:
        raise AuthorError(
            f"for script {number}, the solution writes more than can be compared: under "
            f"{MAX_WRITTEN_FILES} files, and {MAX_WRITTEN_BYTES // MEGABYTE} MB in all."
        )
    asked = enumerate(zip(script.answers, run.prompts_seen, strict=False))
    pauses = {at for at, (answer, prompt) in asked if prompt.unread and not answer}
    answers = tuple(answer for at, answer in enumerate(script.answers) if at not in pauses)
    return DueRun(replace(script, answers=answers), run, read_dialogue(run.pieces, pauses))


def _left_to_chance(run: Transcript) -> bool:
    steered = [
        draw for draw in run.draws_seen if draw.taken and not draw.spare and not draw.shuffled
    ]
    return run.draws > len(steered)


def _unsteered(due: DueRun, number: int) -> str:
    calls = [draw.call for draw in due.run.draws_seen if draw.spare or not draw.taken]
    what = f"the solution's {calls[0]}" if calls else "a draw of the solution's"
    advice = "Give enough values for it in draws=, under the range or tuple that it picks from."
    if calls and (ends := re.fullmatch(r"randint\((-?\d+), (-?\d+)\)", calls[0])):
        population = range(int(ends[1]), int(ends[2]) + 1)
        advice = f"Give enough values for it, as in draws={{{population}: [{ends[2]}]}}."
    return f"script {number} leaves {what} to chance, and that changes what it does. {advice}"


def _moments(number: int, due: DueRun) -> Iterator[Moment]:
    """The words of a refusal are free, so its step is not among them."""
    inputs, dialogue = due.inputs, due.dialogue
    given = [*inputs.args, *(inputs.stdin or "").splitlines()]
    style = NumberStyle(grouped=False)
    typed = [tuple(t.value for t in tokens_in(text, style)) for text in (*given, *inputs.answers)]
    sites = [prompt.site for prompt in due.run.prompts_seen]
    for index, text in enumerate(dialogue.steps[: len(dialogue.steps) - due.refuses]):
        goes_on = index < dialogue.taken or (due.run.waiting and not due.at_a_pause)
        prompt = re.sub(r"[\d.]+", "", text.rpartition("\n")[2]).strip()
        then = (prompt or sites[min(index, len(sites) - 1)]) if goes_on else ""
        yield Moment(number, index, then, tuple(typed[: len(given) + index]))
