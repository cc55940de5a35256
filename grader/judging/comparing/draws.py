"""Judges a program's draws, and finds out which thing each of its numbers stands for."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...results import Question, Topic
from ...sandbox.inputs import HUNDREDTHS, Inputs, Population
from ...sandbox.program import Program
from ...sandbox.replies import Draw
from ...sandbox.run import Transcript
from ...text import listed
from ..running.questions import question
from .fault import Fault
from .playing import Played
from .target import DueRun

MAX_TRIED_IN_ALL_ORDERS = 4
_MAX_PROBED = 60

Order = tuple[int, ...]  # for each of a population's things, the position that gives it


def population_name(population: Population) -> str:
    if population == HUNDREDTHS:
        return "0 to 1"
    if isinstance(population, range) and population.step == 1:
        return f"{population[0]} to {population[-1]}"
    things = [str(thing) for thing in population[:7]]
    return listed(things, "or", most=5 if len(population) > 6 else None)


def draws_from(population: Population, run: Transcript) -> list[Draw]:
    numbers = [n for n, (own, _) in enumerate(run.inputs.draws) if own == population]
    return [draw for draw in run.draws_seen if draw.population in numbers]


def draw_question(population: Population, call: str, program: Program) -> Question:
    """Returns a question about a draw, keyed by the source so that it settles no other program."""
    column = f"a draw from {population_name(population)}", call or "a draw of its own kind"
    return question(Topic.DRAW, program.source, [column])


def draw_faults(
    played: Sequence[Played], dues: Sequence[DueRun], program: Program
) -> Iterator[Fault]:
    """Yields a fault for each population that the solution draws from and the student never."""
    for population in dict.fromkeys(own for due in dues for own, _ in due.inputs.draws):
        runs = [n for n, due in enumerate(dues) if draws_from(population, due.run)]
        if not runs or any(draws_from(population, one.run) for one in played):
            continue
        name, number = population_name(population), runs[0]
        others = [d for one in played for d in one.run.draws_seen if d.population < 0]
        fault = Fault(number, 0, "", "no draw", of_one_run=False)
        if others:
            nearest = min(others, key=lambda draw: abs(draw.size - len(population)))
            chances = f", which has {nearest.size:,} chances" if nearest.size else ""
            text = f"Your program draws {nearest.call}{chances}, but a draw from {name} is due."
            hint = "Which are the lowest and the highest that your call can give?"
            could = any(_could_be_right(draw, population) for draw in others)
            asked = draw_question(population, nearest.call, program) if could else None
            yield replace(fault, text=text, seen=["draws", nearest.size], hint=hint, question=asked)
        elif any(one.run.draws > len(one.run.draws_seen) for one in played):
            asked = draw_question(population, "", program)
            yield replace(fault, text=f"We could not steer your draw from {name}.", question=asked)
        elif any(played[n].dialogue.taken >= dues[n].dialogue.taken for n in runs):
            text = f"Your program makes no random draw, but one from {name} is due."
            hint = "Which function of the random module could pick it?"
            yield replace(fault, text=text, hint=hint)


def _could_be_right(draw: Draw, population: Population) -> bool:
    """Returns whether the draw could be cut down to a fair one, as with `randrange(600) % 6`."""
    whole = len(population)
    if not draw.size or draw.size < 2 * whole:
        return not draw.size
    return isinstance(population, tuple) or draw.is_divided


def redraw_sentence(played: Mapping[int, Played], dues: Sequence[DueRun]) -> str:
    """Returns a sentence if one random call is made more often than the solution draws at all."""
    for number, one in played.items():
        for population, _ in dues[number].inputs.draws:
            own, right = (draws_from(population, run) for run in (one.run, dues[number].run))
            if max(Counter(draw.site for draw in own).values(), default=0) > len(right) > 0:
                return (
                    f"Your program draws again and again from {population_name(population)}: "
                    f"{len(own)} times in one run, against the solution's {len(right)}."
                )
    return ""


def shift_hint(played: Played) -> str:
    """Returns a hint if the program works its number out from a draw, which may be one off."""
    for population, _ in played.run.inputs.draws:
        for draw in draws_from(population, played.run):
            if draw.how != "value" and isinstance(population, range):
                name = population_name(population)
                return f"Does your {draw.call} end up as a number from {name}?"
    return ""


def unmapped_populations(played: Sequence[Played]) -> list[tuple[Any, ...]]:
    """Returns the populations, such as rock and paper, for which the program draws numbers."""
    return [
        population
        for population in dict.fromkeys(own for one in played for own, _ in one.run.inputs.draws)
        if isinstance(population, tuple)
        and any(draw.how != "value" for one in played for draw in draws_from(population, one.run))
    ]


def with_order(inputs: Inputs, population: Population, order: Order) -> Inputs:
    """Returns the inputs with the population's draws moved to the program's own positions."""

    def moved(values: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(population[order[population.index(value)]] for value in values)

    draws = [(own, moved(values) if own == population else values) for own, values in inputs.draws]
    return replace(inputs, draws=tuple(draws))


def order_on_screen(
    population: tuple[Any, ...], inputs: Inputs, screen_for: Callable[[Inputs], str]
) -> Order | None:
    """Finds which thing each position stands for, by steering each and reading the screen."""
    if len(population) > _MAX_PROBED:
        return None
    counts = []
    for position in range(len(population)):
        screen = screen_for(with_order(inputs, population, (position,) * len(population)))
        patterns = (rf"(?i)(?<!\w){re.escape(str(thing))}(?!\w)" for thing in population)
        counts.append([len(re.findall(pattern, screen)) for pattern in patterns])
    order = []
    for column in zip(*counts, strict=True):
        if column.count(max(column)) > 1:
            return None
        order.append(column.index(max(column)))
    return tuple(order) if len(set(order)) == len(order) else None
