"""Makes a new case from a known one, by giving the solution a value that it was looking for."""

import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any

from ..running.trace import Trace
from ..values.numbers import Number, is_number
from ..values.sources import ValuesBySource, ValueSource
from ..values.texts import Text
from .case_pool import CasePool, TriedCase
from .comparison_log import normalized

_KINDS: dict[str, Callable[[str], str]] = {
    "isdigit": lambda piece: "".join(str(ord(one) % 9 + 1) for one in piece),
    "isalpha": lambda piece: "".join(chr(ord("a") + ord(one) % 26) for one in piece),
    "isupper": str.upper,
    "islower": str.lower,
}


def add_variant(pool: CasePool, parent: TriedCase) -> None:
    """Adds a case that is like the parent, except that one input's values are changed or fewer.

    With draws it adds another, in which that input's later values are right, as a quiz may need.
    """
    if not parent.values:
        return
    rng, planned = pool.rng, copy_of_values(parent)
    source = rng.one_of(list(planned))
    values, at = planned[source], rng.between(0, min(len(planned[source]) - 1, 8))
    sought = list(_values_sought_instead(values[at], source, parent.trace))
    if isinstance(source, Text) and (source.patterns or source.examples) and not source.is_menu:
        sought += _with_numbers_at_limits(values[at], parent.trace)
        sought += (
            [source.near_miss_of(values[at], rng)] if source.patterns and parent.is_typical else []
        )
    if isinstance(source, Text) and not (source.is_menu or source.parts):
        sought += _with_pieces_of_a_tested_kind(values[at], parent.trace)
    if sought and rng.happens(0.6):
        values[at] = rng.one_of(sought)
    elif rng.happens(0.3):
        del values[at]
    else:
        values[at] = source.new_value(rng, False)
    pool.keep_if_usable(case := pool.try_new_case(planned))
    if case and case.script.draws and isinstance(source, Number) and not source.options:
        planned = copy_of_values(case)
        later = planned.get(source, [])
        later[at + 1 :] = [_right_answer(value, case.trace) for value in later[at + 1 :]]
        pool.keep_if_usable(pool.try_new_case(planned) if planned != case.values else None)


def copy_of_values(case: TriedCase) -> ValuesBySource:
    return {source: list(values) for source, values in case.values.items()}


def _right_answer(value: float, trace: Trace) -> float:
    """Returns the number that this one was to equal, as in a quiz, or else the number itself."""
    pairs = (pair for site, *pair in trace.comparisons if not trace.sites[site].is_ordering)
    others = (one for pair in pairs if all(map(is_number, pair)) and value in pair for one in pair)
    return next((one for one in others if one != value and type(one) is type(value)), value)


def _with_pieces_of_a_tested_kind(text: str, trace: Trace) -> Iterator[str]:
    """Yields the text with a piece made to pass a test that it failed, as `text[3:].isdigit()`."""
    for site, piece, _ in trace.comparisons:
        test = trace.sites[site].operator
        if test in _KINDS and type(piece) is str and piece[1:] and not getattr(piece, test)():
            for start in (text.find(piece), text.rfind(piece)) if piece in text != piece else ():
                yield text[:start] + _KINDS[test](piece) + text[start + len(piece) :]


def _with_numbers_at_limits(text: str, trace: Trace) -> Iterator[str]:
    """Yields the text with one of its numbers moved to a limit that it was compared with."""
    for site, *sides in trace.comparisons:
        if trace.sites[site].is_ordering and {*map(type, sides)} == {int}:
            for number in re.finditer(r"\d+", text):
                limit = sum(sides) - int(number[0])
                for near in (limit - 1, limit, limit + 1) if int(number[0]) in sides else ():
                    digits = str(max(near, 0)).zfill(len(number[0]) * number[0].startswith("0"))
                    yield text[: number.start()] + digits + text[number.end() :]


def _values_sought_instead(value: Any, source: ValueSource, trace: Trace) -> Iterator[Any]:
    """Yields what the solution compared this value with, or a text of the length that it wanted."""
    is_word = (
        isinstance(source, Text) and not source.parts and not {"letter", "roman"} & {*source.styles}
    )
    for _, left, right in trace.comparisons:
        for own, other in ((left, right), (right, left)):
            if is_number(own) and is_number(other) and own == value:
                near = (int(one) if one % 1 == 0 else one for one in (other, other - 1, other + 1))
                yield from filter(source.could_give, near)
            if is_number(own) and own == value and type(other) in (list, tuple):
                yield from filter(source.could_give, other)
            if source.is_menu or not is_word:
                continue
            if value and isinstance(own, str) and normalized(own) == normalized(value):
                members = list(other)[:20] if isinstance(other, list | tuple | dict) else [other]
                yield from (str(one) for one in members if isinstance(one, str) and one.isalnum())
            elif type(own) is type(other) is int and own == len(value) > 0 and 1 < other < 60:
                for size in (other - 1, other, other + 1):
                    yield "".join(itertools.islice(itertools.cycle(value), size)).strip()
