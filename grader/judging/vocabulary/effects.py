"""Judges what a function prints, draws or writes when `agree` calls it on plain tuples."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...errors import AuthorError
from ...results import Topic
from ...sandbox import nested
from ...sandbox.inputs import Experiment
from ...sandbox.replies import Outcome
from ...text import as_text
from ..dialogue.ignoring import lines_of, without_ignored
from ..running.batch import Batch
from ..running.failure import Failure
from ..running.questions import question
from ..running.runner import Runner
from ..running.session import Session
from ..running.values import fingerprint, show
from .agree_programs import MAX_SCRIPTS
from .script import script_calling


@dataclass(frozen=True)
class EffectOptions:
    """Holds what the author's call of `agree` says about a function's effects."""

    as_runs: Callable[[list[Any], bool], None]  # compares cases as programs, with screens or not
    ignore: tuple[str, ...]
    arguments: bool
    screen_counts: bool  # The author has said how screens are compared.


class Effects:
    """Works out from the solution's calls which effects are the function's job, and judges them."""

    def __init__(
        self, session: Session, batch: Batch, dues: list[Outcome], options: EffectOptions
    ) -> None:
        self._session, self._options = session, options
        self._name = batch.name
        self._cases = {n: batch.cases[n] for n, due in enumerate(dues) if not due.crash}
        self._can_raise = len(self._cases) < len(dues)
        ended = {due for due in set(dues) if not due.crash}
        self._returns = any(due.value is not None for due in ended)
        self._changes = options.arguments and any(due.changed is not None for due in ended)
        self._writes = any(due.has_written for due in ended)
        self._asks = any(due.prompts for due in ended)
        self._is_random = any(due.draws for due in ended)
        self.paints = any(due.has_drawn for due in ended)
        has_screen = any(due.screen.strip() for due in ended)
        self._prints = has_screen and (options.screen_counts or not self._returns)
        self._only_prints = self._prints and not (self._returns or self._changes or self._writes)
        self._screen_was_judged = False

    def judge_runs(self, solution: Runner) -> set[int]:
        """Runs the cases as scripts if that shows more, and returns those that it judges whole."""
        with_screen = self.paints or self._only_prints or self._options.screen_counts
        if not (self.paints or self._writes or (self._prints and with_screen)):
            if not (self._returns or self._changes or self._prints or self._can_raise):
                self._warn("gives nothing to compare. A story can read the variables that it sets.")
            return set()
        numbers = list(self._cases)[:MAX_SCRIPTS]
        cases = [self._cases[number] for number in numbers]
        try:
            if not self.paints and (obstacle := self._obstacle(solution, cases[0])):
                raise AuthorError(obstacle)
            self._options.as_runs(cases, with_screen)
        except AuthorError as error:
            if self.paints or self._options.screen_counts or (with_screen and self._is_random):
                raise  # No other comparison would serve.
            if self._only_prints:
                self._warn(
                    "cannot be judged as a program is, so you are asked about other screens."
                )
            else:
                self._warn(f"is not judged by its files: {error}")
            return set()
        self._screen_was_judged = with_screen
        return set(numbers) if self.paints or not self._returns else set()

    def _obstacle(self, solution: Runner, case: Any) -> str:
        """Says why a run of the solution's is no measure for a student's, or returns ""."""
        if self._asks:
            return "it asks for input, which only script(call=...) can give."
        if not self._writes:
            return ""
        script = script_calling(self._name, case)
        runs = [solution.run(replace(script, experiment=Experiment(seed=n))) for n in (1, 2)]
        one, other = ({name: as_text(data) for name, data in run.files.items()} for run in runs)
        if one != other:
            return "it writes other text in each run, such as the time of day."
        names = nested.found(case, str)
        is_named = any(text and name in names for name, text in one.items())
        if (self._returns or self._changes) and not (is_named or self._options.screen_counts):
            return "it has another result, and no argument names a text file that it writes."
        return ""

    def _warn(self, text: str) -> None:
        if self._session.is_solution:
            self._session.evidence.warnings.append(f"{self._name} {text}")

    def screen_doubts(
        self, batch: Batch, gots: Sequence[Outcome], dues: Sequence[Outcome]
    ) -> dict[int, Failure]:
        """Returns a doubt for each case whose screen differs in a way that no run has judged.

        It raises instead if nothing is printed, where printing is all that the function is for.
        """
        if not self._prints or self._options.screen_counts:
            return {}
        differing = [
            n for n, pair in enumerate(zip(gots, dues, strict=True)) if self._differ(*pair)
        ]
        if differing and self._screen_was_judged:
            differing = list(self._not_settled_by_runs(batch, gots, dues, differing))
        if not differing:
            return {}
        first = min(differing, key=lambda number: bool(gots[number].screen.strip()))
        got, due = gots[first].screen.rstrip(), dues[first].screen.rstrip()
        screens = [gots[number].screen for number in differing]
        failure = Failure(
            f"{batch.show(first)} printed {show(got) if got else 'nothing'}, "
            f"but {show(due)} was due.",
            behaviour=fingerprint(screens),
        )
        if self._only_prints and not (got or self._can_raise or self._session.evidence.tally):
            raise failure
        columns = [(due.replace("\n", " / "), got.replace("\n", " / "))]
        asked = question(Topic.PRINTS, screens, columns)
        return dict.fromkeys(differing, replace(failure, doubtful=True, questions=(asked,)))

    def _differ(self, got: Outcome, due: Outcome) -> bool:
        if got.crash or due.crash:
            return False
        own, right = without_ignored(
            lines_of(got.screen), lines_of(due.screen), self._options.ignore
        )
        return [*own.values()] != [*right.values()]

    def _not_settled_by_runs(
        self, batch: Batch, gots: Sequence[Outcome], dues: Sequence[Outcome], differing: list[int]
    ) -> Iterator[int]:
        """Yields the cases that may be wrong although their runs passed.

        A run starts afresh, so it hides what is carried over from call to call. It also takes a
        text that was given for an echo, which no program has to show.
        """
        again = self._session.call(batch)
        in_runs = set(map(id, list(self._cases.values())[:MAX_SCRIPTS]))
        for number in differing:
            got, due = gots[number].screen, dues[number].screen
            shown = [text for text in nested.found(batch.cases[number], str) if text.strip()]
            lacks_text = any(0 < _times(text, due) != _times(text, got) for text in shown)
            keeps_state = again[number].screen != got and not gots[number].draws
            if lacks_text or keeps_state or id(batch.cases[number]) not in in_runs:
                yield number


def _times(text: str, screen: str) -> int:
    """Counts how often a text stands on a screen, other than inside a longer word."""
    return len(re.findall(rf"(?<!\w){re.escape(text)}(?!\w)", screen, re.IGNORECASE))
