"""Finds the way of running a student's program under which it comes nearest to the solution.

A guess holds for all scripts at once, so a wrong program cannot be explained away run by run.
"""

import itertools
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...sandbox.inputs import HUNDREDTHS, Inputs, Population
from ...sandbox.replies import Reason
from ...sandbox.run import Transcript
from ..dialogue.driver import MAX_SITES
from .asking import prompt_guesses, question_order_guesses
from .columns import doubted_if_columns_matter
from .draw_order import draw_order_guesses, may_use_draws_otherwise
from .draws import (
    MAX_TRIED_IN_ALL_ORDERS,
    Order,
    draw_question,
    order_on_screen,
    redraw_sentence,
    unmapped_populations,
)
from .target import DueRun
from .trial import Guess, Judge, Trial

_MAX_TRIALS = 60
_MAX_STOPPED = 2  # Each may take a whole time limit.


def best_trial(judge: Judge) -> Trial:
    """Returns a trial without faults if any guess gives one, and else the nearest trial."""
    best = plain = first = _recheck_draws(judge, judge.trial(Guess(judge.target.first_experiment)))
    waiting = deque(_other_guesses(judge, first, True)) if first.faults else deque()
    tried, stopped = {first.guess}, int(_was_stopped(first))
    while waiting and best.faults and len(tried) < _MAX_TRIALS and stopped < _MAX_STOPPED:
        if (guess := waiting.popleft()) in tried:
            continue
        tried.add(guess)
        trial = _recheck_draws(judge, judge.trial(guess, best.astray))
        stopped += _was_stopped(trial)
        if is_better := trial.badness < best.badness:
            best = trial
        if trial.badness < plain.badness and not guess.experiment.wasted_sites:
            plain = trial
        is_promising = trial.faults and (is_better or best.sure)
        more = list(_other_guesses(judge, trial, is_better)) if is_promising else []
        waiting = deque([*more, *waiting] if is_better else [*waiting, *more])
    if not best.sure:
        return best
    if not _is_far_better(best, plain):
        best = plain
    if not stopped and (reordered := _trial_in_another_order(judge, best)):
        return reordered
    if best.astray or not best.guess.experiment.wasted_each:
        best.cause = redraw_sentence(first.played, judge.target.runs)
    best = _doubted_if_unmapped(judge, judge.with_first_differences(best))
    return doubted_if_columns_matter(judge, best)


def _is_far_better(trial: Trial, plain: Trial) -> bool:
    """Returns whether passing over draws helps by more than the luck of what they give instead."""
    wrong, plain_wrong = (len({fault.run for fault in one.sure}) for one in (trial, plain))
    return trial.astray < plain.astray or 2 * wrong <= plain_wrong


def _trial_in_another_order(judge: Judge, best: Trial) -> Trial | None:
    """Returns a trial without a sure fault, if another order of draws or answers gives one."""
    dues = judge.target.runs
    for guess in [*draw_order_guesses(best, dues), *question_order_guesses(best, dues)]:
        trial = _recheck_draws(judge, judge.trial(guess, 0))
        if not trial.sure:
            return trial
        if _was_stopped(trial):
            break
    return None


def _was_stopped(trial: Trial) -> bool:
    stops = (one.run.stopped for one in trial.played.values())
    return any(stop and stop.reason != Reason.EOF for stop in stops)


def _recheck_draws(judge: Judge, trial: Trial) -> Trial:
    """Repeats a passing trial with other unsteered draws, so that steering hides no bug."""
    if trial.sure:
        return trial
    runs = [one.run for one in trial.played.values()]
    again = []
    if any(draw.spare for run in runs for draw in run.draws_seen):
        again.append(trial.guess.but(filler=-1))
    by_fraction = {
        run.inputs.draws[draw.population][0]
        for run in runs
        for draw in run.draws_seen
        if draw.how == "fraction" and 0 <= draw.population < len(run.inputs.draws)
    } - {HUNDREDTHS}
    if by_fraction:
        # A choice among three things may well be made at 0.33 and 0.66.
        edge = 0.02 if any(isinstance(things, range) for things in by_fraction) else 0.05
        again += [trial.guess.but(fraction=fraction) for fraction in (edge, 1 - edge)]
    for guess in again:
        if (other := judge.trial(guess)).sure:
            return replace(other, guess=trial.guess)
    return trial


def _other_guesses(judge: Judge, trial: Trial, is_best: bool) -> Iterator[Guess]:
    yield from prompt_guesses(trial, judge.target.runs)
    if is_best:
        yield from _wasted_draw_guesses(trial, judge.target.runs)
        yield from _meaning_guesses(judge, trial)


def _wasted_draw_guesses(trial: Trial, dues: Sequence[DueRun]) -> Iterator[Guess]:
    """Yields guesses that some draws do not count, or that cards are dealt in another way."""
    guess, experiment = trial.guess, trial.guess.experiment
    draws = [d for one in trial.played.values() for d in one.run.draws_seen if d.population >= 0]
    if any(draw.shuffled for draw in draws):
        for from_end, each in ((True, False), (False, True), (True, True)):
            yield guess.but(deals_from_end=from_end, shuffles_for_each=each)
    sites = list(dict.fromkeys(draw.site for draw in draws))[:MAX_SITES]
    if len(sites) > 2:
        for kept in sites:
            yield guess.but(wasted_sites=tuple(site for site in sites if site != kept))
    if len(sites) > 1:
        for site in sites:
            yield guess.but(wasted_sites=tuple(sorted({*experiment.wasted_sites, site})))
    # A program may draw several times for each value, as when a die tumbles before it rests.
    ratios = {
        divmod(_count_drawn(one.run), _count_drawn(dues[number].run) or 1)
        for number, one in trial.played.items()
    }
    for times, rest in sorted(ratios)[:2]:
        if times > 1 and not rest:
            yield guess.but(wasted_each=times - 1)


def _count_drawn(run: Transcript) -> int:
    return sum(draw.taken + draw.spare for draw in run.draws_seen)


def _meaning_guesses(judge: Judge, trial: Trial) -> Iterator[Guess]:
    """Yields guesses at which thing each drawn number stands for, such as 0 for rock."""
    guess = trial.guess
    for population in unmapped_populations(list(trial.played.values())):
        others = tuple(pair for pair in guess.orders if pair[0] != population)
        orders: Iterable[Order] = itertools.permutations(range(len(population)))
        if population == HUNDREDTHS:  # The program may test `random() > 0.7` for a chance of 0.3.
            orders = [tuple(reversed(range(len(population))))]
        elif len(population) > MAX_TRIED_IN_ALL_ORDERS:
            due = next(due for due in judge.target.runs if population in dict(due.inputs.draws))

            def screen_for(inputs: Inputs, due: DueRun = due) -> str:
                judge.session.budget.renew()
                return judge.play(inputs, due).dialogue.screen

            inputs = replace(guess, orders=others).inputs_for(due)
            known = population in dict(guess.orders) or _was_stopped(trial)
            found = None if known else order_on_screen(population, inputs, screen_for)
            orders = [found] if found else []
            if found == tuple(range(len(population))):
                trial.guess = replace(guess, orders=(*others, (population, found)))
        yield from (replace(guess, orders=(*others, (population, order))) for order in orders)


def _doubted_if_unmapped(judge: Judge, trial: Trial) -> Trial:
    """Turns faults into questions if we cannot tell which thing each drawn number stands for."""
    unknown: list[Population] = [
        population
        for population in unmapped_populations(list(trial.played.values()))
        if len(population) > MAX_TRIED_IN_ALL_ORDERS
        and population not in (HUNDREDTHS, *dict(trial.guess.orders))
    ]
    if may_use_draws_otherwise(trial, judge.target.runs):
        unknown += [population for due in judge.target.runs for population, _ in due.inputs.draws]
    if not unknown:
        return trial
    asked = draw_question(unknown[0], "", judge.session.program)
    faults = [f if f.crash else replace(f, question=asked) for f in trial.faults]
    return replace(trial, faults=faults)
