"""Finds the counters in the solution's prompts, which are wording although they are worked out."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from ..screens.lines import Kind, spelling
from ..screens.moments import Moment, Screens, moments_by
from ..screens.slots import Slot


def counters_in_prompts(slots: Sequence[Slot], screens: Screens) -> set[Slot]:
    """Returns the slots that stand in the last line before a question, and only number it."""
    rows = defaultdict(list)
    for slot in slots:
        shown = slot.tokens.items()
        if all(m.then is not None and own[0].line is screens[m][-1] for m, own in shown):
            rows[slot.row].append(slot)
    counters = {slot for row in rows.values() for slot in row if _goes_by_the_step(slot)}
    for row in rows.values():
        numbers = [
            s for s in row if {t.kind for t in s.all_tokens} == {Kind.NUMBER} and not s.is_list
        ]
        for group in (*zip(numbers), *itertools.permutations(numbers, 2)):
            counters.update(group if _count_up(group) else ())
    return counters


def _goes_by_the_step(slot: Slot) -> bool:
    """Returns whether a prompt has the same there in every run, as with "Rain in March"."""
    steps = [own for own in moments_by(slot.tokens, "index").values() if len(own) > 1]
    if not slot.first.line.is_prompt or not steps:
        return False
    are_alike = all(len({spelling(slot.tokens[moment]) for moment in own}) == 1 for own in steps)
    # A tally is alike too, as long as the answers are.
    answered_otherwise = sum(len({moment.last_answer for moment in own}) > 1 for own in steps)
    return are_alike and (not slot.varies or answered_otherwise > 1)


def _count_up(slots: Sequence[Slot]) -> bool:
    """Returns whether the slots count as nested loops do, as in "Year 2, month 1".

    At each step one of them rises by 1 and those after it start again, or all start again.
    """

    def numbers(moment: Moment) -> list[Decimal]:
        return [Decimal(slot.tokens[moment][0].value) for slot in slots]

    risen = set()
    for moments in moments_by(slots[0].tokens, "run").values():
        start = numbers(moments[0])
        for one, other in itertools.pairwise(map(numbers, moments)):
            following = [[*one[:at], one[at] + 1, *start[at + 1 :]] for at in range(len(slots))]
            if other in following:
                risen.add(following.index(other))
            elif other != start or other == one:
                return False
    return len(risen) == len(slots)
