"""Looks for facts that are one value each, and for what contradicts them.

A fact is supplied by a slot of the student's wording that holds the right value whenever both
are there. So a program that prints every candidate, and leaves the choice to us, supplies none.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from ...text import shorten
from .english import FILLERS, SPELLED
from .fault import Fault
from .labels import label_faults
from .shown import Shown
from .steps import Line, Moment, Screens, shape_of
from .value_facts import ValueFact
from .values import Family, Value, is_constant, members, slots_of


class SingleValues:
    """`refusals` are the moments at which the solution says nothing, or turns an input down."""

    def __init__(
        self,
        facts: Sequence[ValueFact],
        shown: Shown,
        screens: Screens,
        explained: Container[Value],
        refusals: Container[Moment],
    ) -> None:
        self._facts = facts
        self._shown = shown
        self._screens = screens
        self._explained = explained
        self._refusals = refusals
        last = [slots_of(family, from_end=True)[0] for family in shown.families]
        self._slots = [*shown.slots, *last]

    def faults(self) -> Iterator[Fault]:
        supplied: dict[Moment, list[tuple[ValueFact, Value]]] = {}
        for fact in (fact for fact in self._facts if not fact.is_series):
            slots = [
                slot for slot in self._slots if _share(slot, fact) and self._may_supply(slot, fact)
            ]
            fitting = [slot for slot in slots if _hits(slot, fact) == len(_share(slot, fact))]
            for moment, [due] in fact.due.items():
                suppliers = [slot[moment][0] for slot in fitting if moment in slot]
                if not suppliers:
                    yield self._missing(fact, due, slots)
                    continue
                supplied.setdefault(moment, []).append((fact, suppliers[0]))
                rivals = [self._rival(fact, due, supplier) for supplier in suppliers]
                yield from [rival for rival in rivals[:1] if rival and all(rivals)]
            yield from self._out_of_turn(fact, fitting)
        for moment, pairs in supplied.items():
            yield from label_faults(moment, pairs, self._shown, self._screens[moment])

    def _may_supply(self, slot: Family, fact: ValueFact) -> bool:
        """An idle one may where the solution's value is the same in every run too."""
        if members(slot)[0] not in self._shown.idle:
            return True
        shared = _share(slot, fact)
        return len(shared) == len(slot) < len(fact.due) and is_constant(slot)

    def _missing(self, fact: ValueFact, due: Value, slots: list[Family]) -> Fault:
        moment, agree = due.moment, fact.precision.agree
        fault = Fault(moment.run, moment.index, "", None, None, due.line.row)
        live = [v for v in self._shown.live(moment) if v.token.is_word == due.token.is_word]
        if there := next((value for value in live if agree(value.token, due.token)), None):
            if (rival := self._rival(fact, due, there)) and not rival.doubt:
                return rival
            text = f"We cannot tell whether {due.token.text} is your answer here."
            doubt = "it shows the right value, but not in the same place in every run"
            return replace(fault, text=text, row=there.line.row, doubt=doubt)
        if self._comes_early(fact):
            text = (
                f"Your program shows {due.token.text} at an earlier point than the solution does."
            )
            return replace(fault, text=text, doubt="it shows a right value before the last answer")
        label = {*due.before, *due.after} - FILLERS
        hits = {s[moment][0]: _hits(s, fact) for s in slots if moment in s}
        others = [value for value in live if value not in self._explained]
        got = max(
            reversed(others),
            key=lambda v: (hits.get(v, 0), len(label & {*v.before, *v.after}), -_distance(v, due)),
            default=None,
        )
        seen = [due.token.value, fact.precision.seen(got.token if got else None)]
        if got is None and (line := self._spelled_out(due)):
            text = f'Does "{shorten(line.text, 60)}" stand for {due.token.text}?'
            doubt = f"it may have put {due.token.text} in words"
            return replace(fault, text=text, row=line.row, doubt=doubt)
        if got is None:
            return replace(fault, text=f"Your program does not show {due.token.text}.", seen=seen)
        text = f"Your program shows {got.token.text}, but {due.token.text} was due."
        return replace(fault, text=text, seen=seen, row=got.line.row, hint=_rounding_hint(got, due))

    def _spelled_out(self, due: Value) -> Line | None:
        words = next((own for number, own in SPELLED.items() if number == due.token.value), set())
        lines = (line for line in self._screens[due.moment] if not line.is_prompt)
        return next((ln for ln in lines if any(token.value in words for token in ln.tokens)), None)

    def _comes_early(self, fact: ValueFact) -> bool:
        dues = {moment.run: (moment, own[0].token) for moment, own in fact.due.items()}
        for slot in self._slots if len(dues) == len(fact.due) > 1 else []:
            gots = {moment.run: (moment, own[0]) for moment, own in slot.items()}
            if (
                len(slot) == len(gots)
                and gots.keys() == dues.keys()
                and all(
                    got not in self._shown.idle
                    and moment.index < dues[run][0].index
                    and fact.precision.agree(got.token, dues[run][1])
                    for run, (moment, got) in gots.items()
                )
            ):
                return True
        return False

    def _rival(self, fact: ValueFact, due: Value, supplier: Value) -> Fault | None:
        """Another value that is said in the very same words."""
        moment, family = due.moment, self._shown.family_of(supplier)
        varies = len({len(own) for at, own in family.items() if at in fact.due}) > 1
        shape, labelled = shape_of(supplier.line, moment), bool(supplier.before or supplier.after)
        for other in family[moment]:
            if other in self._shown.idle or other in self._explained:
                continue
            if other.line is supplier.line:
                is_list = not any(set(v.token.gap) & set("/:|") for v in family[moment][1:])
                is_choice = bool(family[moment][0].before) or moment.was_typed(other.token.value)
                sure, likely = other.token.is_word, varies or (is_list and is_choice)
            else:
                alike = len(other.line.tokens) == len(supplier.line.tokens)
                alike = alike and (not labelled or shape_of(other.line, moment) == shape)
                sure = alike and varies and (labelled or moment.was_typed(other.token.value))
                likely = alike and (varies or labelled)
            if sure or likely:
                return Fault(
                    moment.run,
                    moment.index,
                    f"Your program shows {other.token.text} as well as {due.token.text}.",
                    ["also", fact.precision.seen(other.token)],
                    other.line.row,
                    due.line.row,
                    "Is one of these printed by a loop or an `if` that should not have run?",
                    "" if sure else "it shows other values in the same way as the right one",
                )
        return None

    def _out_of_turn(self, fact: ValueFact, slots: list[Family]) -> Iterator[Fault]:
        """A result at a moment at which the solution gives none."""
        kinds = {moment.then for moment in fact.due}
        for got in (value for slot in slots for value in members(slot)):
            moment = got.moment
            if moment in fact.due or not moment.index or got in self._explained:
                continue
            earlier = [d.token for d in members(fact.due) if d.moment.run == moment.run]
            is_old = any(fact.precision.agree(got.token, token) for token in earlier)
            sure = moment in self._refusals
            is_result = sure and bool(got.before or got.after)
            may_echo = (
                moment.was_typed(got.token.value) and not is_result and len(got.line.tokens) > 1
            )
            if moment.then not in kinds or is_old or may_echo:
                continue
            if sure or got.token.value != 0:
                text = f"Your program shows {got.token.text}, but no such result is due here."
                doubt = "" if sure else "it shows a result where the solution shows none"
                yield Fault(moment.run, moment.index, text, "unwanted", got.line.row, doubt=doubt)


def _share(slot: Family, fact: ValueFact) -> list[Moment]:
    return [moment for moment in slot if moment in fact.due]


def _hits(slot: Family, fact: ValueFact) -> int:
    agree = fact.precision.agree
    return sum(agree(slot[at][0].token, fact.due[at][0].token) for at in _share(slot, fact))


def _distance(got: Value, due: Value) -> Decimal:
    mine, right = got.token.value, due.token.value
    return (
        abs(mine - right)
        if isinstance(mine, Decimal) and isinstance(right, Decimal)
        else Decimal(0)
    )


def _rounding_hint(got: Value, due: Value) -> str:
    if got.token.is_word or _distance(got, due) >= 1:
        return ""
    mine, right = (len(value.token.text.partition(".")[2]) for value in (got, due))
    if mine < right:
        return "Do you round, or cut off decimals, where the solution does not?"
    return "Should this be a whole number?" if mine and not right else ""
