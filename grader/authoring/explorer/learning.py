"""Learns from the solution's comparisons which constants belong to which slot."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import KeysView
from dataclasses import dataclass, field
from typing import Any

from . import hints
from .answers import Answer
from .picks import Picks
from .slots import Number, Text, is_number
from .tracing import Site

_COLLECTIONS = (list, tuple, set, frozenset, dict, KeysView)
_MIRRORS = r"[=!]= \S*\[::-1\]|\[::-1\] [=!]=|[=!]= \S*reversed\(|[=!]= \w+\[(-|len)"
_MOST_OPTIONS = 40
_CASE_METHODS = r"\.(is)?(lower|upper|casefold|title|capitalize|swapcase)\(|'[a-z]+[A-Z]+'"
_SOUGHT = (
    r"\.(?:count|r?find|index|startswith|endswith|replace|split)\('([^\\ ])'|'([^\\])' (?:not )?in "
)


@dataclass
class Operand:
    """Sums up the values that stood on one side of one comparison."""

    is_constant: bool = True  # Each was one of the code's constants, or a collection of such.
    is_list: bool = False
    values: dict[Any, None] = field(default_factory=dict)  # or the members of each
    times: int = 0
    times_derived: int = 0  # how often it was no slot's value
    sources: Counter[Number | Text] = field(default_factory=Counter)

    @property
    def slots(self) -> list[Number | Text]:
        """Returns the slots whose values arrive here unchanged."""
        if self.times_derived * 20 > self.times:
            return []
        most = max(self.sources.values(), default=0)
        return [slot for slot, times in self.sources.items() if times * 5 > most]


def folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


class Lessons:
    """Watches runs, and then gives the slots their options, limits and alphabets.

    `code` is the part of the `tree` that the subject can reach.
    """

    def __init__(self, sites: list[Site], tree: ast.Module, code: str) -> None:
        values: list[Any] = [
            node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)
        ]
        numbers = [number for value in values if is_number(value) for number in (value, -value)]
        self._constants = {*numbers, *(value for value in values if isinstance(value, str))}
        self._largest = max(numbers, default=0)
        self._sites, self._code = sites, code
        self._operands: dict[tuple[int, int], Operand] = defaultdict(Operand)
        self._known: dict[Number | Text, None] = {}
        self._keywords: dict[str, None] = {}
        self._characters = dict.fromkeys("".join(map("".join, re.findall(_SOUGHT, code))))

    def is_constant(self, site: int, side: int) -> bool:
        return self._operands[site, side].is_constant

    def observe(self, comparisons: list[tuple[int, Any, Any]], picks: Picks) -> None:
        sources: dict[Any, dict[Number | Text, None]] = defaultdict(dict)
        for slot, values in picks.taken.items():
            if isinstance(slot, Number | Text):
                self._known[slot] = None
                for value in (*values, *picks.shown.get(slot, ())):
                    sources[folded(value)][slot] = None
        seen: set[int] = set()
        met: dict[tuple[int, int], dict[Number | Text, None]] = defaultdict(dict)
        for site, *pair in comparisons:
            for side, value in enumerate(pair):
                operand = self._operands[site, side]
                if is_number(value) or isinstance(value, str):
                    slots = sources.get(folded(value), {})
                    met[site, side] |= slots if len(slots) == 1 else {}
                    # Only the first time counts, since a recursion then changes the value. And a
                    # variable often starts as 0 or as an empty text, before anything is typed.
                    operand.times += site not in seen
                    operand.times_derived += site not in seen and bool(value) and not slots
                self._note_value(operand, value)
            seen.add(site)
        for place, slots in met.items():
            self._operands[place].sources.update(list(slots))

    def _note_value(self, operand: Operand, value: Any) -> None:
        members: Any = [None]
        if is_number(value) or isinstance(value, str):
            members = [value]
        elif operand.is_constant and isinstance(value, _COLLECTIONS):
            members = sorted(value, key=repr) if isinstance(value, set | frozenset) else value
            operand.is_list = isinstance(value, list | tuple)
        operand.is_constant = operand.is_constant and all(
            type(one) in (int, float, str) and one in self._constants for one in members
        )
        if operand.is_constant or (len(operand.values) < 30 and isinstance(value, str)):
            operand.values.update(dict.fromkeys(members))

    def teach(self) -> None:
        for (number, side), operand in list(self._operands.items()):
            if (site := self._sites[number]).is_rule and operand.values:
                self._teach_from(site, side, operand, self._operands[number, 1 - side])
        lengths = re.findall(r"len\(\w+\) [<>=!]=? (\d\d?)\b", self._code)
        divisors = re.findall(
            r"(?: %=? | //=? | / (?=100\b)|divmod\(\w+, )([1-9]\d{0,5})\b", self._code
        )
        for slot in self._known:
            if isinstance(slot, Text):
                slot.alphabet, slot.lengths = "".join(self._characters)[:16], [*map(int, lengths)]
                slot.has_capitals = bool(re.search(_CASE_METHODS, self._code)) and not slot.options
                slot.keywords = list(self._keywords)[:6]
                if slot.is_free and slot.styles and re.search(_MIRRORS, self._code):
                    drops_spaces = re.search(r"\.(replace|split|isal\w+)\(", self._code)
                    more = ["palindrome", "mirrored phrase"] if drops_spaces else ["palindrome"]
                    slot.styles = list(dict.fromkeys([*slot.styles, *more]))
                slot.has_signs = slot.is_free and not slot.options and ".isal" in self._code
            else:
                slot.divisors = [*map(int, divisors)]
                slot.scale = self._largest if self._largest > 100 else 0
        numbers = [slot for slot in self._known if isinstance(slot, Number)]
        # A program that takes its only number apart needs a long one, and the very smallest.
        if len(numbers) == 1 and re.search(r" (//|%)=? |str\(", self._code):
            # To look for a divisor goes wrong at a square.
            only, smallest = (
                numbers[0],
                (1, 2, 4, 9, 25) if re.search(" % [a-z]", self._code) else (1, 2),
            )
            only.scale, only.edges = max(only.scale, 400), only.edges or smallest

    def _teach_from(self, site: Site, side: int, known: Operand, given: Operand) -> None:
        values = list(known.values)
        texts = [value for value in values if isinstance(value, str)]
        if not known.is_constant:
            # An answer that is compared with worked-out digits, such as a secret, is one like them.
            if site.operator in ("Eq", "NotEq") and texts == values and "".join(texts).isdigit():
                for slot in [] if given.is_constant else given.slots:
                    if isinstance(slot, Text) and not slot.examples:
                        slot.styles, slot.examples, slot.is_free = [], [*map(str, texts)], False
        elif site.is_order:
            for slot in (one for one in given.slots if isinstance(one, Number)):
                for limit in filter(is_number, values):
                    slot.note_limit(
                        limit, site.operator in (("Lt", "GtE") if side else ("Gt", "LtE"))
                    )
        elif not (site.operator == "Key" and known.is_list):
            if site.operator in ("In", "NotIn") and known.times and len(texts) == 1:
                values = texts = list(texts[0])
            if {len(str(one)) for one in given.values} == {1}:
                self._characters |= dict.fromkeys(one for one in texts if len(one) == 1)
            elif not given.slots:
                folds = re.search(_CASE_METHODS, self._code)
                self._keywords |= {t.lower() if folds else t: None for t in texts if t.isalpha()}
            for slot in given.slots:
                _add_options(
                    slot, [v for v in values if isinstance(v, str) == isinstance(slot, Text)]
                )


def _add_options(slot: Number | Text, values: list[Any]) -> None:
    options = {folded(one): one for one in slot.options}
    if not set(map(folded, values)) - options.keys() or len(options) + len(values) > _MOST_OPTIONS:
        return
    for value in values:
        options.setdefault(folded(value), value)
    has_parts = isinstance(slot, Answer) and slot.parts
    for one in [] if has_parts else hints.offered(list(options.values()), slot.screen):
        if isinstance(slot, Number):
            options |= {int(one): int(one)} if one.isdigit() else {}
        elif folded(one) not in options or (isinstance(slot, Answer) and slot.ignores_case):
            options[folded(one)] = one
    slot.options = list(options.values())
    if isinstance(slot, Text) and all(str(one).isdigit() for one in slot.options):
        slot.styles, slot.examples, slot.is_free = [], list(slot.options), False  # such as a PIN
    slot.is_menu = len(options) > 1 and not slot.limits and not has_parts
    if slot.is_menu:
        slot.granted = [one for one in slot.granted if one == "other"]
