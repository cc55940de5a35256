"""Chooses a small set of cases from those that the search has found."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..running.runner import Runner
from ..running.scripted_io import ScriptedIO
from ..running.trace import Trace
from .case_pool import TriedCase
from .goals import BRANCH_GOALS, Goal

_MOST_CASES = 30  # before those for planted bugs
_MOST_ANSWERS = 12  # in a typical script
_MOST_TRIES = 400  # for one planted bug


def covering_cases(
    cases: list[TriedCase],
    typical: int,
    times: int,
    kinds: tuple[str, ...],
    given: Sequence[TriedCase] = (),
) -> list[TriedCase]:
    """Returns the `given` cases, some typical ones, and short ones for all goals of these kinds.

    Together they take each branch `times` times, if they can.
    """
    needed: Counter[Goal] = Counter()
    for goal, count in Counter(goal for case in cases for goal in case.goals).items():
        if goal[0] in kinds:
            needed[goal] = min(count, times if goal[0] in BRANCH_GOALS else 1)
    chosen = [*given, *_typical_cases(cases, typical)]
    for case in chosen:
        needed -= Counter(case.goals)
    rest = [case for case in cases if case not in chosen]
    while needed and rest and len(chosen) < _MOST_CASES:
        best = max(rest, key=lambda case: _gain_per_cost(case, needed))
        chosen.append(best)
        needed -= Counter(best.goals)
        rest = [case for case in rest if case is not best and not case.goals.isdisjoint(needed)]
    return chosen


def _gain_per_cost(case: TriedCase, needed: Counter[Goal]) -> float:
    gain = sum(3 if goal[0] in BRANCH_GOALS else 1 for goal in needed.keys() & case.goals)
    return gain * (1.3 if case.is_typical else 1) / (case.cost + 10)


def _typical_cases(cases: list[TriedCase], count: int) -> list[TriedCase]:
    """Picks ordinary cases that do much and have different results, and one with many values."""
    typical = [case for case in cases if case.is_typical] or list(cases)
    typical = [case for case in typical if len(case.script.answers) <= _MOST_ANSWERS] or typical
    shorter = sorted(typical, key=lambda case: case.cost)[: max(count, len(typical) * 3 // 4)]
    rest = [case for case in typical if case in shorter]
    chosen: list[TriedCase] = []
    while rest and len(chosen) < count:
        taken = [case.branches for case in chosen]
        chosen.append(max(rest, key=lambda case: (case.branches not in taken, len(case.branches))))
        rest = [case for case in rest if case.behaviour != chosen[-1].behaviour]
    # Some bugs need several items of each kind to show.
    typical.sort(key=lambda case: case.cost)
    fullest = max(typical, key=lambda c: min(sum(map(len, c.values.values())), 10), default=None)
    return [*chosen, fullest] if fullest and fullest not in chosen else chosen


def unlike_cases(cases: list[TriedCase], count: int, chosen: list[TriedCase]) -> list[TriedCase]:
    """Returns up to `count` short cases, each with a mix of goals that no chosen case has."""
    by_goals = {frozenset(case.goals): case for case in chosen}
    for case in sorted(cases, key=lambda case: case.cost):
        by_goals.setdefault(frozenset(case.goals), case)
    return spread_sample([case for case in by_goals.values() if case not in chosen], count)


def spread_sample(cases: list[TriedCase], count: int) -> list[TriedCase]:
    """Returns `count` cases: half of them the first, and the others from all over the rest."""
    half = count // 2
    rest = cases[half:]
    return [*cases[:half], *rest[:: max(1, len(rest) // max(1, half))][:half]]


def cases_reaching(line: int, cases: Iterable[TriedCase]) -> list[TriedCase]:
    """Returns the cases that run this line. Line 0 stands for the top level, which all run."""
    return [case for case in cases if not line or line in case.trace.lines]


def cases_catching(bug: Runner, line: int, cases: Iterable[TriedCase]) -> Iterator[TriedCase]:
    """Yields the cases in which a program with a bug on this line differs from the solution."""
    reaching = cases_reaching(line, cases)
    if len(reaching) > _MOST_TRIES:
        at_limits = [case for case in reaching if any(goal[0] == "limit" for goal in case.goals)]
        kept = {*spread_sample(reaching, _MOST_TRIES // 2), *at_limits[: _MOST_TRIES // 2]}
        reaching = [case for case in reaching if case in kept]
    for case in reaching:
        inputs, trace = ScriptedIO(case.script), Trace([], 3 * case.trace.steps + 100)
        behaviour = bug.run(case.lines, inputs, trace)
        if behaviour != case.behaviour or inputs.used.draws != case.script.draws:
            yield case
