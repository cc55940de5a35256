"""Runs the solution on the scripts of one `agree`, and works out what students must match."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from ...errors import AuthorError
from ...sandbox.inputs import Experiment, Inputs
from ...sandbox.program import MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES, MEGABYTE
from ...sandbox.run import Transcript
from ...text import as_text, listed, shorten
from ..answers.key import AnswerKey
from ..dialogue.dialogue import Dialogue, read_dialogue
from ..dialogue.ignoring import is_ignored
from .facts import Facts, read_screens
from .file_layouts import FileLayouts
from .outcomes.sayings import NamedWords
from .products import are_alike, products_of
from .screens.lines import values_in
from .screens.moments import Moment
from .screens.numbers import ways_to_read
from .screens.precision import Precision
from .screens.words import words_in
from .signs import Signs, signs_in

MAX_SCREEN = 100_000  # characters in one of the solution's runs
_FEWEST_OBSERVED = 10_000
_OTHER_SEEDS = range(1, 7)
_OBSERVED = Experiment(writes_observed=3 * MAX_SCREEN, of_solution=True)


@dataclass(frozen=True)
class Settings:
    """Holds the arguments of `agree` that say how screens are compared."""

    match: str
    words: NamedWords | None
    within: float | None
    ignore: tuple[str, ...]
    exact_drawing: bool = False
    guessed: tuple[str, ...] = ()  # the files whose columns may not be those of the handout
    arguments: bool = True  # If false, a function is free to change what it is given.


@dataclass
class DueRun:
    """Holds a run of the solution's. `inputs` is the script without Enters for its own pauses."""

    inputs: Inputs
    run: Transcript
    dialogue: Dialogue
    pauses: set[int]  # the numbers of the solution's prompts that are its own pauses
    is_refusal: bool = False  # it ends on a message that turns the input down
    gives_up: bool = False  # it ends on an input that it does not take
    status_matters: bool = False  # in this script or another, the solution exits with an error

    @property
    def refuses(self) -> bool:
        return bool(self.run.exit_code)

    @property
    def at_a_pause(self) -> bool:
        return self.run.waiting and self.run.prompts_seen[-1].unread

    @property
    def asks_again(self) -> bool:
        """Returns whether the solution's last question is one that it has asked before."""
        sites = [prompt.inner for prompt in self.run.prompts_seen]
        return len(sites) > len(set(sites)) and sites[-1] in sites[:-1]

    @property
    def length(self) -> tuple[int, int]:
        """Returns a sort key, by which feedback picks the shortest run that goes wrong."""
        given = sum(len(data) for _, data in self.inputs.files)
        return self.dialogue.taken, len(self.run.screen) + given


class Target:
    """Holds the solution's runs and facts. Scripts that can judge nobody raise `AuthorError`."""

    def __init__(self, key: AnswerKey, scripts: Sequence[Inputs], settings: Settings) -> None:
        self.settings = settings
        found = [_run_and_repeats(key, script, number) for number, script in enumerate(scripts, 1)]
        self.runs = [due for due, _ in found]
        self.moments = [moment for n, due in enumerate(self.runs) for moment in _moments_of(n, due)]
        noise: set[str] = set()
        for number, (due, repeats) in enumerate(found, 1):
            for repeat in repeats:
                noise |= self._words_left_to_chance(due, repeat, number)
        unrounded = frozenset(Decimal(text) for due in self.runs for text in due.run.unrounded)
        self.precision = Precision(settings.within, any(d.run.rounds for d in self.runs), unrounded)
        dialogues = [due.dialogue for due in self.runs]
        self.commas = ways_to_read("\n".join(step for one in dialogues for step in one.steps))[0]
        self.facts = None
        self.signs: list[Signs] = []
        if settings.match == "facts":
            screens = read_screens(self.moments, dialogues, self.commas)
            is_steered = any(d.inputs.draws or d.inputs.files or d.inputs.web for d in self.runs)
            words, ignore = settings.words, settings.ignore
            # A function that prints a fixed text is judged by its words, and a program cannot be.
            may_need_echoes = self._has_only_screens and not scripts[0].call
            self.facts = Facts(
                screens, self.precision, words, ignore, noise, is_steered, may_need_echoes
            )
            if not noise and not settings.ignore:
                self.signs = signs_in(dialogues, bool(self.facts.values))
            for moment in (moment for moment in self.moments if moment.then is None):
                self.runs[moment.run].is_refusal = moment in self.facts.outcomes.refusals
                self.runs[moment.run].gives_up = self.facts.outcomes.gives_up(moment)
        for due in self.runs:
            due.gives_up |= due.refuses and bool(due.dialogue.taken)
            due.run.arguments = due.run.arguments if settings.arguments else None
            due.status_matters = any(other.refuses for other in self.runs)
        runs = [due.run for due in self.runs]
        self.layouts = FileLayouts(key, runs) if self.facts else None
        self._refuse_if_blind(bool(noise))

    @property
    def first_experiment(self) -> Experiment:
        """Returns the first experiment, which observes as many writes as a right run could need."""
        longest = max(len(due.run.screen) for due in self.runs)
        return Experiment(writes_observed=_FEWEST_OBSERVED + 5 * longest)

    def _compared_part(self, screen: str) -> str:
        lines = screen.split("\n")
        return "\n".join(line for line in lines if not is_ignored(line, self.settings.ignore))

    def _words_left_to_chance(self, due: DueRun, repeat: DueRun, number: int) -> set[str]:
        """Returns the words that chance changes. If it changes more, that is the author's error."""
        screens = [self._compared_part(one.dialogue.screen) for one in (due, repeat)]
        noise = set(words_in(screens[0])) ^ set(words_in(screens[1]))
        named = {word for name in self.settings.words or () for word in words_in(name)}
        numbers = [re.findall(r"\d+", screen) for screen in screens]
        ends = [(one.dialogue.taken, one.run.exit_code) for one in (due, repeat)]
        alike = ends[0] == ends[1] and are_alike(due.run, repeat.run, self.settings.exact_drawing)
        literal = self.settings.match != "facts" and screens[0] != screens[1]
        if numbers[0] != numbers[1] or not alike or noise & named or literal:
            raise AuthorError(_unsteered_message(due, number))
        return noise

    @property
    def _has_only_screens(self) -> bool:
        """Returns whether all runs take as many answers, end alike and leave nothing behind."""
        ends = {(due.dialogue.taken, due.run.exit_code) for due in self.runs}
        leave_more = any(any(products_of(due.run)) or due.refuses for due in self.runs)
        return len(ends) == 1 and not leave_more

    def _refuse_if_blind(self, has_noise: bool) -> None:
        """Raises `AuthorError` if a program that prints nothing would pass these scripts."""
        if not self._has_only_screens:
            return
        if self.facts and not self.compared():
            if has_noise:
                found = ((due, n) for n, due in enumerate(self.runs, 1) if _left_to_chance(due.run))
                raise AuthorError(_unsteered_message(*next(found)))
            raise AuthorError(
                "the scripts give no fact: the solution works out no value, and says the same in "
                'all of them. Add scripts that differ, or choose match="words" or match="exact".'
            )
        steps = [due.dialogue.steps for due in self.runs]
        said = {tuple(re.findall(r"\w+", "".join(own))) for own in steps}
        if self.settings.match == "words" and len(said) == 1 < len(set(map(tuple, steps))):
            raise AuthorError('the screens differ only in signs and spaces; choose match="exact".')
        if not any(self._compared_part(step).strip() for own in steps for step in own):
            raise AuthorError(
                "the solution prints nothing that is compared, so an empty program would pass."
            )

    def compared(self) -> list[str]:
        """Returns what is compared, besides the answers that a run takes and how it ends."""
        names = dict.fromkeys(name for due in self.runs for name in products_of(due.run))
        screen = {"words": ["every word and number"], "exact": ["every line"]}
        facts = self.facts.compared() if self.facts else screen[self.settings.match]
        signs = [f'signs such as "{shorten(lines[0], 50)}"' for lines in self.signs if lines]
        return [*facts, *signs[:1], *names]

    def warnings(self) -> Iterator[str]:
        """Yields advice for the author, where the scripts or options seem to be a slip."""
        screens = "\n".join(due.dialogue.screen for due in self.runs).split("\n")
        ignore = self.settings.ignore
        unused = [f'"{t}"' for t in ignore if not any(is_ignored(ln, [t]) for ln in screens)]
        if texts := listed(unused, "or"):
            yield f"No line of the solution's holds {texts}. Is that spelled right in ignore=?"
        if self.facts is None:
            return
        yield from self.facts.warnings()
        if any(len(due.inputs.answers) > due.dialogue.taken for due in self.runs):
            yield "A script has more answers than the solution asks for."
        if len(self.runs) == 1 and self.runs[0].inputs != Inputs() and self.runs[0].run.screen:
            yield "With one script, outcomes cannot be told from wording. Add another."


def _run_and_repeats(key: AnswerKey, script: Inputs, number: int) -> tuple[DueRun, list[DueRun]]:
    """Returns the solution's run and, if that leaves a draw to chance, runs with other seeds."""
    first = _run_solution(key, script, _OBSERVED, number)
    if not _left_to_chance(first.run):
        return first, []
    shuffles = sum(draw.shuffled for draw in first.run.draws_seen)
    both, one = [False, True], [False]
    ways = itertools.product(both if shuffles > 1 else one, both if shuffles else one)
    tried = []
    for each, from_end in ways:
        dealing = replace(_OBSERVED, deals_from_end=from_end, shuffles_for_each=each)
        experiments = [replace(dealing, seed=n, filler=-(n % 2)) for n in (0, *_OTHER_SEEDS)]
        tried.append([_run_solution(key, script, experiment, number) for experiment in experiments])
    # Dealt from the right end, the cards are the same whatever the seed.
    due, *repeats = min(tried, key=lambda runs: len({one.dialogue.screen for one in runs}))
    return due, repeats


def _run_solution(key: AnswerKey, script: Inputs, experiment: Experiment, number: int) -> DueRun:
    """Runs the solution on one script. A run that cannot be compared is the author's error."""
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
    return DueRun(replace(script, answers=answers), run, read_dialogue(run.events, pauses), pauses)


def _left_to_chance(run: Transcript) -> bool:
    steered = [one for one in run.draws_seen if one.taken and not (one.spare or one.shuffled)]
    return run.draws > len(steered)


def _unsteered_message(due: DueRun, number: int) -> str:
    """Returns the message for an author whose script leaves a draw to chance."""
    calls = [draw.call for draw in due.run.draws_seen if draw.spare or not draw.taken]
    what = f"the solution's {calls[0]}" if calls else "a draw of the solution's"
    advice = "Give enough values for it in draws=, under the range or tuple that it picks from."
    if calls and (ends := re.fullmatch(r"randint\((-?\d+), (-?\d+)\)", calls[0])):
        population = range(int(ends[1]), int(ends[2]) + 1)
        advice = f"Give enough values for it, as in draws={{{population}: [{ends[2]}]}}."
    return f"script {number} leaves {what} to chance, and that changes what it does. {advice}"


def _moments_of(number: int, due: DueRun) -> Iterator[Moment]:
    """Yields a run's moments. An exit with an error has none, as its words are not compared."""
    inputs, dialogue = due.inputs, due.dialogue
    called = map(str, inputs.call.args) if inputs.call else ()
    texts = [*called, *inputs.args, *(inputs.stdin or "").splitlines(), *inputs.answers]
    before, values = len(texts) - len(inputs.answers), list(map(values_in, texts))
    drawn = [v for _, own in inputs.draws for one in own for v in values_in(str(one))]
    given_texts = ((as_text(data) or "") for _, data in inputs.files if len(data) <= MAX_SCREEN)
    files = [list(filter(None, map(values_in, text.splitlines()))) for text in given_texts]
    sites = [prompt.site for prompt in due.run.prompts_seen]
    questions = [None, *(site for at, site in enumerate(sites) if at not in due.pauses), None]
    for index in range(dialogue.taken + (not due.refuses)):
        goes_on = index < dialogue.taken or (due.run.waiting and not due.at_a_pause)
        then = questions[index + 1] if goes_on else None
        given = min(before + index, len(texts))
        yield Moment(number, index, values, texts, given, drawn, questions[index], then, files)
