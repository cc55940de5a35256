"""Tells the cases that the solution gives evidence for from those that the handout may leave open.

An oddity is something about a case that many handouts leave open, such as a negative number. A case
with one counts only if the solution has a branch for that oddity, which no ordinary case takes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from .picks import Oddity
from .search import Found, Search
from .slots import Count

_Odd = tuple[Oddity, object]  # with the slot or the loop that it concerns
_USUAL = {Oddity.BELOW_ZERO: 0.75, Oddity.IDLE_LOOP: 0.25}  # shares of the typical cases


def split_by_terms(search: Search, loops: Sequence[tuple[int, int]], tells_signs: bool) -> None:
    """Moves each case with an oddity that has no branch from `search.pool` to `search.open`.

    `loops` has the first line of each loop, or 0 at the top level, and the first line of its body.
    With `tells_signs` the solution calls numbers positive and negative, and zero is neither.
    """
    odd = {found: set(_oddities(found, search, loops)) for found in search.pool.values()}
    typical = Counter(one for found, own in odd.items() if found.is_typical for one in own)
    count = sum(found.is_typical for found in odd)
    # What most typical cases have is the task itself, as a negative result is for a negation.
    accepted = {one for one, times in typical.items() if times > _USUAL.get(one[0], 1) * count}
    while needed := _needed(odd, accepted, tells_signs):
        accepted |= needed
    for found, own in odd.items():
        # To compare with 0 is to say on which side of the limit zero lies.
        if not tells_signs and any(g[0] == "limit" and g[2:] == (0, 0) for g in found.goals):
            accepted.update(one for one in own if one[0] == Oddity.ZERO)
    for found, own in odd.items():
        if kinds := {kind for kind, _ in own - accepted}:
            search.open.append((min(kinds, key=list(Oddity).index), search.pool.pop(found.key)))


def _needed(odd: dict[Found, set[_Odd]], accepted: set[_Odd], zero_is_last: bool) -> set[_Odd]:
    """Returns the fewest more oddities that lead to a branch which is not yet taken, if any do."""

    def rank(own: set[_Odd]) -> tuple[int, bool]:
        return len(own), zero_is_last and Oddity.ZERO in dict(own)

    reached = {goal for found, own in odd.items() if own <= accepted for goal in found.branches}
    needed = [own - accepted for found, own in odd.items() if found.branches - reached]
    first = min(map(rank, needed), default=None)
    return {one for own in needed if rank(own) == first for one in own}


def _oddities(found: Found, search: Search, loops: Sequence[tuple[int, int]]) -> Iterator[_Odd]:
    # No handout needs to say that the sum of an empty list is 0.
    is_evident = search.subject.gives_nothing(found.conduct)
    for slot, values in found.plan.items():
        kinds = {slot.oddity(value) for value in values if value not in slot.options}
        kinds -= {*slot.vouched, Oddity.EMPTY if is_evident and isinstance(slot, Count) else None}
        yield from ((kind, slot) for kind in kinds if kind)
    has_signs = any(Oddity.NEGATIVE in slot.vouched for slot in found.plan)
    if found.goes_below_zero and search.subject.kind != "calls" and not has_signs:
        yield Oddity.BELOW_ZERO, None
    for head, body in loops if search.subject.kind != "stories" and not is_evident else ():
        if body not in found.trace.lines and (head in found.trace.lines or not head):
            yield Oddity.IDLE_LOOP, body
