"""Collects the lines, branches and comparisons of one run of the instrumented solution."""

import contextlib
import operator
import re
from collections import Counter
from collections.abc import Callable, Container, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_MOST_COMPARISONS = 150  # of one run
_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "In": lambda one, other: one in other,
    "NotIn": lambda one, other: one not in other,
    "Is": operator.is_,
    "IsNot": operator.is_not,
}
DIVISIONS: dict[str, Callable[[Any, Any], Any]] = {
    "Mod": operator.mod,
    "FloorDiv": operator.floordiv,
    "Div": operator.truediv,
    "divmod": divmod,
}
AFFIX_TESTS = ("startswith", "endswith")
PATTERN_TESTS = ("fullmatch", "match", "search")
ORDERINGS = ("Lt", "LtE", "Gt", "GtE")

Comparison = tuple[int, Any, Any]  # the number of a site, and its two sides


class StopRun(BaseException):
    """Ends a run that takes too many steps, or waits for an answer that it will not get."""


class Site(NamedTuple):
    """Describes one comparison or look-up in the solution's code."""

    operator: str  # such as LtE, or Key for a look-up in a table
    line: int
    is_rule: bool = True  # It is not a loop's own test, whose limit says nothing of the inputs.
    keeps_best: bool = False  # It picks the better of two things, so a tie may go either way.

    @property
    def is_ordering(self) -> bool:
        return self.operator in ORDERINGS


def _parts_of_tuples_in(table: Any) -> dict[Any, None]:
    """Returns the items of all tuples in a collection, such as the keys of a table of pairs."""
    if type(table) not in (dict, list, tuple) or not all(type(one) is tuple for one in table):
        return {}
    return {part: None for one in table for part in one if isinstance(part, Hashable)}


@dataclass
class Trace:
    """Collects what one run did. The instrumented code calls its methods."""

    sites: list[Site]
    most_steps: int
    steps: int = 0
    lines: set[int] = field(default_factory=set)
    branches: set[tuple[Any, ...]] = field(default_factory=set)
    comparisons: list[Comparison] = field(default_factory=list)
    calls: list[tuple[str, tuple[Any, ...]]] = field(default_factory=list)
    successions: set[tuple[Any, ...]] = field(default_factory=set)  # of two results of one test
    latest_results: dict[int, bool] = field(default_factory=dict)  # by the test's site
    remainders: set[tuple[Any, ...]] = field(default_factory=set)
    is_arbitrary: bool = False  # A right program could well give another result.
    has_equal_pair: bool = False  # It picked the larger or the smaller of two equal numbers.
    ties: int = 0  # how often the run picked one of two things that are equally good
    flipped_ties: Container[int] = ()  # the ties at which the run is to pick the other thing
    copy_arguments: Callable[[Any], Any] | None = None  # Without it, `calls` stays empty.

    def count_step(self, line: int) -> bool:
        """Counts one step on this line, and stops a run that has taken too many."""
        self.lines.add(line)
        self.steps += 1
        if self.steps > self.most_steps:
            raise StopRun
        return True

    def note_call(self, name: str, *args: Any) -> None:
        if self.copy_arguments and len(self.calls) < 30:
            self.calls.append((name, self.copy_arguments(args)))

    def note_other_refusal(self, test: Callable[[], Any]) -> None:
        """Notes if an input that is being refused would be refused for another reason too."""
        with contextlib.suppress(Exception):
            self.is_arbitrary |= bool(test())

    def note_condition(self, line: int, column: int, value: Any) -> Any:
        self.branches.add((line, column, bool(value)))
        return value

    def compare(self, first_site: int, left: Any, *rights: Callable[[], Any]) -> Any:
        """Carries out and notes a chain of comparisons, whose sites have consecutive numbers."""
        for number, evaluate in enumerate(rights, first_site):
            site, right = self.sites[number], evaluate()
            result = _COMPARISONS[site.operator](left, right)
            self._note_comparison(number, left, right, result)
            if site.keeps_best and type(result) is bool and left == right:
                result = result != (self.ties in self.flipped_ties)
                self.ties, self.has_equal_pair = self.ties + 1, True
            if result is False:
                break
            left = right
        return result

    def _note_comparison(self, number: int, left: Any, right: Any, result: Any) -> None:
        """Notes the two sides and the branch, and whether two floats were equal only by luck."""
        if len(self.comparisons) < _MOST_COMPARISONS:
            if type(left) is type(right) is set and len(left) < 4:
                self.comparisons += [(number, one, right) for one in sorted(left, key=repr)]
            elif type(left) is tuple and (parts := _parts_of_tuples_in(right)):
                self.comparisons += [(number, one, parts) for one in left]
            elif type(left) is type(right) is tuple and left and right:
                self.comparisons.append((number, left[-1], right[-1]))
            else:
                self.comparisons.append((number, left, right))
        if type(result) is not bool:
            return
        # To match none of a menu's choices is no branch, unless there is code for it.
        site = self.sites[number]
        if site.is_rule and result != {"Eq": False, "NotEq": True}.get(site.operator):
            self.branches.add((number, result))
        if site.is_rule and number in self.latest_results:
            self.successions.add((number, self.latest_results[number], result))
        self.latest_results[number] = result
        if float in (type(left), type(right)) and {type(left), type(right)} <= {int, float}:
            is_exact = left == right and left == round(left, 2)
            self.is_arbitrary |= abs(left - right) <= 1e-9 * (abs(right) or 1e-3) and not is_exact

    def min_or_max(self, site: int, function: Callable[..., Any], one: Any, other: Any) -> Any:
        """Calls `min` or `max` on two values, and notes the branch that is hidden in the call."""
        if {type(one), type(other)} <= {int, float}:
            self._note_comparison(site, one, other, one < other)
            self.has_equal_pair |= one == other
        return function(one, other)

    def index_of_best(self, items: Any, best: Any) -> Any:
        """Returns the place of a largest or smallest item. Of several, it may be the last."""
        if type(items) not in (list, tuple) or items.count(best) < 2:
            return items.index(best)
        is_flipped, self.ties = self.ties in self.flipped_ties, self.ties + 1
        return len(items) - 1 - items[::-1].index(best) if is_flipped else items.index(best)

    def note_sought_item(self, site: int, collection: Any, item: Any) -> Any:
        """Notes the branch that is hidden in a call such as `collection.get(item)`."""
        if type(collection) in (dict, list, tuple) or type(collection) is type(item) is str:
            self._note_comparison(site, item, collection, item in collection)
        return item

    def note_operands(self, site: int, table: Any, key: Any) -> Any:
        """Notes a key and its table, or a text and what a test such as `endswith` seeks in it."""
        if len(self.comparisons) < _MOST_COMPARISONS:
            parts = _parts_of_tuples_in(table) if type(key) is tuple else {}
            self.comparisons += (
                [(site, one, parts) for one in key] if parts else [(site, key, table)]
            )
        return key

    def note_pattern(self, site: int, test: Callable[..., Any]) -> Callable[..., Any]:
        """Wraps a function such as `re.fullmatch`, to note its text and its pattern."""

        def noting(*args: Any, **options: Any) -> Any:
            found, owner = test(*args, **options), getattr(test, "__self__", None)
            if test in (re.fullmatch, re.match, re.search) and args[1:]:
                flags = args[2] if args[2:] else options.get("flags", 0)
                owner, args = re.compile(args[0], flags), args[1:]
            if isinstance(owner, re.Pattern) and args and type(args[0]) is str:
                self.note_operands(
                    site, "(?x)" * bool(owner.flags & re.VERBOSE) + owner.pattern, args[0]
                )
            return found

        return noting

    def wrap_sort_key(self, function: Callable[[Any], Any] | None, is_descending: bool) -> Any:
        """Wraps the `key=` of a sort, to count the items that tie and to flip them on request."""
        seen: Counter[str] = Counter()

        def counting_ties(item: Any) -> Any:
            key = function(item) if function else item
            seen[text := repr(key)] += 1
            is_flipped = seen[text] > 1 and self.ties in self.flipped_ties
            self.ties += seen[text] > 1
            rank = is_flipped * seen[text] * (1 if is_descending else -1)
            return (key, rank) if self.flipped_ties else key

        return counting_ties

    def round(self, number: Any, digits: Any = None) -> Any:
        """Rounds a number, and notes if it lay halfway, since it may then rightly go either way."""
        if type(number) is float and abs(number * 10 ** (digits or 0) % 1 - 0.5) < 1e-6:
            self.is_arbitrary = True
        return round(number, digits)

    def divide(self, place: tuple[int, int], operation: str, number: Any, divisor: Any) -> Any:
        """Divides, and notes if the number is at or beside a multiple, where programs go wrong."""
        if type(number) is type(divisor) is int and number + 1 >= divisor > 2:
            rest = number % divisor
            self.remainders.add((place, rest == 0, rest == 1, rest == divisor - 1))
        return DIVISIONS[operation](number, divisor)

    def power(self, base: Any, exponent: Any) -> Any:
        """Raises to a power, unless that would take very long without a step being counted."""
        if type(base) is type(exponent) is int and base.bit_length() * exponent > 20_000:
            raise StopRun
        return base**exponent
