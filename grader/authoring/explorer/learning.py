"""Learns from the solution's comparisons which constants belong to which slot."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import KeysView
from dataclasses import dataclass, field
from typing import Any

from . import hints
from .picks import Picks
from .slots import Number, Text, is_number
from .tracing import Site

_COLLECTIONS = (list, tuple, set, frozenset, dict, KeysView)
_MIRRORS = r"[=!]= \S*\[::-1\]|\[::-1\] [=!]=|[=!]= \S*reversed\(|[=!]= \w+\[(-|len)"
_MOST_OPTIONS = 40
_CASE_METHODS = r"\.(is)?(lower|upper|casefold|title|capitalize|swapcase)\(|'[a-z]+[A-Z]+'"
_SEEKS = r"\.(?:count|r?find|index|startswith|endswith|replace|split)\("
_SOUGHT = rf"{_SEEKS}'([^\\ ])'|'([^\\])' (?:not )?in "
_RELATIONS = {  # the code that shows how two texts may have to relate
    "piece": rf"{_SEEKS}[a-z]|\] == [a-z]|if \S+ in [a-z]",
    "shuffled": r"(sorted|Counter|set)\(.*\) == ",
}
_DIVISOR = r"(?: %=? | //=? | / (?=100\b)|divmod\(\w+, )([1-9]\d{0,5})\b"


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
    return str(value).strip().lower() if isinstance(value, str) else value


class Lessons:
    """Watches runs, and then gives the slots their options, limits and alphabets.

    `code` is the part of the `tree` that the subject can reach.
    """

    def __init__(self, sites: list[Site], tree: ast.Module, code: str) -> None:
        values: list[Any] = [n.value for n in ast.walk(tree) if isinstance(n, ast.Constant)]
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
        """Notes for each side of a run's comparisons whether it was a constant or an input."""
        sources: dict[Any, dict[Number | Text, None]] = defaultdict(dict)
        for slot, values in picks.taken.items():
            if isinstance(slot, Number | Text):
                self._known[slot] = None
                for value in (*values, *picks.shown.get(slot, ())):
                    sources[folded(value)][slot] = None
        seen: set[tuple[int, int]] = set()
        met: dict[tuple[int, int], dict[Number | Text, None]] = defaultdict(dict)
        for site, *pair in comparisons:
            for side, value in enumerate(pair):
                operand = self._operands[site, side]
                if is_number(value) or isinstance(value, str):
                    slots = sources.get(folded(value), {})
                    met[site, side] |= slots if len(slots) == 1 else {}
                    # Only the first time counts, since a recursion then changes the value. And a
                    # variable often starts as 0 or as an empty text, before anything is typed.
                    if (site, side) not in seen and (value or slots or not operand.times):
                        operand.times += 1
                        operand.times_derived += bool(value) and not slots
                        seen.add((site, side))
                self._note_value(operand, value)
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
        """Tells each slot what the runs so far, and the code, show about its values."""
        for (number, side), operand in list(self._operands.items()):
            if (site := self._sites[number]).is_rule and operand.values:
                self._teach_from(site, side, operand, self._operands[number, 1 - side])
        for slot in self._known:
            if isinstance(slot, Text):
                self._teach_text(slot, self._code)
        for slot in (numbers := [one for one in self._known if isinstance(one, Number)]):
            slot.divisors = [*map(int, re.findall(_DIVISOR, self._code))]
            slot.scale = self._largest if self._largest > 100 else 0
            if not numbers[1:] and re.search(r" (//|%)=? |str\(", self._code):
                slot.scale = max(slot.scale, 400)  # It may take a long number apart.
            if not numbers[1:] and re.search(r" (//|%)=? |str\(|range\(|while ", self._code):
                # A loop goes wrong at its smallest count, and a search for a divisor at a square.
                squares = (4, 9, 25) if re.search(" % [a-z]", self._code) else ()
                slot.edges = slot.edges or (1, 2, *squares)

    def _teach_text(self, slot: Text, code: str) -> None:
        slot.alphabet, slot.keywords = "".join(self._characters)[:16], list(self._keywords)[:6]
        slot.lengths = [*map(int, re.findall(r"len\(\w+\) [<>=!]=? (\d\d?)\b", code))]
        slot.has_capitals = bool(re.search(_CASE_METHODS, code)) and not slot.options
        if slot.is_free and not slot.options and ".isal" in code:
            minds_digits = re.search("isalnum|isdigit", code)
            slot.signs = ["punctuated", "with digits"] if minds_digits else ["punctuated"]
        slot.ignores_case |= type(slot) is Text and ".lower() " in code
        slot.relations = [name for name, sign in _RELATIONS.items() if re.search(sign, code)]
        if slot.is_free and slot.styles and re.search(_MIRRORS, code):
            phrases = ["mirrored phrase"] if re.search(r"\.(replace|split|isal\w+)\(", code) else []
            slot.styles = list(dict.fromkeys([*slot.styles, "palindrome", *phrases]))

    def _teach_from(self, site: Site, side: int, known: Operand, given: Operand) -> None:
        """Gives the values of the side `known` to the slots whose values are the side `given`."""
        values = list(known.values)
        texts = [value for value in values if isinstance(value, str)]
        if not known.is_constant:
            # An answer that is compared with worked-out digits, such as a secret, is one like them.
            if site.operator in ("Eq", "NotEq") and texts == values and "".join(texts).isdigit():
                for slot in [] if given.is_constant else given.slots:
                    if isinstance(slot, Text) and not slot.examples:
                        slot.styles, slot.examples, slot.is_free = [], [*map(str, texts)], False
        elif site.is_order:
            needs_lower = site.operator in (("Lt", "GtE") if side else ("Gt", "LtE"))
            for slot in (one for one in given.slots if isinstance(one, Number)):
                for limit in filter(is_number, values):
                    slot.note_limit(limit, needs_lower)
        elif not (site.operator == "Key" and known.is_list):
            if site.operator in ("In", "NotIn") and known.times and len(texts) == 1:
                values = texts = list(texts[0])
            if {len(str(one)) for one in given.values} == {1}:
                self._characters |= dict.fromkeys(one for one in texts if len(one) == 1)
            elif not given.slots:
                folds = re.search(_CASE_METHODS, self._code)
                self._keywords |= {t.lower() if folds else t: None for t in texts if t.isalpha()}
            # A sign that is sought inside a text is not one of the values that the text may be.
            is_sign = site.operator in ("In", "NotIn") and not side and not "".join(texts).isalnum()
            for slot in [] if is_sign and texts else given.slots:
                _add_options(
                    slot, texts if isinstance(slot, Text) else [*filter(is_number, values)]
                )


def _add_options(slot: Number | Text, values: list[Any]) -> None:
    """Adds the values to the slot's options, with the other choices that its screen offers."""
    options = {folded(one): one for one in slot.options}
    if not set(map(folded, values)) - options.keys() or len(options) + len(values) > _MOST_OPTIONS:
        return
    for value in values:
        options.setdefault(folded(value), value)
    has_parts = isinstance(slot, Text) and slot.parts
    for one in [] if has_parts else hints.offered(list(options.values()), slot.screen):
        if isinstance(slot, Number):
            options |= {int(one): int(one)} if one.isdigit() else {}
        elif folded(one) not in options or slot.ignores_case:
            options[folded(one)] = one
    slot.options = list(options.values())
    if isinstance(slot, Text) and all(str(one).isdigit() for one in slot.options):
        slot.styles, slot.examples, slot.is_free = [], list(slot.options), False  # such as a PIN
    slot.is_menu = len(options) > 1 and not slot.limits and not has_parts
    if slot.is_menu:
        slot.granted = [one for one in slot.granted if one == "other"]
