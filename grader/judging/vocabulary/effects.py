"""Judges what a function prints, draws or writes when `agree` calls it on plain tuples."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...errors import AuthorError
from ...results import Topic
from ...sandbox.inputs import Experiment, Inputs
from ...sandbox.replies import Outcome
from ...text import as_text
from ..running.batch import Batch
from ..running.failure import Failure
from ..running.questions import question
from ..running.runner import Runner
from ..running.session import Session
from ..running.values import show
from .agree_programs import MAX_SCRIPTS
from .script import script_calling


class _Work:
    """Sums up what the solution's function did in the calls that raised nothing."""

    def __init__(self, outcomes: set[Outcome]) -> None:
        self.returns = any(one.value is not None for one in outcomes)
        self.changes_arguments = any(one.changed is not None for one in outcomes)
        self.prints = any(one.screen.strip() for one in outcomes)
        self.asks = any(one.prompts for one in outcomes)
        self.paints = any(one.has_drawn for one in outcomes)
        self.writes = any(one.has_written for one in outcomes)
        self.is_random = any(one.draws for one in outcomes)
        self.has_result = self.returns or self.changes_arguments or self.writes
        self.only_prints = self.prints and not self.has_result


def judge_effects(
    session: Session,
    solution: Runner,
    batch: Batch,
    dues: list[Outcome],
    as_runs: Callable[[list[Any]], None],
    screen_counts: bool,
) -> set[int]:
    """Judges the effects that belong to the function's job, going by the solution's calls.

    Drawings and files always do. The screen does if the solution returns nothing, or if the author
    says that the `screen_counts`. Returns the numbers of the cases that need no further comparison.
    """
    ended = [number for number, due in enumerate(dues) if not due.crash]
    work, numbers = _Work({dues[number] for number in ended}), ended[:MAX_SCRIPTS]
    if work.paints or work.writes or work.only_prints or (work.prints and screen_counts):
        if len(ended) > MAX_SCRIPTS:
            _warn(session, f"Only {MAX_SCRIPTS} cases of {batch.name} are run as scripts.")
        try:
            if not work.paints:
                _require_repeatable(
                    solution, script_calling(batch.name, batch.cases[numbers[0]]), work
                )
            as_runs([batch.cases[number] for number in numbers])
        except AuthorError as error:
            if work.paints or screen_counts or (work.only_prints and work.is_random):
                raise  # No other comparison would serve.
            _warn(session, f"The cases of {batch.name} cannot be run as scripts: {error}")
        else:
            # Each run starts afresh, so values are also compared on calls that follow one another.
            return set(numbers) if work.paints or not work.returns else set()
    if work.prints and not work.returns:
        _compare_text(session, batch, dues, work.only_prints)
    elif not work.has_result and len(ended) == len(dues):
        _warn(session, f"{batch.name} gives nothing to compare. A story can read its variables.")
    return set()


def _require_repeatable(solution: Runner, script: Inputs, work: _Work) -> None:
    """Raises `AuthorError` if what the script's call does depends on more than its arguments."""
    if work.asks:
        raise AuthorError("it asks for input, which only script(call=...) can give.")
    if work.writes:
        runs = (solution.run(replace(script, experiment=Experiment(seed=n))) for n in (1, 2))
        one, other = ([as_text(data) for data in run.files.values()] for run in runs)
        if one != other:
            raise AuthorError("it writes other text in each run, such as the time of day.")


def _warn(session: Session, text: str) -> None:
    if session.is_solution:
        session.evidence.warnings.append(text)


def _compare_text(session: Session, batch: Batch, dues: list[Outcome], only_prints: bool) -> None:
    """Asks about any text but the solution's. No text fails, if the solution `only_prints`."""
    gots = session.call(batch)
    differing = [
        (number, got.screen, due.screen)
        for number, (got, due) in enumerate(zip(gots, dues, strict=True))
        if not (got.crash or due.crash) and got.screen.split() != due.screen.split()
    ]
    if not differing:
        return
    number, got, due = min(differing, key=lambda one: bool(one[1].strip()))
    printed = show(got.rstrip()) if got.strip() else "nothing"
    failure = Failure(f"{batch.show(number)} printed {printed}, but {show(due.rstrip())} was due.")
    if only_prints and not got.strip():
        raise failure
    asked = question(Topic.PRINTS, [screen for _, screen, _ in differing], [(due, got)])
    session.evidence.add_doubt(replace(failure, doubtful=True, questions=(asked,)))
