"""The values on a program's screens, in families: those that stand after the same words.

A value is a number, or a word that the program has worked out and not written in its source.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from ..answers.tokens import Token
from .steps import Line, Moment, Phrase, Screens

_BETWEEN_ITEMS = re.compile(r"""[\s,;|'"$€£%.]*|[-/:]""")
_ARROW = re.compile(r"\s*(-+>|=>|→)\s*")
_ENTRY = re.compile(r"""['"]?\s*[:=]\s*""")  # as in {'go': 3}
_MAX_ANSWERS_BACK = 20


@dataclass(eq=False)
class Value:
    """`before` and `after` are the words between it and its neighbours on the line."""

    token: Token
    moment: Moment
    line: Line
    family: Hashable
    before: Phrase
    after: Phrase = ()
    column: int = 0


Family = dict[Moment, list[Value]]


def values_in(screens: Screens, is_value: Callable[[Token], bool]) -> dict[Moment, list[Value]]:
    return {
        moment: [value for line in lines for value in _on_line(line, moment, is_value)]
        for moment, lines in screens.items()
    }


def _on_line(line: Line, moment: Moment, is_value: Callable[[Token], bool]) -> list[Value]:
    found: list[Value] = []
    words: list[str] = []
    for token in line.tokens:
        if not is_value(token):
            words.append(str(token.value))
            continue
        family: Hashable = tuple(words)
        if found:
            last = found[-1]
            last.after = tuple(words)
            is_entry = last.token.is_word and not token.is_word and _ENTRY.fullmatch(token.gap)
            if words in ([], ["and"]) and (is_entry or _parts_items(token)):
                family = last.family
            elif not words:
                family = found[0].family, token.gap.strip()
        found.append(Value(token, moment, line, family, tuple(words), column=len(found)))
        words = []
    if found:
        found[-1].after = tuple(words)
    if found and not found[0].before and found[0].after not in ((), ("and",)):
        for value in found:  # with nothing before it, as in "3 apples", the next word tells
            value.family = ("", found[0].after[0]) if value.family == () else value.family
    return found


def _parts_items(token: Token) -> bool:
    """Whether the gap before it is one between the items of a list."""
    is_arrow = not token.is_word and _ARROW.fullmatch(token.gap)
    return bool(is_arrow or _BETWEEN_ITEMS.fullmatch(token.gap))


def grouped_by(values: Iterable[Value], key: Callable[[Value], Hashable]) -> list[Family]:
    families: dict[Hashable, Family] = {}
    for value in values:
        families.setdefault(key(value), {}).setdefault(value.moment, []).append(value)
    return list(families.values())


def slots_of(family: Family, from_end: bool = False) -> list[Family]:
    """Its first value at each moment, its second, and so on."""
    lists = {moment: own[::-1] if from_end else own for moment, own in family.items()}
    return [
        {moment: [own[place]] for moment, own in lists.items() if place < len(own)}
        for place in range(max(map(len, lists.values())))
    ]


def members(family: Family) -> list[Value]:
    return [value for own in family.values() for value in own]


def tokens_of(values: Iterable[Value]) -> list[Token]:
    return [value.token for value in values]


def in_every_run(family: Family, runs: int) -> bool:
    return len({moment.run for moment in family}) == runs


def is_constant(family: Family) -> bool:
    return len({tuple(value.token.value for value in own) for own in family.values()}) == 1


def is_echo(family: Family) -> bool:
    """True if it always repeats the same one of the inputs, or all of them as they were typed."""
    ways: set[Hashable] | None = None
    for moment, own in family.items():
        here = set(_echoes(moment, tuple(value.token.value for value in own)))
        if not (ways := here if ways is None else ways & here):
            return False
    return True


def _echoes(moment: Moment, shown: tuple[Decimal | str, ...]) -> Iterator[Hashable]:
    typed = moment.typed
    for number in [*range(min(len(typed), _MAX_ANSWERS_BACK)), *[-1] * bool(typed)]:
        if shown == typed[number]:
            yield number
        if len(set(shown)) == 1:
            yield from ((number, at) for at, one in enumerate(typed[number]) if one == shown[0])
    # The first answer may be a count, and the last one the signal to stop.
    for start, end in ((0, None), (1, None), (0, -1)):
        if shown == tuple(one for answer in typed[start:end] for one in answer):
            yield "all", start, end
