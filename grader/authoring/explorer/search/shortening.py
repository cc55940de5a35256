"""Shortens long scripts by leaving out rounds of their dialogue, such as one use of a menu."""

from ..values.sources import ValuesBySource
from .case_pool import CasePool, TriedCase
from .goals import Goal

_LONG_SCRIPT = 10  # answers
_MOST_TRIES = 30  # for one script


def add_shorter_scripts(pool: CasePool) -> None:
    """Adds shorter versions of each long script that reaches a goal which no short one does."""
    pool.renew_steps()
    reached: set[Goal] = set()
    for case in sorted(pool.cases.values(), key=lambda case: case.cost):
        new_goals = case.goals - reached
        if new_goals and len(case.script.answers) > _LONG_SCRIPT:
            _shorten_script(pool, case, new_goals)
        reached |= new_goals


def _shorten_script(pool: CasePool, case: TriedCase, needed: set[Goal]) -> None:
    """Leaves out one round after another, wherever the script still reaches the needed goals."""
    start = 0
    for _ in range(_MOST_TRIES):
        # A round lasts from one value of a source until that source is asked again.
        order = case.order
        rounds = (at for at in range(start, len(order)) if order[at] in order[at + 1 :])
        if (first := next(rounds, None)) is None:
            return
        end = order.index(order[first], first + 1)
        shorter = pool.try_new_case(_values_without(case, range(first, end)))
        is_as_good = shorter and pool.is_usable(shorter) and needed <= shorter.goals
        if shorter and is_as_good and shorter.cost < case.cost:
            pool.keep_if_usable(shorter)
            case = shorter
        else:
            start = first + 1


def _values_without(case: TriedCase, left_out: range) -> ValuesBySource:
    """Returns a case's values, apart from those at these positions in its order of taking."""
    unread = {source: iter(values) for source, values in case.values.items()}
    kept: ValuesBySource = {}
    for at, source in enumerate(case.order):
        value = next(unread[source])
        if at not in left_out:
            kept.setdefault(source, []).append(value)
    return kept
