"""Fills a pool with cases: it learns what the inputs may be, and then reaches for every branch."""

import re
from collections import Counter
from collections.abc import Iterator

from ..values.choices import Length
from ..values.from_labels import names_a_count
from ..values.numbers import LAST_CODE, Number
from ..values.sources import EdgeCase, ValueSource
from ..values.texts import Text
from .case_pool import ALL_STEPS, CasePool, TriedCase
from .choosing import cases_reaching
from .goals import BRANCH_GOALS, CODE_GOALS, Goal
from .limits import add_cases_at_limits
from .scaling import scale_up_if_below_zero
from .varying import add_variant, copy_of_values

_MOST_LEARNING_ROUNDS = 6
_MOST_SWEPT = 500
_VARIANTS_FOR_A_RARE_LINE = 15


def fill_pool(pool: CasePool) -> None:
    """Runs new cases until they have reached as much of the solution as they can."""
    first = pool.try_new_case(is_typical=True)
    if first and not first.values:  # Without inputs there is only one case, however long it takes.
        pool.most_steps = ALL_STEPS
        pool.keep_if_usable(pool.try_new_case(is_typical=True))
        return
    _learn_options_and_limits(pool)
    _add_many_cases(pool)
    pool.log.update_sources()
    for _ in range(2):
        _try_unusual_kinds(pool)
        pool.log.update_sources()
    is_endless = "while True" in pool.code and not re.search(r"\b(break|exit|quit)\b", pool.code)
    if is_endless and not pool.cases:  # Its scripts then leave it waiting, after a few answers.
        pool.may_end_waiting, pool.inputs.most_answers = True, 6
        pool.drop_cases()
    _add_many_cases(pool)
    _add_rare_answers(pool)


def _learn_options_and_limits(pool: CasePool) -> None:
    """Runs rounds of cases until one teaches nothing new. To know one menu may reveal the next."""
    known = None
    for _ in range(_MOST_LEARNING_ROUNDS):
        pool.add_random_cases(typical=10, others=50)
        pool.log.update_sources()
        scale_up_if_below_zero(pool)
        pool.drop_cases()
        if known == (known := [len(source.options + source.limits) for source in pool.sources]):
            break


def _add_many_cases(pool: CasePool) -> None:
    pool.add_random_cases(typical=30, others=120)
    add_cases_at_limits(pool)
    for _ in range(300 if pool.first_to_reach else 0):
        add_variant(pool, pool.rng.one_of(pool.first_to_reach))
    # A bug on a line that few cases reach needs more of them to show.
    for _ in range(3):
        for parent in _short_cases_on_rare_lines(pool) * _VARIANTS_FOR_A_RARE_LINE:
            add_variant(pool, parent)


def _short_cases_on_rare_lines(pool: CasePool) -> list[TriedCase]:
    """Returns the three shortest cases for each of the two lines that the fewest cases reach."""
    cases = sorted(pool.cases.values(), key=lambda case: case.cost)
    counts = Counter(line for case in cases for line in case.trace.lines)
    rare = sorted((n, line) for line, n in counts.items() if n < len(cases) / 10)[:2]
    return [one for _, line in rare for one in cases_reaching(line, cases)[:3]]


def _add_rare_answers(pool: CasePool) -> None:
    """Tries each small value of a lone number, since few are perfect numbers or the like."""
    match [source for source in pool.sources if not getattr(source, "parts", None)]:
        case [Number(scale=scale) as only] if scale >= _MOST_SWEPT:
            pool.renew_steps()
            for value in filter(only.could_give, range(1, _MOST_SWEPT)):
                case = pool.try_new_case({only: [value]})
                if case and len(case.values.get(only, ())) == 1:
                    case.goals |= {("trait", len(str(value)), *goal) for goal in case.branches}
                    if case.goals - pool.goals_reached and pool.is_usable(case):
                        pool.cases[case.text] = case
                        pool.keep_if_usable(case)


def _try_unusual_kinds(pool: CasePool) -> None:
    """Lets each source give those unusual kinds of value for which the solution has a branch."""
    before = set(pool.goals_reached)  # Two numbers may lead to one branch, and both deserve it.
    for source in list(pool.sources):
        reached = before if isinstance(source, Number) else pool.goals_reached
        if isinstance(source, Number) and source.is_menu and not source.allowed_kinds:
            source.is_code = _treats_other_numbers_alike(pool, source)
        for kind in source.unusual_kinds():
            if kind not in source.allowed_kinds:
                _try_unusual_kind(pool, source, kind, reached)


def _treats_other_numbers_alike(pool: CasePool, menu: Number) -> bool:
    """Returns whether the numbers beyond a menu's options all do the same, unlike a count's."""
    if max(menu.options) > LAST_CODE or names_a_count(menu.label):
        return False
    for parent in [case for case in pool.first_to_reach if menu in case.values][:4]:
        outcomes, planned = set(), copy_of_values(parent)
        for beyond in (2, 3, 8):
            planned[menu][0] = max(menu.options) + beyond
            if case := pool.try_new_case(planned):
                outcomes.add(repr(pool.maker.effects_of(case.behaviour)))
                planned |= copy_of_values(case)
        if len(outcomes) > 1:
            return False
    return True


def _try_unusual_kind(pool: CasePool, source: ValueSource, kind: str, reached: set[Goal]) -> None:
    """Allows one kind of value if it leads to a branch beyond those `reached`."""
    cases = list(_cases_with_unusual_value(pool, source, kind))
    # A menu that is asked again after a refusal takes what it took the first time.
    same_menus = [one for one in pool.sources if source.is_menu and one.options == source.options]
    is_needed = kind == EdgeCase.EMPTY and pool.maker.names_empty_input
    is_needed |= not pool.cases or any(kind in one.allowed_kinds for one in same_menus)
    counted = CODE_GOALS if kind == EdgeCase.ZERO else (*BRANCH_GOALS, "member")
    has_branch = any(goal[0] in counted for case in cases for goal in case.goals - reached)
    if cases and (is_needed or has_branch):
        source.allowed_kinds.append(kind)
        for case in cases:
            pool.keep_if_usable(case)
        pool.add_random_cases(typical=0, others=20)
    elif kind in list(EdgeCase) and not isinstance(source, Length):
        pool.left_open += [(EdgeCase(kind), case) for case in cases]


def _cases_with_unusual_value(
    pool: CasePool, source: ValueSource, kind: str
) -> Iterator[TriedCase]:
    """Yields usable variants of known cases, in each of which one value is of this kind."""
    rng, parents = pool.rng, [case for case in pool.first_to_reach if source in case.values]
    for _ in range(14 if isinstance(source, Text) else 8):
        planned = copy_of_values(rng.one_of(parents)) if parents else {}
        values = planned.setdefault(source, [source.usual_value(rng)])
        values[rng.between(0, min(len(values) - 1, 3))] = source.unusual_value(kind, rng)
        if (case := pool.try_new_case(planned)) and pool.is_usable(case):
            yield case
