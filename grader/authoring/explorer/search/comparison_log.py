"""Learns from the solution's comparisons which of its constants each input is tested against."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, KeysView
from dataclasses import dataclass, field
from typing import Any

from ..inputs.answers import Answer
from ..running.trace import AFFIX_TESTS, PATTERN_TESTS, Comparison, Site
from ..values.menus import menu_choices
from ..values.numbers import Number, is_number
from ..values.sources import EdgeCase, ValueChooser
from ..values.texts import Text
from .code_clues import CodeClues

_COLLECTIONS = (list, tuple, set, frozenset, dict, KeysView)
_MOST_OPTIONS = 40
Place = tuple[int, int]  # the number of a comparison's site, and 0 or 1 for its left or right side


@dataclass
class Operand:
    """Sums up the values that stood on one side of one comparison, in all runs."""

    is_constant: bool = True  # Each was one of the code's constants, or a collection of such.
    is_list: bool = False
    values: dict[Any, None] = field(default_factory=dict)  # or the members of each collection
    runs: int = 0
    runs_worked_out: int = 0  # In so many runs, the value was none of the inputs.
    runs_by_source: Counter[Number | Text] = field(default_factory=Counter)

    @property
    def sources(self) -> list[Number | Text]:
        """Returns the sources of the inputs that arrive here unchanged in nearly every run."""
        if self.runs_worked_out * 20 > self.runs:
            return []
        most = max(self.runs_by_source.values(), default=0)
        return [source for source, runs in self.runs_by_source.items() if runs * 5 > most]


def normalized(value: Any) -> Any:
    """Returns a text in small letters and without outer spaces, and any other value as it is."""
    return str(value).strip().lower() if isinstance(value, str) else value


class ComparisonLog:
    """Watches the comparisons of many runs, and then gives the sources their options and limits.

    `code` is the part of the solution `tree` that the cases can reach.
    """

    def __init__(self, sites: list[Site], tree: ast.Module, code: str) -> None:
        values: list[Any] = [n.value for n in ast.walk(tree) if isinstance(n, ast.Constant)]
        numbers = [number for value in values if is_number(value) for number in (value, -value)]
        texts = [value for value in values if isinstance(value, str)]
        tables = re.findall(r"'([^'\n]+)'\.split\(", ast.unparse(tree))  # "red green".split()
        self._constants = {*numbers, *texts, *re.findall(r"[^\s,;]+", " ".join(tables))}
        self._sites = sites
        self._clues = CodeClues(code, tree)
        self._operands: dict[Place, Operand] = defaultdict(Operand)
        self._sources: dict[Number | Text, None] = {}

    def is_constant(self, site: int, side: int) -> bool:
        return self._operands[site, side].is_constant

    def record_run(self, comparisons: list[Comparison], chooser: ValueChooser) -> None:
        """Notes for each side of a run's comparisons whether it was a constant or an input."""
        sources_by_value = self._sources_by_value(chooser)
        counted: set[Place] = set()
        changed: set[Place] = set()
        arrived: dict[Place, dict[Number | Text, None]] = defaultdict(dict)
        for site, *pair in self._without_first_tests(comparisons):
            for side, value in enumerate(pair):
                operand = self._operands[site, side]
                if is_number(value) or isinstance(value, str):
                    sources = sources_by_value.get(normalized(value), {})
                    # A variable that has counted down to 0, or to another input, holds no input.
                    if value and not sources:
                        changed.add((site, side))
                    elif value and len(sources) == 1 and (site, side) not in changed:
                        arrived[site, side] |= sources
                    # Only the first time counts, since a recursion then changes the value. And a
                    # variable often starts as 0 or as an empty text, before anything is typed.
                    if (site, side) not in counted and (value or sources or not operand.runs):
                        operand.runs += 1
                        operand.runs_worked_out += bool(value) and not sources
                        counted.add((site, side))
                self._record_value(operand, value)
        for place, sources in arrived.items():
            self._operands[place].runs_by_source.update(list(sources))

    def _without_first_tests(self, comparisons: list[Comparison]) -> Iterator[Comparison]:
        """Leaves out the first of several tests such as `again == "y"`, if it has only constants.

        The variable was then set before its loop, and holds no input yet.
        """
        times, seen = Counter(site for site, _, _ in comparisons), set()
        for site, left, right in comparisons:
            is_first_of_several = site not in seen and times[site] > 1
            is_constant = all(
                type(one) in (int, str) and one in self._constants for one in (left, right)
            )
            seen.add(site)
            if not (is_first_of_several and is_constant and not self._sites[site].is_ordering):
                yield site, left, right

    def _sources_by_value(self, chooser: ValueChooser) -> dict[Any, dict[Number | Text, None]]:
        """Returns for each number and text of a case the sources that gave it."""
        found: dict[Any, dict[Number | Text, None]] = defaultdict(dict)
        for source, values in chooser.taken.items():
            if isinstance(source, Number | Text):
                self._sources[source] = None
                for value in (*values, *chooser.typed.get(source, ())):
                    found[normalized(value)][source] = None
        return found

    def _record_value(self, operand: Operand, value: Any) -> None:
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

    def update_sources(self) -> None:
        """Tells each source what the runs so far, and the code, show about its values."""
        for (number, side), operand in list(self._operands.items()):
            site, opposite = self._sites[number], self._operands[number, 1 - side]
            if not site.is_rule or not operand.values:
                continue
            is_searched_text = site.operator in ("In", "NotIn") and side == 1 and operand.runs
            if is_searched_text and not operand.sources:
                _guess_letters_of_secret(operand, opposite)
            if site.operator in PATTERN_TESTS:
                for source in (one for one in opposite.sources if side and isinstance(one, Text)):
                    source.patterns |= dict.fromkeys(operand.values, site.operator)
            elif site.operator in AFFIX_TESTS:
                self._clues.add_frames(
                    site.operator, operand.values if operand.is_constant and not side else ()
                )
            elif not operand.is_constant:
                _imitate_worked_out_digits(site, operand, opposite)
            elif site.is_ordering:
                _add_limits(site, side, operand, opposite, self._clues.infinity)
            elif not (site.operator == "Key" and operand.is_list):
                self._add_sought_values(site, side, operand, opposite)
        self._clues.apply_to(list(self._sources))

    def _add_sought_values(self, site: Site, side: int, constant: Operand, given: Operand) -> None:
        """Makes the constants of an `==` or an `in` the options of the input that is tested."""
        values, is_membership = list(constant.values), site.operator in ("In", "NotIn")
        texts = [value for value in values if isinstance(value, str)]
        if is_membership and constant.runs and side == 1 and len(texts) > 1:
            return  # Each run has another text, so it is a secret and no list of options.
        if (
            is_membership and constant.runs and side == 1 and len(texts) == 1
        ):  # as in `letter in "aeiou"`
            values = texts = list(texts[0])
        if {len(str(one)) for one in given.values} == {1}:
            self._clues.add_characters(one for one in texts if len(one) == 1)
        elif not given.sources or (is_membership and side == 0):
            self._clues.add_keywords(one for one in texts if one.isalpha())
        # A sign that is sought inside a text is not one of the values that the text may be.
        if is_membership and side == 0 and texts and not "".join(texts).isalnum():
            return
        for source in given.sources:
            _add_options(
                source, texts if isinstance(source, Text) else [*filter(is_number, values)]
            )
            source.is_menu &= not (is_membership and side == 0)  # It may hold more than these.


def _imitate_worked_out_digits(site: Site, worked_out: Operand, given: Operand) -> None:
    """Makes an answer that is compared with worked-out digits, such as a secret, look like them."""
    values = list(worked_out.values)
    are_digits = all(isinstance(value, str) for value in values) and "".join(values).isdigit()
    if site.operator in ("Eq", "NotEq") and are_digits and not given.is_constant:
        for source in given.sources:
            if isinstance(source, Text) and not source.examples:
                source.styles, source.examples = [], list(map(str, values))
                source.may_change_style = False


def _guess_letters_of_secret(whole: Operand, sought: Operand) -> None:
    """Makes an answer a single letter if it is sought in a secret word, as in hangman."""
    for source in sought.sources:
        if isinstance(source, Answer) and source.secret_word in whole.values:
            source.styles, source.may_change_style = ["letter"], False


def _add_limits(site: Site, side: int, constant: Operand, given: Operand, infinity: float) -> None:
    """Makes the constants of a `<` or a `>` limits of the numbers on its other side."""
    needs_lower = site.operator in (("Lt", "GtE") if side else ("Gt", "LtE"))
    for source in given.sources:
        if isinstance(source, Number):
            for limit in filter(is_number, constant.values):
                if limit < infinity:
                    source.add_limit(limit, needs_lower)


def _add_options(source: Number | Text, values: list[Any]) -> None:
    """Adds the values to a source's options, with the other choices that its screen offers."""
    options = {normalized(one): one for one in source.options}
    if set(map(normalized, values)) <= options.keys() or len(options) + len(values) > _MOST_OPTIONS:
        return
    for value in values:
        options.setdefault(normalized(value), value)
    has_parts = isinstance(source, Text) and source.parts
    for choice in [] if has_parts else menu_choices(list(options.values()), source.screen):
        if isinstance(source, Number):
            options |= {int(choice): int(choice)} if choice.isdigit() else {}
        elif normalized(choice) not in options or source.ignores_case:
            options[normalized(choice)] = choice
    source.options = list(options.values())
    if isinstance(source, Text) and all(str(one).isdigit() for one in source.options):  # as a PIN
        source.styles, source.examples, source.may_change_style = [], list(source.options), False
    has_others = not options.keys() >= set(map(normalized, source.shown))
    source.is_menu = len(options) > 1 and not (source.limits or has_parts or has_others)
    if source.is_menu:
        source.allowed_kinds = [kind for kind in source.allowed_kinds if kind == EdgeCase.OTHER]
