"""Chooses a small set of cases from those that a search found."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from .goals import BRANCHES, Goal
from .search import Found
from .solution import Version
from .tracing import Trace
from .world import World

_MOST_CASES = 30  # before those for planted bugs
_MOST_ANSWERS = 12  # in a typical script
_MOST_TRIES = 400  # for one planted bug


def covering(
    pool: list[Found], typical: int, times: int, kinds: tuple[str, ...], given: Sequence[Found] = ()
) -> list[Found]:
    """Returns the `given` cases, some typical ones, and short ones for the goals of these kinds.

    They take each branch `times` times.
    """
    needed: Counter[Goal] = Counter()
    for goal, count in Counter(goal for found in pool for goal in found.goals).items():
        if goal[0] in kinds:
            needed[goal] = min(count, times if goal[0] in BRANCHES else 1)
    chosen = [*given, *_typical(pool, typical)]
    for found in chosen:
        needed -= Counter(found.goals)
    rest = [found for found in pool if found not in chosen]
    while needed and rest and len(chosen) < _MOST_CASES:
        best = max(rest, key=lambda found: _worth(found, needed))
        chosen.append(best)
        needed -= Counter(best.goals)
        rest = [one for one in rest if one is not best and not one.goals.isdisjoint(needed)]
    return chosen


def _worth(found: Found, needed: Counter[Goal]) -> float:
    gain = sum(3 if goal[0] in BRANCHES else 1 for goal in needed.keys() & found.goals)
    return gain * (1.3 if found.is_typical else 1) / (found.cost + 10)


def _typical(pool: list[Found], count: int) -> list[Found]:
    """Picks cases that do much, are not long and differ in their results, and then a full one."""
    typical = [found for found in pool if found.is_typical] or pool
    typical = [one for one in typical if len(one.case.script.answers) <= _MOST_ANSWERS] or typical
    shorter = sorted(typical, key=lambda found: found.cost)[: max(count, len(typical) * 3 // 4)]
    rest = [found for found in typical if found in shorter]
    chosen: list[Found] = []
    while rest and len(chosen) < count:
        taken = [one.branches for one in chosen]
        chosen.append(max(rest, key=lambda one: (one.branches not in taken, len(one.branches))))
        rest = [one for one in rest if one.conduct != chosen[-1].conduct]
    # Some bugs need several items of each kind to show.
    fullest = max(typical, key=lambda one: min(sum(map(len, one.plan.values())), 10), default=None)
    return [*chosen, fullest] if fullest and fullest not in chosen else chosen


def spread(cases: list[Found], count: int) -> list[Found]:
    """Returns `count` cases: half of them the first, and the others from all over the rest."""
    half = count // 2
    rest = cases[half:]
    return [*cases[:half], *rest[:: max(1, len(rest) // max(1, half))][:half]]


def catching(bug: Version, line: int, cases: Iterable[Found]) -> Iterator[Found]:
    """Yields the cases in which the bug shows. `line` is that of its statement, or else 0."""
    reaching = [found for found in cases if not line or line in found.trace.lines]
    if len(reaching) > _MOST_TRIES:
        at_limits = [one for one in reaching if any(goal[0] == "limit" for goal in one.goals)]
        kept = {*spread(reaching, _MOST_TRIES // 2), *at_limits[: _MOST_TRIES // 2]}
        reaching = [found for found in reaching if found in kept]
    for found in reaching:
        world, trace = World(found.case.script), Trace([], 3 * found.trace.steps + 100)
        conduct = bug.run(found.case.lines, world, trace)
        if conduct != found.conduct or world.used.draws != found.case.script.draws:
            yield found
