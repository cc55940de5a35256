"""Finds extra numbers that do not fit the run: a count, a sum, or one result too many."""

import itertools
from collections.abc import Iterator
from decimal import Decimal

from ..screens.lines import Kind, tokens_in
from ..screens.moments import Moment, Screens
from ..screens.slots import Slot
from ..values.finding import Findings
from ..values.fitting import is_near
from .suspect import Suspect

_MOST_TERMS = 8
_CENTS = Decimal("0.02")  # Both terms of a sum may have been rounded.


def false_counts(due: Screens, found: Findings) -> Iterator[Suspect]:
    """Yields an extra number at the end of a guessing game, unless it follows from the guesses.

    It may be their count, a limit on that, or fall evenly with each guess, as lives or points do.
    """
    counts = _counts_of_guesses(due)
    for slot in _extra_numbers(found):
        if not slot.tokens.keys() <= counts.keys() or slot.is_drawn or slot.is_counter:
            continue
        shown = sorted({(counts[m], Decimal(own[0].value)) for m, own in slot.tokens.items()})
        slopes = {(y - x) / (n - k) for (k, x), (n, y) in itertools.pairwise(shown) if n > k}
        counts_down = len(slopes) == 1 and min(slopes) < 0 <= shown[-1][1]
        is_a_limit = not slot.varies and shown[0][1] >= max(counts.values())
        for moment, (token,) in slot.tokens.items():
            if not (token.value == counts[moment] or counts_down or is_a_limit):
                yield Suspect(moment, token)


def _counts_of_guesses(due: Screens) -> dict[Moment, int]:
    """Returns how many guesses it took, for each last moment at which a drawn number is guessed."""
    return {
        last: sum(moment.run == last.run and moment.asked == last.asked for moment in due)
        for last in due
        if last.then is None
        and any(value in last.drawn for value in last.last_answer)
        and any(moment.asked == moment.then == last.asked for moment in due)
    }


def broken_sums(due: Screens, found: Findings) -> Iterator[Suspect]:
    """Yields an extra number that is a sum or a difference of two others in some runs only."""
    for slot in _extra_numbers(found):
        shown = {moment: Decimal(own[0].value) for moment, own in slot.tokens.items()}
        terms = {moment: _terms_at(moment, found) for moment in shown}
        kept: list[Moment] = []
        for a, b in itertools.combinations(next(iter(terms.values())), 2):
            pairs = ((m, own[a], own[b]) for m, own in terms.items() if own.get(a) and own.get(b))
            gaps = ((m, abs(n - shown[m])) for m, x, y in pairs for n in (x + y, abs(x - y)))
            kept = max(kept, [moment for moment, gap in gaps if gap < _CENTS], key=len)
        # Numbers of one or two digits fit some sum by chance.
        if len({shown[m] for m in kept if len(f"{abs(shown[m]).normalize():f}") > 2}) > 1:
            broken = (moment for moment in shown if moment not in kept)
            suspects = (Suspect(moment, slot.tokens[moment][0]) for moment in broken)
            yield from (suspect for suspect in suspects if not _is_due(suspect, due))


def _terms_at(moment: Moment, found: Findings) -> dict[object, Decimal]:
    """Returns the due values and the answers, each under a key that is the same in every run."""
    values = [(one, one.due[moment][0].value) for one in found.matches if moment in one.due]
    terms = [*values, *enumerate(itertools.chain(*moment.typed))]
    return {key: number for key, number in terms[:_MOST_TERMS] if isinstance(number, Decimal)}


def late_results(due: Screens, found: Findings) -> Iterator[Suspect]:
    """Yields one more result for the answer that ends a loop, such as for a closing -1."""
    with_values = {moment for matches in found.matches.values() for moment in matches}
    for last in [moment for moment in due if moment.then is None and moment not in with_values]:
        for slot in found.at[last]:
            *earlier, got = (own[0] for m, own in slot.tokens.items() if m.run == last.run)
            was_a_value = slot.is_result and not found.used.isdisjoint(earlier)
            is_new = was_a_value and not is_near(got, earlier[-1])
            if is_new and not _is_due(Suspect(last, got), due):
                yield Suspect(last, got)


def _extra_numbers(found: Findings) -> Iterator[Slot]:
    """Yields the slots with one worked-out number a step that stands for none of the due values."""
    for slot in found.slots.precise:
        are_numbers = all(token.kind is Kind.NUMBER for token in slot.all_tokens)
        if slot.is_result and are_numbers and not slot.is_list and found.is_unused(slot):
            yield slot


def _is_due(suspect: Suspect, due: Screens) -> bool:
    return any(is_near(suspect.got, token) for token in tokens_in(due[suspect.moment]))
