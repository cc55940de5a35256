"""Guesses at how a program asks: its pauses, its own questions, and the order of the others."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..dialogue.driver import pause_guesses, with_reply
from .playing import Played
from .screens.words import is_among, words_beyond, words_in
from .target import DueRun
from .trial import Guess, Trial, last_line

_YES_OR_NO = re.compile(r"\b(y|yes|no?|s|sim)\b|again|another|continu|more\b|ready", re.IGNORECASE)
_MOST_QUESTIONS = 6  # With more opening questions, no other order is tried.
_MOST_ORDERS = 12


def prompt_guesses(trial: Trial, dues: Sequence[DueRun]) -> Iterator[Guess]:
    """Yields guesses that one more prompt is a pause, or a yes-or-no question of its own."""
    played, experiment = trial.played, trial.guess.experiment
    ends = (one.run.waiting == dues[n].run.waiting and not one.crash for n, one in played.items())
    if all(ends) and not trial.astray and not any(due.run.waiting for due in dues):
        return
    guesses = list(pause_guesses(experiment, [one.run for one in played.values()]))
    if sum(bool(reply) for _, reply in experiment.replies) < 2:
        own = dict.fromkeys(pair for one in played.values() for pair in _own_questions(one))
        guesses += [with_reply(experiment, site, reply) for site, reply in own]
    yield from (replace(trial.guess, experiment=guess) for guess in guesses)


def _own_questions(played: Played) -> Iterator[tuple[str, str]]:
    """Yields a site and a reply for each yes-or-no question before or after the script."""
    prompts = [prompt for prompt in played.run.prompts_seen if not prompt.aside]
    steps = played.dialogue.steps
    if prompts and _YES_OR_NO.search(last_line(steps[0])):
        yield from ((prompts[0].site, reply) for reply in ("y", "yes", "y\nn", "yes\nno"))
    if len(prompts) > 1 and played.run.waiting and _YES_OR_NO.search(last_line(steps[-1])):
        yield from ((prompts[-1].site, reply) for reply in ("n", "no"))


def question_order_guesses(trial: Trial, dues: Sequence[DueRun]) -> Iterator[Guess]:
    """Yields other orders of the questions that every run starts with, if the prompts allow.

    A program whose prompts name the questions in the solution's order is never tried in another
    order, as that would excuse a program that mixes two answers up.
    """
    count = min(_opening_questions(due) for due in dues)
    if not 1 < count <= _MOST_QUESTIONS or trial.guess.questions:
        return
    own = max((one.dialogue.steps for one in trial.played.values()), key=len)
    prompts = ([*map(last_line, steps[:count])] for steps in (own, dues[0].dialogue.steps))
    asked, due = ([{*words_in(t), *re.findall("[0-9]+", t)} for t in texts] for texts in prompts)
    keys = [words_beyond(words, set().union(*(w for w in due if w is not words))) for words in due]

    def shared_words(order: Sequence[int]) -> int:
        pairs = zip(asked, order, strict=False)
        return sum(is_among(word, keys[at]) for words, at in pairs for word in words)

    usual, *others = itertools.permutations(range(count))
    others.sort(key=lambda order: (-shared_words(order), sum(a != b for a, b in enumerate(order))))
    for order in others[:_MOST_ORDERS]:
        # Questions that are put in the same words have no order of their own.
        is_moved = any(asked[n : n + 1] != asked[at : at + 1] for n, at in enumerate(order))
        if shared_words(order) >= shared_words(usual) and (is_moved or not any(asked)):
            yield replace(trial.guess, questions=order)


def _opening_questions(due: DueRun) -> int:
    sites = [prompt.site for prompt in due.run.prompts_seen[: due.dialogue.taken]]
    return next((n for n, site in enumerate(sites) if sites.count(site) > 1), len(sites))
