"""Looks for facts that are lists, in which order and length count too."""

import itertools
import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace

from ...text import listed
from .fault import Fault
from .precision import Precision
from .shown import Shown
from .value_facts import ValueFact
from .values import Family, Value, grouped_by, members, tokens_of


def series_faults(fact: ValueFact, shown: Shown, explained: Container[Value]) -> Iterator[Fault]:
    """`explained` are the student's values that are due by some fact."""
    fitting = [
        family
        for family in _candidates(shown)
        if all(
            fact.precision.all_agree(tokens_of(own), tokens_of(fact.due[moment]))
            for moment, own in family.items()
            if moment in fact.due
        )
    ]
    for moment, dues in fact.due.items():
        if not any(moment in family for family in fitting) and (fault := _fault(fact, dues, shown)):
            yield fault
        for family in (family for family in fitting[:1] if moment in family):
            yield from _lost_zeros(family[moment], dues)
    kinds = {moment.then for moment in fact.due}
    for family in (family for family in fitting if family.keys() > fact.due.keys()):
        for moment, [got, *_] in family.items():
            unwanted = moment not in fact.due and moment.then in kinds
            if unwanted and got not in explained and not moment.was_typed(got.token.value):
                text = f"Your program shows {got.token.text}, but nothing is to be listed here."
                doubt = "it lists something where the solution lists nothing"
                yield Fault(moment.run, moment.index, text, "unwanted", got.line.row, doubt=doubt)


def _lost_zeros(gots: list[Value], dues: list[Value]) -> Iterator[Fault]:
    """As in the time 2:5 or the date 2026-9-8."""
    for got, due in zip(gots, dues, strict=True):
        padded = re.fullmatch(r"0\d+", due.token.text) and due.token.gap in ("-", "/", ":")
        if padded and got.token.gap == due.token.gap and len(got.token.text) < len(due.token.text):
            text = f"Your program shows {got.token.text} where the solution shows {due.token.text}."
            at, doubt = due.moment, "it leaves out a leading zero"
            yield Fault(at.run, at.index, text, "zero", got.line.row, due.line.row, doubt=doubt)


def _candidates(shown: Shown) -> Iterator[Family]:
    """A list may be a whole family, a column, a row, lines that end alike, or all of one kind."""
    for family in shown.families:
        values = members(family)
        if values[0] in shown.in_idle_family:
            continue
        yield family
        if len({value.line for value in values}) == len(values):
            yield from grouped_by(values, lambda value: value.after)
        elif len({value.line for value in values}) > len(family):
            yield from grouped_by(values, lambda value: value.column)
            yield from grouped_by(values, lambda value: value.line.row)
        yield from grouped_by(values, lambda value: value.token.is_word)
    every = (value for own in shown.at.values() for value in own)
    yield from grouped_by(
        (value for value in every if value not in shown.in_idle_family),
        lambda value: value.token.is_word,
    )


def _fault(fact: ValueFact, dues: list[Value], shown: Shown) -> Fault | None:
    """For a list that no one family holds. It may be spread over several, each with its label."""
    moment, precision = dues[0].moment, fact.precision
    pool = [value for value in shown.at[moment] if value not in shown.in_idle_family]
    lists = [family[moment] for family in grouped_by(pool, lambda value: value.family)]
    fault = Fault(moment.run, moment.index, "", None, None, dues[0].line.row)
    if any(precision.all_agree(tokens_of(own), tokens_of(dues)) for own in lists):
        return None
    if not any(_within(dues, own, precision) for own in lists):
        if used := _within(dues, pool, precision):
            families = {value.family for value in used}
            if not any(v.family in families and v not in used for v in shown.live(moment)):
                return None
            doubt = "it has other values among those of the list"
            return replace(
                fault, text="We cannot tell which values make up your list.", doubt=doubt
            )
        used = _within(dues, shown.at[moment], precision)
        if used and all(value in pool for value in used[2:]) and len(used) > 2:
            doubt = "its list may lack the start, which stands only in a heading"
            return replace(
                fault, text=f"Does your list start with {dues[0].token.text}?", doubt=doubt
            )

    def likeness(own: list[Value]) -> tuple[int, int]:
        kinds = {due.token.is_word for due in dues}
        common = {v.token.value for v in own} & {due.token.value for due in dues}
        return len(common), sum(value.token.is_word in kinds for value in own)

    gots = max(lists, key=likeness, default=[])
    gots = gots if likeness(gots)[1] else []
    fault = _first_difference(fault, gots, dues, precision)
    return replace(fault, doubt=_doubt(dues, gots, pool, precision))


def _within(dues: list[Value], gots: list[Value], precision: Precision) -> list[Value]:
    """The values that give `dues` in order, with any others between them; or none."""
    rest = iter(gots)
    found = [
        next((got for got in rest if precision.agree(got.token, due.token)), None) for due in dues
    ]
    return [] if None in found else [got for got in found if got]


def _first_difference(
    fault: Fault, gots: list[Value], dues: list[Value], precision: Precision
) -> Fault:
    pairs = enumerate(itertools.zip_longest(gots, dues))
    at, (got, due) = next(
        (n, (g, d)) for n, (g, d) in pairs if not (g and d and precision.agree(g.token, d.token))
    )
    after = f" after {gots[at - 1].token.text}" if at else ""
    if got is None:
        text = f"Your program does not show {due.token.text}{after}."
    elif due is None:
        text = f"Your program shows {got.token.text}{after}, where the list should end."
    else:
        text = f"Your program shows {got.token.text}{after}, but {due.token.text} was due."
    row = (got or gots[-1]).line.row if gots else None
    seen = [precision.seen(value.token) for value in gots]
    return replace(fault, text=text, seen=seen, row=row, due_row=(due or dues[-1]).line.row)


def _doubt(dues: list[Value], gots: list[Value], pool: list[Value], precision: Precision) -> str:
    moment = dues[0].moment
    lines = [family[moment] for family in grouped_by(pool, lambda value: value.line)]
    starts = Counter((first.before, first.token.gap.strip()) for first, *_ in lines)
    for own in lines:
        first = own[0]
        is_apart = first.before and starts[first.before, first.token.gap.strip()] == 1 < len(dues)
        if is_apart and precision.all_agree(tokens_of(own), tokens_of(dues)):
            return "it has the right list on one line, and like values on another"
    if len(dues) <= len(pool) and all(_within([due], pool, precision) for due in dues):
        labelled = len(gots) == 1 < len(dues)
        if labelled or len(gots) == len(dues) == 2:
            return "it shows the right values in another order"
    said = {value.token.value for value in pool}
    kept = [due for due in dues if not due.token.phrase or due.token.value in said]
    if len(kept) < len(dues) and precision.all_agree(tokens_of(gots), tokens_of(kept)):
        lacking = sorted({due.token.text for due in dues if due not in kept})
        return f"it has other words for {listed(lacking)}, or none"
    return ""
