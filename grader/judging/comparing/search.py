"""Finds out by experiment how a program is built: its pauses, wasted draws and order of things.

A guess holds for all scripts at once, so a wrong program cannot be explained away run by run.
"""

import itertools
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...sandbox.inputs import Inputs
from ...sandbox.replies import Reason
from ...sandbox.run import Transcript
from .course import Played, play_script
from .drawing import (
    MAX_TRIED_IN_ALL_ORDERS,
    Order,
    order_on_screen,
    population_name,
    redrawn,
    unmapped,
)
from .english import YES_OR_NO
from .target import DueRun
from .trial import Guess, Judge, Trial

_MAX_TRIALS = 60
_MAX_STOPPED = 2  # each may take a whole time limit
_MAX_PAUSES = 4  # that use their answer; those that drop it are found all at once
_MAX_SITES = 8


def best_trial(judge: Judge) -> Trial:
    """One without faults if there is one, and else the one that comes nearest."""
    best = first = _confirmed(judge, judge.trial(Guess()))
    waiting = deque(_other_guesses(judge, first, True)) if first.faults else deque()
    tried, stopped = {first.guess}, int(_was_stopped(first))
    while waiting and best.faults and len(tried) < _MAX_TRIALS and stopped < _MAX_STOPPED:
        if (guess := waiting.popleft()) in tried:
            continue
        tried.add(guess)
        trial = _confirmed(judge, judge.trial(guess, best.off_course))
        stopped += _was_stopped(trial)
        if is_better := trial.badness < best.badness:
            best = trial
        more = list(_other_guesses(judge, trial, is_better)) if trial.faults else []
        waiting.extendleft(reversed(more)) if is_better else waiting.extend(more)
    if not best.sure:
        return best
    if best.off_course or not best.guess.experiment.wasted_each:
        best.cause = redrawn(first.played, judge.target.runs)
    return _doubted_if_unmapped(judge.with_first_differences(best))


def _was_stopped(trial: Trial) -> bool:
    return any(
        one.run.stopped and one.run.stopped.reason != Reason.EOF for one in trial.played.values()
    )


def _confirmed(judge: Judge, trial: Trial) -> Trial:
    """Steering must hide no bug. What was left over, or only near enough, must not matter."""
    runs = [one.run for one in trial.played.values()]
    again = []
    if any(draw.spare for run in runs for draw in run.draws_seen):
        again.append(trial.guess.but(filler=-1))
    if any(
        draw.how == "fraction" and isinstance(run.inputs.draws[draw.population][0], range)
        for run in runs
        for draw in run.draws_seen
        if 0 <= draw.population < len(run.inputs.draws)
    ):
        again += [trial.guess.but(fraction=fraction) for fraction in (0.02, 0.98)]
    for guess in again if not trial.sure else []:
        if (other := judge.trial(guess)).sure:
            return replace(other, guess=trial.guess)
    return trial


def _other_guesses(judge: Judge, trial: Trial, is_best: bool) -> Iterator[Guess]:
    yield from _about_prompts(trial, judge.target.runs)
    if is_best:
        yield from _about_wasted_draws(trial, judge.target.runs)
        yield from _about_orders(judge, trial)


def _about_prompts(trial: Trial, dues: Sequence[DueRun]) -> Iterator[Guess]:
    played, guess = trial.played, trial.guess
    replies = guess.experiment.replies
    ended_alike = all(
        one.run.waiting == dues[n].run.waiting and not one.crash for n, one in played.items()
    )
    if ended_alike and not trial.off_course and not any(due.run.waiting for due in dues):
        return
    prompts = [p for one in played.values() for p in one.run.prompts_seen if not p.aside]
    if any(prompt.unread for prompt in prompts):
        yield guess.but(skips_unread=True)
    sites = list(dict.fromkeys(prompt.site for prompt in prompts))[:_MAX_SITES]
    inner = Counter(prompt.inner for prompt in {p.site: p for p in prompts}.values())
    if len(replies) < _MAX_PAUSES and len(sites) > (not all(d.dialogue.taken == 0 for d in dues)):
        for site in [*(site for site, callers in inner.items() if callers > 1), *sites]:
            yield guess.but(replies=tuple(sorted({*replies, (site, "")})))
    if sum(bool(reply) for _, reply in replies) < 2:
        for site, reply in dict.fromkeys(q for one in played.values() for q in _own_questions(one)):
            yield guess.but(replies=tuple(sorted({*replies, (site, reply)})))


def _own_questions(played: Played) -> Iterator[tuple[str, str]]:
    """A question of yes or no before the first answer, or after the last, with what to reply."""
    prompts = [prompt for prompt in played.run.prompts_seen if not prompt.aside]
    steps = played.dialogue.steps
    ends = [
        (prompts[:1], steps[0], ("y", "yes")),
        (prompts[1:][-1:] * played.run.waiting, steps[-1], ("n", "no")),
    ]
    for found, text, replies in ends:
        if YES_OR_NO.search(text.strip().rpartition("\n")[2]):
            yield from ((prompt.site, reply) for prompt in found for reply in replies)


def _about_wasted_draws(trial: Trial, dues: Sequence[DueRun]) -> Iterator[Guess]:
    guess, experiment = trial.guess, trial.guess.experiment
    draws = [d for one in trial.played.values() for d in one.run.draws_seen if d.population >= 0]
    if any(draw.shuffled for draw in draws):
        for from_end, each in ((True, False), (False, True), (True, True)):
            yield guess.but(deals_from_end=from_end, shuffles_for_each=each)
    sites = list(dict.fromkeys(draw.site for draw in draws))[:_MAX_SITES]
    if any(draw.spare or draw.shuffled for draw in draws) or len(sites) > 1:
        for kept in sites if len(sites) > 2 else []:
            yield guess.but(wasted_sites=tuple(site for site in sites if site != kept))
        for site in sites if len(sites) > 1 else []:
            yield guess.but(wasted_sites=tuple(sorted({*experiment.wasted_sites, site})))
    # Such as a die that tumbles a few times before it comes to rest.
    ratios = {
        divmod(_results(one.run), _results(dues[number].run) or 1)
        for number, one in trial.played.items()
    }
    for times, rest in sorted(ratios)[:2]:
        if times > 1 and not rest:
            yield guess.but(wasted_each=times - 1)


def _results(run: Transcript) -> int:
    return sum(draw.taken + draw.spare for draw in run.draws_seen)


def _about_orders(judge: Judge, trial: Trial) -> Iterator[Guess]:
    guess = trial.guess
    for population in unmapped(list(trial.played.values())):
        others = tuple(pair for pair in guess.orders if pair[0] != population)
        orders: Iterable[Order] = itertools.permutations(range(len(population)))
        if len(population) > MAX_TRIED_IN_ALL_ORDERS:
            due = next(due for due in judge.target.runs if population in dict(due.inputs.draws))

            def screen_for(inputs: Inputs, due: DueRun = due) -> str:
                judge.session.budget.renew()
                return play_script(judge.session, inputs, due).dialogue.screen

            inputs = replace(guess, orders=others).inputs_for(due)
            known = population in dict(guess.orders) or _was_stopped(trial)
            found = None if known else order_on_screen(population, inputs, screen_for)
            orders = [found] if found else []
            if found == tuple(range(len(population))):
                trial.guess = replace(guess, orders=(*others, (population, found)))
        yield from (replace(guess, orders=(*others, (population, order))) for order in orders)


def _doubted_if_unmapped(trial: Trial) -> Trial:
    """If we do not know what the program took a draw for, we cannot say what was due."""
    for population in unmapped(list(trial.played.values())):
        if len(population) > MAX_TRIED_IN_ALL_ORDERS and population not in dict(trial.guess.orders):
            doubt = f"its way to pick among {population_name(population)} was not found"
            faults = [f if f.crash else replace(f, doubt=doubt) for f in trial.faults]
            return replace(trial, faults=faults)
    return trial
