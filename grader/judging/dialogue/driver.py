"""Drives a dialogue: types answers, gets past pauses, and replays a run.

A pause is a prompt that takes none of a check's answers, such as "Press Enter". `play`, `follow`,
`play_rounds` and `agree` all get past pauses here.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from ...sandbox.inputs import Experiment, Inputs
from ...sandbox.run import Transcript
from ..running.runner import Runner
from ..running.session import Session

MAX_PAUSES = 10  # in a row
MAX_SITES = 8  # At most this many places in the code are tried as pauses or wasted draws.
_MAX_KEPT_PAUSES = 4  # This limits pauses like `x = input()`. A bare `input()` needs no guess.
_MAX_GUESSES = 20


class Driver:
    """Holds one run, and takes it on from prompt to prompt."""

    def __init__(self, runner: Runner, run: Transcript) -> None:
        self._runner = runner
        self._run = run

    def _type_answer(self, text: str) -> None:
        self._run = self._runner.answer(self._run, text)

    def _pass_pauses(self, reply_to: Callable[[], str | None], most: int = MAX_PAUSES) -> None:
        """Answers pauses with what `reply_to` returns, until that is None for a real question."""
        for _ in range(most):
            if not self._run.waiting or (reply := reply_to()) is None:
                return
            self._type_answer(reply)


def replay(session: Session, run: Transcript, inputs: Inputs) -> Transcript:
    """Runs the program again with other inputs, without charging the time to the student."""
    session.release(run)  # The replay can then use this run's guest.
    left = session.budget.cpu
    # The session remembers a hang only of a run that had the whole limit, so a replay gets less.
    session.budget.cpu = min(session.budget.seconds, session.limits.seconds * 0.8)
    try:
        return session.run(inputs, run.call)
    finally:
        session.budget.cpu = left


def pause_guesses(experiment: Experiment, runs: Iterable[Transcript]) -> Iterator[Experiment]:
    """Yields variants of `experiment`, each treating one more prompt of the runs as a pause."""
    prompts = [prompt for run in runs for prompt in run.prompts_seen if not prompt.aside]
    if any(prompt.unread for prompt in prompts):
        yield replace(experiment, skips_unread=True)
    sites = list(dict.fromkeys(prompt.site for prompt in prompts))[:MAX_SITES]
    callers = Counter(prompt.inner for prompt in {p.site: p for p in prompts}.values())
    helpers = [site for site, count in callers.items() if count > 1]
    for site in [*helpers, *sites] if len(experiment.replies) < _MAX_KEPT_PAUSES else ():
        yield with_reply(experiment, site, "")


def with_reply(experiment: Experiment, site: str, reply: str) -> Experiment:
    return replace(experiment, replies=tuple(sorted({*experiment.replies, (site, reply)})))


def past_pauses(session: Session, crashed: Transcript, answers: Sequence[str]) -> Transcript | None:
    """Returns a run that skips the pauses, if `crashed` only crashed as a pause took an answer.

    A prompt counts as a pause only if its reply makes no difference, so that no bug is hidden.
    """

    def run_with(experiment: Experiment, typed: Sequence[str] = answers) -> Transcript:
        inputs = replace(crashed.inputs, answers=tuple(typed), experiment=experiment)
        session.release(run := replay(session, crashed, inputs))
        return run

    first = run_with(crashed.inputs.experiment or Experiment(), crashed.inputs.answers)
    assert first.inputs.experiment
    waiting = list(pause_guesses(first.inputs.experiment, [first])) if first.crash else []
    for guess in waiting:  # The list grows, as a program may have several pauses.
        run = run_with(guess)
        taken = sum(event.text.count("\n") for event in run.events if event.stream == "echo")
        if run.stopped or waiting.index(guess) > _MAX_GUESSES:
            break
        if run.crash or taken < len(answers):
            if run.crash and len(run.prompts_seen) > len(first.prompts_seen):
                waiting += [one for one in pause_guesses(guess, [run]) if one not in waiting]
            continue
        other = run_with(replace(guess, replies=tuple((site, "x") for site, _ in guess.replies)))
        if _printed_text(other) == _printed_text(run) and other.ending == run.ending:
            return run
    return None


def end_of_last_answer(run: Transcript) -> int:
    end = length = 0
    for event in run.events:
        length += len(event.text)
        end = length if event.stream == "echo" else end
    return end


def _printed_text(run: Transcript) -> str:
    return "".join(event.text for event in run.events if event.is_print)
