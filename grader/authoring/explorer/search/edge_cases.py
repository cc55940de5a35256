"""Sets aside the edge cases, such as a negative age, that the handout may say nothing about.

An edge case counts only if the solution has a branch for it, which no ordinary case takes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..inputs.case_makers import CaseMaker
from ..values.choices import Length
from ..values.numbers import Number
from ..values.sources import EdgeCase
from ..values.texts import Text
from .case_pool import CasePool, TriedCase
from .comparison_log import normalized

_Edge = tuple[EdgeCase, object]  # with the source or the loop that it concerns
_ORDINARY_SHARE = {EdgeCase.BELOW_ZERO: 0.9, EdgeCase.IDLE_LOOP: 0.25}  # of the typical cases
_SHORT_MONTHS = dict.fromkeys((4, 6, 9, 11, "april", "june", "september", "november"), 30)
_SHORT_MONTHS |= {2: 28, "february": 28}


class Loop(NamedTuple):
    """Says where a loop lies. Its `line` is 0 at the top level, which every run reaches."""

    line: int
    body_line: int


def set_aside_edge_cases(pool: CasePool, loops: Sequence[Loop]) -> None:
    """Moves each edge case that has no branch of its own from `pool.cases` to `pool.left_open`."""
    edges = {case: set(_edges_of_case(case, pool.maker, loops)) for case in pool.cases.values()}
    # If the solution calls numbers positive and negative, a handout may count zero as either.
    names_signs = "positiv" in pool.code.lower() and "negativ" in pool.code.lower()
    accepted = _ordinary_edges(edges)
    while needed := _edges_with_new_branch(edges, accepted, zero_comes_last=names_signs):
        accepted |= needed
    for case, own in edges.items():
        # To compare with 0 is to say on which side of the limit zero lies.
        zeros = [edge for edge in own if edge[0] == EdgeCase.ZERO]
        is_at_limit = any(goal[0] == "limit" and goal[2:] == (0, 0) for goal in case.goals)
        if is_at_limit and len(zeros) == 1 and not names_signs:
            accepted.update(zeros)
    for case, own in edges.items():
        if kinds := {kind for kind, _ in own - accepted}:
            pool.left_open.append((min(kinds, key=list(EdgeCase).index), pool.cases.pop(case.text)))


def _ordinary_edges(edges: dict[TriedCase, set[_Edge]]) -> set[_Edge]:
    """Returns the edges that are the task itself, as a negative result is for a negation."""
    typical = [own for case, own in edges.items() if case.is_typical]
    counts = Counter(edge for own in typical for edge in own)
    return {
        edge for edge, n in counts.items() if n > _ORDINARY_SHARE.get(edge[0], 1) * len(typical)
    }


def _edges_with_new_branch(
    edges: dict[TriedCase, set[_Edge]], accepted: set[_Edge], zero_comes_last: bool
) -> set[_Edge]:
    """Returns the fewest further edges that lead to a branch which no accepted case takes."""

    def rank(own: set[_Edge]) -> tuple[int, bool]:
        return len(own), zero_comes_last and EdgeCase.ZERO in dict(own)

    reached = {goal for case, own in edges.items() if own <= accepted for goal in case.branches}
    needed = [own - accepted for case, own in edges.items() if case.branches - reached]
    best = min(map(rank, needed), default=None)
    return {edge for own in needed if rank(own) == best for edge in own}


def _has_no_such_day(case: TriedCase) -> bool:
    """Returns whether a case has a day from 29 to 31 together with a month that may be shorter."""
    days, lengths = [], []
    for source, values in case.values.items():
        for value in values:
            if isinstance(source, Number) and 31 in source.edges and 28 in source.edges:
                days.append(value)
            elif isinstance(source, Text) or (isinstance(source, Number) and 12 in source.edges):
                lengths.append(_SHORT_MONTHS.get(normalized(value), 31))
    return any(min(lengths, default=31) < day <= 31 for day in days)


def _edges_of_case(case: TriedCase, maker: CaseMaker, loops: Sequence[Loop]) -> Iterator[_Edge]:
    """Yields each thing about a case that a handout may leave open."""
    # No handout needs to say that the sum of an empty list is 0.
    is_evident = maker.has_trivial_result(case.behaviour)
    for source, values in case.values.items():
        kinds = {source.edge_case_of(value) for value in values if value not in source.options}
        kinds -= set(source.valid_edge_cases)
        if (is_evident and isinstance(source, Length)) or maker.names_empty_input:
            kinds.discard(EdgeCase.EMPTY)
        yield from ((kind, source) for kind in kinds if kind)
    if case.trace.has_equal_pair and len(set(case.script.answers)) < len(case.script.answers):
        yield EdgeCase.TIE, None  # A right program may say that the two are equal.
    if _has_no_such_day(case):
        yield EdgeCase.NO_SUCH_DAY, None
    may_be_negative = any(EdgeCase.NEGATIVE in source.valid_edge_cases for source in case.values)
    if case.goes_below_zero and maker.kind != "calls" and not may_be_negative:
        yield EdgeCase.BELOW_ZERO, None
    is_settled = maker.kind == "stories" or is_evident or maker.names_empty_input
    for loop in () if is_settled else loops:
        is_reached = loop.line in case.trace.lines or not loop.line
        if is_reached and loop.body_line not in case.trace.lines:
            yield EdgeCase.IDLE_LOOP, loop.body_line
