"""Looks for each value of the solution's among the slots of the student's program."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from .fitting import Fit, fit_at, items_fit
from .lines import Kind, Token
from .moments import Moment, Screens
from .slots import Slot, Slots
from .values import Value, shown_places

_MOST_JOINED = 10  # slots, of which every choice is tried for a list that several of them print


@dataclass(eq=False)
class View:
    """A way to read a value off a slot: all that it shows, or always the same part of that."""

    slot: Slot | None
    tokens: dict[Moment, Sequence[Token]]

    @cached_property
    def places(self) -> int:
        return max(map(shown_places, self.tokens.values()), default=0)


@dataclass(frozen=True)
class Match:
    """Where the student shows a value at one moment."""

    fit: Fit
    view: View
    tokens: Sequence[Token]


class Finder:
    """Holds the screens of one program."""

    def __init__(self, screens: Screens) -> None:
        self.screens = screens
        self.slots = Slots(screens)
        self.at: dict[Moment, list[Slot]] = defaultdict(list)
        for slot in self.slots.precise:
            for moment in slot.tokens:
                self.at[moment].append(slot)

    def find(self, value: Value) -> dict[Moment, Match]:
        """A view counts only if it fits wherever it is printed and the value is due.

        So a program that prints every possible answer has no match.
        """
        found: dict[Moment, Match] = {}
        searches = (
            self._in_precise,
            self._in_broad,
            self._at_other_steps,
            self._joined,
            self._worded,
        )
        for search in searches:
            for moment, match in search(value):
                if moment not in found or _rank(match) <= _rank(found[moment]):
                    found[moment] = match
            if len(found) == len(value.due) and not any(one.fit for one in found.values()):
                break
        return found

    def slots_for(self, value: Value) -> list[Slot]:
        return list(dict.fromkeys(slot for moment in value.due for slot in self.at[moment]))

    def _in_precise(self, value: Value) -> Iterator[tuple[Moment, Match]]:
        for slot in self.slots_for(value):
            for view in views_of(slot, value):
                yield from _matches(value, view)

    def _in_broad(self, value: Value) -> Iterator[tuple[Moment, Match]]:
        """For a single number, these views are too easily right by chance to prove anything."""
        is_proof = value.is_list or Kind.WORD in value.kinds
        for view in (view for slot in self.slots.broad for view in views_of(slot, value)):
            if is_proof or not (view.slot and view.slot.is_echo):
                yield from _matches(value, view, Fit.SAME if is_proof else Fit.OTHER_FORM)

    def _at_other_steps(self, value: Value) -> Iterator[tuple[Moment, Match]]:
        """A program may show a value as soon as it knows it, or keep it all for the end."""
        runs: dict[int, list[Moment]] = defaultdict(list)
        for moment in value.due:
            runs[moment.run].append(moment)
        for slot in self.slots.precise:
            shown: dict[int, list[Token]] = defaultdict(list)
            for moment, tokens in slot.tokens.items():
                shown[moment.run] += tokens
            view = View(slot, {})
            for run in runs.keys() & shown.keys():
                items = iter(shown[run])
                *earlier, last = runs[run]
                view.tokens |= {m: [*itertools.islice(items, len(value.due[m]))] for m in earlier}
                view.tokens[last] = list(items)
            is_whole = slot.first.is_value and not slot.is_echo and all(view.tokens.values())
            if is_whole and not slot.first.line.is_prompt:
                yield from _matches(value, view)

    def _joined(self, value: Value) -> Iterator[tuple[Moment, Match]]:
        """Several prints may share a list, as when the first item stands before the loop."""
        view = View(None, {})
        for moment, due in value.due.items() if value.is_list else ():
            order = {
                t: n for n, t in enumerate(t for ln in self.screens[moment] for t in ln.tokens)
            }
            own = [slot.tokens[moment] for slot in self.at[moment]]
            parts = [part for part in own if _is_subsequence(value, part, due)]
            parts.sort(key=len, reverse=True)
            choices = itertools.chain.from_iterable(
                itertools.combinations(parts[:_MOST_JOINED], size)
                for size in range(1, _MOST_JOINED)
            )
            for chosen in itertools.chain([tuple(parts)], choices):
                if sum(map(len, chosen)) == len(due):
                    tokens = sorted(itertools.chain(*chosen), key=order.__getitem__)
                    if (
                        fit := fit_at(value, moment, tokens, shown_places(tokens))
                    ) < Fit.OTHER_ORDER:
                        yield moment, Match(fit, view, tokens)
                        break

    def _worded(self, value: Value) -> Iterator[tuple[Moment, Match]]:
        """What the solution works out, the student may have in quotes, as with a weekday."""
        if Kind.WORD not in value.kinds:
            return
        dues = {moment: [token.value for token in due] for moment, due in value.due.items()}
        meanings: dict[tuple[str, ...], set[object]] = defaultdict(set)
        for moment, due in dues.items():
            for line in self.screens[moment]:
                meanings[line.shape].add(tuple(due))
        for moment, due in dues.items():
            for line in (ln for ln in self.screens[moment] if len(meanings[ln.shape]) == 1):
                shown = [token.value for token in line.tokens]
                for start in (at for at, first in enumerate(shown) if first == due[0]):
                    tokens = line.tokens[start : start + len(due)]
                    if shown[start : start + len(due)] == due and not all(
                        t.is_value for t in tokens
                    ):
                        yield (
                            moment,
                            Match(fit_at(value, moment, tokens, 0), View(None, {}), tokens),
                        )


def _rank(match: Match) -> tuple[object, ...]:
    """Of two views that fit as well, the one that shows the value more often is its place.

    After that it is the later one, as a result comes after the echo of the inputs.
    """
    slot = match.view.slot
    return (
        match.fit,
        bool(slot and slot.is_echo),
        not match.tokens[0].is_value,
        -len(match.view.tokens),
    )


def views_of(slot: Slot, value: Value) -> Iterator[View]:
    shared = [moment for moment in slot.tokens if moment in value.due]
    kept = {m: [t for t in slot.tokens[m] if t.kind in value.kinds] for m in shared}
    kept = {moment: tokens for moment, tokens in kept.items() if tokens}
    if not kept:
        return
    yield View(slot, dict(kept))
    moment, shown = max(kept.items(), key=lambda pair: len(pair[1]))
    if not value.is_list and len(shown) > 1 and not (slot.is_echo and slot.row):
        due = value.due[moment]
        starts = [n for n, t in enumerate(shown) if items_fit(value, [t], due, 2) < Fit.WRONG][:3]
        for at in [*starts, *(at - len(shown) for at in starts)]:
            yield View(slot, {m: own[at:][:1] or own for m, own in kept.items()})
    columns = sum(other.kinds == value.kinds for other in value.columns)
    for start in range(columns) if value.is_list and columns > 1 else ():
        yield View(slot, {m: own[start::columns] or own for m, own in kept.items()})


def _matches(value: Value, view: View, best: Fit = Fit.SAME) -> Iterator[tuple[Moment, Match]]:
    fits = {}
    for moment, tokens in view.tokens.items():
        fits[moment] = fit_at(value, moment, tokens, view.places)
        if fits[moment] is Fit.WRONG:
            return
    # A program that only repeats what was typed has not put it in any order.
    if Fit.OTHER_ORDER in fits.values() and all(
        m.has_in_a_row(own) for m, own in view.tokens.items()
    ):
        return
    for moment, fit in fits.items():
        yield moment, Match(max(fit, best), view, view.tokens[moment])


def _is_subsequence(value: Value, part: Sequence[Token], due: Sequence[Token]) -> bool:
    rest, places = iter(due), shown_places(part)
    return all(
        any(items_fit(value, [got], [one], places) < Fit.OTHER_ORDER for one in rest)
        for got in part
    )
