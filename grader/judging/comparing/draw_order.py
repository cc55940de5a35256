"""Allows for a program that uses its random draws in another order or way than the solution.

Draws from one population are interchangeable, so a program that agrees under any one fixed order
of them has the same odds as the solution.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...sandbox.inputs import HUNDREDTHS
from ...sandbox.run import Transcript
from .draws import draws_from
from .target import DueRun
from .trial import Guess, Trial

_LONGEST_ROUND = 3  # draws, whose orders are all tried
_MOST_CODES = 3  # A range so small may only number some things, such as the sides of a coin.


def draw_order_guesses(trial: Trial, dues: Sequence[DueRun]) -> Iterator[Guess]:
    """Yields guesses that the program takes its draws in another order, or means others by them."""
    varied = any(len(set(values)) > 1 for due in dues for _, values in due.inputs.draws)
    sites = {
        draw.site for one in trial.played.values() for draw in one.run.draws_seen if draw.taken
    }
    if varied and sites:
        yield replace(trial.guess, draws_backwards=True)
        for turns in itertools.permutations(range(min(len(sites), _LONGEST_ROUND))):
            if turns != tuple(sorted(turns)):
                yield replace(trial.guess, turns=turns)
    if sites:
        yield from _code_guesses(trial.guess, dues)


def _code_guesses(guess: Guess, dues: Sequence[DueRun]) -> Iterator[Guess]:
    """Yields other meanings for the numbers of a small range, such as 0 for heads, not tails."""
    for population in dict.fromkeys(own for due in dues for own, _ in due.inputs.draws):
        if isinstance(population, range) and len(population) <= _MOST_CODES:
            _, *orders = itertools.permutations(range(len(population)))
            yield from (replace(guess, orders=(*guess.orders, (population, o))) for o in orders)


def may_use_draws_otherwise(trial: Trial, dues: Sequence[DueRun]) -> bool:
    """Returns whether the program could be right in a way of drawing that no guess has covered."""
    runs = {number: one.run for number, one in trial.played.items()}
    chances = [draw for run in runs.values() for draw in draws_from(HUNDREDTHS, run)]
    # One draw with two outcomes has just two meanings, and both have been tried.
    if len({draw.site for draw in chances}) > 1 or any(draw.size != 2 for draw in chances):
        return True
    if len(runs) == len(dues) and _may_have_other_codes(trial, dues):
        return True
    if not all(due.inputs.call and not due.inputs.answers for due in dues):
        return False
    wrong = [(runs[fault.run], dues[fault.run].run) for fault in trial.sure if fault.run in runs]
    return bool(wrong) and all(_may_be_another_method(own, due) for own, due in wrong)


def _may_have_other_codes(trial: Trial, dues: Sequence[DueRun]) -> bool:
    """Returns whether one draw picks a message, and the program may list them in another order."""
    sizes = [[draw.size for draw in due.run.draws_seen] for due in dues]
    picks_one = all(len(own) == 1 and own[0] > _MOST_CODES for own in sizes)
    has_digits = any(re.search("[0-9]", due.dialogue.screen) for due in dues)
    own, right = (
        {one.dialogue.steps[-1] for one in runs} for runs in (trial.played.values(), dues)
    )
    return picks_one and not (has_digits or trial.astray) and len(own) == len(right)


def _may_be_another_method(own: Transcript, due: Transcript) -> bool:
    """Returns whether a function draws from several other ranges, or only reorders the result.

    Two right ways to shuffle a deck or to make a password differ like that.
    """
    if not (own.draws_seen and due.draws_seen):
        return False
    sizes = [Counter(draw.size for draw in run.draws_seen) for run in (own, due)]
    contents = [sorted(repr((run.value, run.arguments)) + run.screen) for run in (own, due)]
    has_other_ranges = sizes[0] != sizes[1] and len(sizes[0] + sizes[1]) > 2
    return has_other_ranges or contents[0] == contents[1]
