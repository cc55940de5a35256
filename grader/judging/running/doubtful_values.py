"""Asks about results for which equality with the solution's does not settle the verdict."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...results import Topic
from ...sandbox.replies import Outcome
from .failure import Failure
from .questions import question
from .values import canonical, is_number, same, show

_ENOUGH_ENTRIES = 3  # Two entries are always in one order or the other.
_ROUNDING_REST = 1e-12  # of the largest result of a function


def shared_part_doubt(call: str, got: Outcome, due: Outcome) -> Failure | None:
    """Returns a doubt if the result holds one list twice, where the solution's has two lists."""
    if not got.has_shared_part or due.has_shared_part:
        return None
    forms = "each inner list is a list of its own", "one list stands in several places"
    return Failure(
        f"{call} gave {show(got.value)}, in which {forms[1]}. A change to one changes them all.",
        hint="Does * or a variable repeat one list, where each place needs a new one?",
        doubtful=True,
        questions=(question(Topic.PRODUCT, forms, [forms]),),
    )


def none_doubt(call: str, name: str, got: Outcome) -> Failure:
    """Returns the doubt about a value where `name`, which also gives values, should give None."""
    return Failure(
        f"{call} gave {show(got.value)}, but None was due.",
        doubtful=True,
        questions=(
            question(
                Topic.PRODUCT,
                [name, canonical(got.value)],
                [(f"{call} gives None", f"it gives {show(got.value)}")],
            ),
        ),
    )


def order_doubt(
    call_of: Callable[[int], str], gots: Sequence[Outcome], dues: Sequence[Outcome]
) -> Failure | None:
    """Returns a doubt if the solution's dictionaries are all sorted, and the student's are not.

    Equal dictionaries may differ in order, but sorting one may be just what was asked for.
    """
    tables = [due.value for due in set(dues) if type(due.value) is dict]
    if max(map(len, tables), default=0) < _ENOUGH_ENTRIES:
        return None
    if not (orders := set.intersection(*(set(_orders_of(table)) for table in tables))):
        return None
    for number, (got, due) in enumerate(zip(gots, dues, strict=True)):
        if type(got.value) is dict and orders.isdisjoint(_orders_of(got.value)):
            keys = show(list(due.value)), show(list(got.value))
            text = f"{call_of(number)} has its keys in the order {keys[1]}, and not {keys[0]}."
            asked = question(Topic.ITEM_ORDER, "an unsorted dictionary", [keys])
            return Failure(text, doubtful=True, questions=(asked,))
    return None


def rounding_rests(gots: Sequence[Outcome], dues: Sequence[Outcome]) -> list[int]:
    """Lists the cases whose two results differ, but are both next to nothing beside the others.

    The sine of 180 degrees is 1e-16 by one formula and 6e-17 by another, and both mean 0.
    """
    sizes = [abs(due.value) for due in set(dues) if type(due.value) is float]
    if not (limit := _ROUNDING_REST * max(filter(math.isfinite, sizes), default=0)):
        return []
    return [
        number
        for number, (got, due) in enumerate(zip(gots, dues, strict=True))
        if type(due.value) is float
        and is_number(got.value)
        and max(abs(got.value), abs(due.value)) < min(limit, _ROUNDING_REST)
        and not same(got.value, due.value, None)
    ]


def rest_doubt(call: str, got: Outcome, due: Outcome) -> Failure:
    """Returns the doubt about a case that `rounding_rests` has listed."""
    values = show(due.value), show(got.value)
    return Failure(
        f"{call} gave {values[1]}, and the solution {values[0]}. Both may mean 0.",
        doubtful=True,
        questions=(question(Topic.OTHER_FORM, "a number next to 0", [values]),),
    )


def _orders_of(table: dict[Any, Any]) -> Iterator[tuple[str, bool]]:
    """Yields each way in which a dictionary is sorted: by keys or values, and up or down."""
    for part, column in (("keys", list(table)), ("values", list(table.values()))):
        with contextlib.suppress(TypeError, ValueError):  # The items have no order.
            yield from (
                (part, down) for down in (False, True) if column == sorted(column, reverse=down)
            )
