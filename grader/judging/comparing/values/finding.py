"""Looks for each value of the solution's among the slots of the student's program."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from ..screens.lines import Kind, Token, tokens_in, values_of
from ..screens.moments import Moment, Screens
from ..screens.slots import Slot, Slots
from .fitting import Fit, fit_at, items_fit, shown_places
from .value import Value

_MOST_JOINED = 10  # Every choice among this many slots is tried for a list that they share.


@dataclass(eq=False)
class View:
    """Holds one way to read a value off the screens, such as all the tokens of a slot.

    A view that is too easily right by chance can do no better than its `best` fit.
    """

    tokens: dict[Moment, Sequence[Token]]
    is_echo: bool = False
    best: Fit = Fit.SAME

    @cached_property
    def places(self) -> int:
        return max(map(shown_places, self.tokens.values()), default=0)


@dataclass(frozen=True)
class Match:
    """Says where the student shows a value at one moment, and how well that fits."""

    fit: Fit
    view: View
    tokens: Sequence[Token]

    @property
    def rank(self) -> tuple[Fit, bool, bool, int, bool]:
        """Returns a sort key: the best fit first, then results before echoes, then the frequent."""
        first, times = self.tokens[0], len(self.view.tokens)
        is_bare = first.line.shape == ("_",)
        return self.fit, self.view.is_echo, not first.is_value, -times, is_bare


class Findings:
    """Finds where one program shows each value. `used` are the tokens that were matched."""

    def __init__(self, screens: Screens, values: Sequence[Value]) -> None:
        self.screens = screens
        self.slots = Slots(screens)
        self.at: dict[Moment, list[Slot]] = defaultdict(list)
        for slot in self.slots.precise:
            for moment in slot.tokens:
                self.at[moment].append(slot)
        self.matches = {value: self._best_matches(value) for value in values}
        self.used = {t for own in self.matches.values() for m in own.values() for t in m.tokens}

    def was_due_before(self, token: Token, moment: Moment) -> bool:
        """Returns whether the token repeats a value of an earlier step of the same run."""
        return self._first_due.get((moment.run, token.value), moment.index) < moment.index

    @cached_property
    def _first_due(self) -> dict[tuple[int, Decimal | str], int]:
        """Holds the step at which the student first rightly shows each value in each run."""
        matches = (pair for own in self.matches.values() for pair in own.items())
        latest_first = sorted(matches, key=lambda pair: -pair[0].index)
        return {(m.run, t.value): m.index for m, match in latest_first for t in match.tokens}

    def is_unused(self, slot: Slot) -> bool:
        return self.used.isdisjoint(slot.all_tokens)

    def slots_for(self, value: Value) -> list[Slot]:
        return list(dict.fromkeys(slot for moment in value.due for slot in self.at[moment]))

    def _best_matches(self, value: Value) -> dict[Moment, Match]:
        """Returns each moment's best match. In a tie the later wins, as results follow echoes."""
        found: dict[Moment, Match] = {}
        for views in (
            self._views_of_same_lines,
            self._views_of_one_slot,
            self._views_across_wordings,
            self._views_across_steps,
            self._views_of_shared_list,
            self._views_of_fixed_words,
        ):
            for moment, match in (
                pair for view in views(value) for pair in _matches_in(value, view)
            ):
                if moment not in found or match.rank <= found[moment].rank:
                    found[moment] = match
            if len(found) == len(value.due) and not any(one.fit for one in found.values()):
                break
        return found

    def _views_of_one_slot(self, value: Value) -> Iterator[View]:
        for slot in self.slots_for(value):
            # A menu's "1." comes at other moments too, and so is not the value 1.
            if slot.first.is_value or value.due.keys() >= slot.tokens.keys():
                yield from views_of(slot, value)

    def _views_across_wordings(self, value: Value) -> Iterator[View]:
        """Yields what the student prints under several wordings, such as the rows of a table."""
        for slot in self.slots.broad:
            for is_part, view in enumerate(views_of(slot, value)):
                if value.is_list or (Kind.WORD in value.kinds and not is_part):
                    yield view
                elif slot.is_result and not (is_part and value.slot.is_picked):
                    yield View(view.tokens, best=Fit.OTHER_FORM)

    def _views_across_steps(self, value: Value) -> Iterator[View]:
        """Yields views across steps, as a program may show a value early or keep it for the end."""
        runs: dict[int, list[Moment]] = defaultdict(list)
        for moment in value.due:
            runs[moment.run].append(moment)
        for slot in self.slots.precise:
            if slot.is_echo or not slot.first.is_value:
                continue
            shown: dict[int, list[Token]] = defaultdict(list)
            for moment, tokens in slot.tokens.items():
                shown[moment.run] += tokens
            view, latest = View({}), View({}, best=Fit.OTHER_FORM)
            for run in sorted(runs.keys() & shown.keys()):
                items, (*earlier, last) = iter(shown[run]), runs[run]
                view.tokens |= {m: [*itertools.islice(items, len(value.due[m]))] for m in earlier}
                view.tokens[last], latest.tokens[last] = list(items), shown[run][-1:]
            if all(view.tokens.values()) and slot.is_result:
                yield view
            if not value.is_list and len(runs) == len(value.due) == len(latest.tokens):
                yield latest  # such as a running total, which ends as the total

    def _views_of_shared_list(self, value: Value) -> Iterator[View]:
        """Yields lists that several prints share, as when the first item stands before the loop.

        Where a print belongs to the list in one run and not in another, the fit may be chance.
        """
        chosen = {
            m: own
            for m in value.due
            if value.is_list and (own := self._slots_sharing_list(value, m))
        }
        unchosen = {slot for m, own in chosen.items() for slot in self.at[m] if slot not in own}
        for moment, slots in chosen.items():
            best = Fit.SAME if unchosen.isdisjoint(slots) else Fit.OTHER_FORM
            yield View({moment: _in_screen_order(slots, moment)}, best=best)

    def _slots_sharing_list(self, value: Value, moment: Moment) -> Sequence[Slot]:
        """Returns slots whose tokens together are just the list that is due, if there are any."""
        due = value.due[moment]
        slots = [
            slot for slot in self.at[moment] if _is_subsequence(value, slot.tokens[moment], due)
        ]
        slots.sort(key=lambda slot: (slot.is_echo, -len(slot.tokens[moment])))
        zeros = values_of(due).count(Decimal(0))
        sizes = len(due), len(due) - zeros  # A row with 0 may be left out.
        choices = (itertools.combinations(slots[:_MOST_JOINED], n) for n in range(_MOST_JOINED))
        for chosen in itertools.chain([slots], *choices):
            if chosen and sum(len(slot.tokens[moment]) for slot in chosen) in sizes:
                tokens = _in_screen_order(chosen, moment)
                fit = fit_at(value, moment, tokens, shown_places(tokens))
                if fit not in (Fit.OTHER_ORDER, Fit.WRONG):
                    return chosen
        return ()

    def _views_of_fixed_words(self, value: Value) -> Iterator[View]:
        """Yields the student's fixed words that equal a worked-out text, such as a weekday."""
        if Kind.WORD not in value.kinds:
            return
        wordings: dict[object, View] = {}
        for moment, due in value.due.items():
            for line in self.screens[moment]:
                starts = (n for n, t in enumerate(line.tokens) if t.value == due[0].value)
                tokens = line.tokens[next(starts, 0) :][: len(due)]
                if not all(token.is_value for token in tokens):
                    wordings.setdefault(line.shape, View({})).tokens[moment] = tokens
        yield from wordings.values()

    def _views_of_same_lines(self, value: Value) -> Iterator[View]:
        """Yields the value where the student's lines are the solution's, however they were made."""
        view = View({})
        for moment, due in value.due.items():
            both = (screens[moment] for screens in (self.screens, value.screens))
            own, right = (tokens_in(filter(value.could_be_on, lines)) for lines in both)
            twins = dict(zip(right, own, strict=True)) if values_of(own) == values_of(right) else {}
            if all(token in twins for token in due):
                view.tokens[moment] = [twins[token] for token in due]
        yield view


def views_of(slot: Slot, value: Value) -> Iterator[View]:
    """Yields the ways to read the value off the slot, starting with the whole slot."""
    shared = (moment for moment in slot.tokens if moment in value.due)
    kept = {m: [token for token in slot.tokens[m] if token.kind in value.kinds] for m in shared}
    if not (kept := {moment: tokens for moment, tokens in kept.items() if tokens}):
        return
    yield View(dict(kept), slot.is_echo)
    moment, shown = max(kept.items(), key=lambda pair: len(pair[1]))
    due = value.due[moment]
    if len(shown) <= len(due) or slot.is_echo:
        return
    if not value.is_list:
        starts = [n for n, t in enumerate(shown) if items_fit(value, [t], due, 2) < Fit.WRONG][:3]
        for at in [*starts, *(at - len(shown) for at in starts)]:
            yield View({m: own[at:][:1] or own for m, own in kept.items()})
        return
    columns = sum(other.kinds == value.kinds for other in value.columns)
    if columns > 1:  # One print may show all the columns of a table.
        for start in range(columns):
            yield View({m: own[start::columns] or own for m, own in kept.items()})
    elif _are_pairs(shown):
        yield View({m: own[1::2] or own for m, own in kept.items()}, best=Fit.OTHER_FORM)
    # One print may show the inputs and then the result, or a list before and after a change.
    heads = {m: own[: -len(value.due[m])] for m, own in kept.items()}
    if all(len(own) > 1 and m.starts_of(own) for m, own in heads.items()):
        yield View({m: own[len(heads[m]) :] for m, own in kept.items()}, best=Fit.OTHER_FORM)


def _are_pairs(tokens: Sequence[Token]) -> bool:
    """Returns whether signs group the tokens by twos, as in {1: 1, 2: 4}."""
    return {token.gap for token in tokens[1::2]}.isdisjoint(token.gap for token in tokens[::2])


def _in_screen_order(slots: Sequence[Slot], moment: Moment) -> list[Token]:
    return sorted((t for slot in slots for t in slot.tokens[moment]), key=lambda t: t.place)


def _is_subsequence(value: Value, got: Sequence[Token], due: Sequence[Token]) -> bool:
    """Returns whether all the items of `got` come in `due`, in the same order."""
    rest, places = iter(due), shown_places(got)
    return all(any(items_fit(value, [a], [b], places) < Fit.OTHER_ORDER for b in rest) for a in got)


def _matches_in(value: Value, view: View) -> Iterator[tuple[Moment, Match]]:
    """Yields the view's matches, but only if it fits wherever it is printed and the value is due.

    So a program that prints every possible answer has no match.
    """
    fits = {}
    for moment, tokens in view.tokens.items():
        fits[moment] = fit_at(value, moment, tokens, view.places)
        if fits[moment] is Fit.WRONG:
            return
    # A program that only repeats what was typed has not put it in any order.
    if Fit.OTHER_ORDER in fits.values() and all(m.starts_of(t) for m, t in view.tokens.items()):
        return
    for moment, fit in fits.items():
        yield moment, Match(max(fit, view.best), view, view.tokens[moment])
