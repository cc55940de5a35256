"""Asks about results that agree with the solution's, or are free, and yet may be wrong."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from ...results import Topic
from ...sandbox.replies import Outcome
from .batch import Batch
from .failure import Failure
from .questions import question
from .values import canonical, fingerprint, same, show

_ENOUGH_ENTRIES = 3  # Two entries are always in one order or the other.

Order = tuple[str, bool]  # what a dictionary is sorted by, and whether downwards


def value_doubts(
    batch: Batch, gots: Sequence[Outcome], dues: Sequence[Outcome], rest_limit: float | None
) -> dict[int, Failure]:
    """Returns the doubts about a function's results, by the number of the case.

    Floats below `rest_limit` stand for 0. It is None where the author has set a tolerance.
    """
    doubts: dict[int, Failure] = {}
    if all(isinstance(due.value, int | str) and not due.rests_on_a_set for due in set(dues)):
        return doubts  # This saves much time.
    orders = _orders_on_purpose(batch, dues)
    for number, (got, due) in enumerate(zip(gots, dues, strict=True)):
        if got.has_shared_part and (doubt := shared_part_doubt(batch.show(number), got, due)):
            doubts[number] = doubt
        elif rest_limit is not None and _is_false_zero(got, due, rest_limit):
            doubts[number] = _doubt(batch.show(number), got, due, Topic.OTHER_FORM, "0")
        elif due.rests_on_a_set and not same(got.value, due.value, None):
            key = canonical(got.value)
            doubts[number] = _doubt(batch.show(number), got, due, Topic.OTHER_FORM, key)
        elif (orders and _is_unsorted(got, orders)) or _may_need_order(got, due):
            doubts[number] = _doubt(batch.show(number), got, due, Topic.ITEM_ORDER, "unsorted")
    return doubts


def shared_part_doubt(call: str, got: Outcome, due: Outcome) -> Failure | None:
    """Returns a doubt if the result holds one list twice, where the solution's has two lists."""
    if not got.has_shared_part or due.has_shared_part:
        return None
    forms = "each inner list is a list of its own", "one list stands in several places"
    return Failure(
        f"{call} gave {show(got.value)}, in which {forms[1]}. A change to one changes them all.",
        hint="Does * or a variable repeat one list, where each place needs a new one?",
        behaviour=fingerprint(forms),
        doubtful=True,
        questions=(question(Topic.PRODUCT, forms, [forms]),),
    )


def none_doubt(call: str, name: str, got: Outcome) -> Failure:
    """Returns the doubt about a value where `name`, which also gives values, should give None."""
    key = [name, canonical(got.value)]
    columns = [(f"{call} gives None", f"it gives {show(got.value)}")]
    return Failure(
        f"{call} gave {show(got.value)}, but None was due.",
        behaviour=fingerprint(key),
        doubtful=True,
        questions=(question(Topic.PRODUCT, key, columns),),
    )


def _doubt(call: str, got: Outcome, due: Outcome, topic: Topic, key: str) -> Failure:
    own, right = show(got.value), show(due.value)
    return Failure(
        f"{call} gave {own}, where the solution gives {right}.",
        behaviour=fingerprint([call, own]),
        doubtful=True,
        questions=(question(topic, key, [(right, own)]),),
    )


def _is_false_zero(got: Outcome, due: Outcome, limit: float) -> bool:
    """Says whether 0 stands for a tiny float that is not small beside the other results."""
    is_zero = type(got.value) in (int, float) and got.value == 0
    return is_zero and type(due.value) is float and abs(due.value) > limit


def _may_need_order(got: Outcome, due: Outcome) -> bool:
    """Says whether the solution's set came out sorted, as small numbers do, and the result did not.

    The author may have relied on that.
    """
    if not due.has_free_order or same(got.value, due.value, None):
        return False
    return all(type(item) is int for item in due.value) and [*due.value] == sorted(due.value)


def _orders_on_purpose(batch: Batch, dues: Sequence[Outcome]) -> set[Order]:
    """Returns the ways in which all the solution's dictionaries are sorted, if it has sorted one.

    It has done so if a result has the keys of its arguments in another order.
    """
    tables = {n: due.value for n, due in enumerate(dues) if type(due.value) is dict}

    def is_rearranged(number: int) -> bool:
        given = repr(batch.cases[number])
        places = [given.find(str(key)) for key in tables[number]]
        return len(places) >= _ENOUGH_ENTRIES and -1 not in places and places != sorted(places)

    if not any(map(is_rearranged, tables)):
        return set()
    return set.intersection(*(set(_orders_of(table)) for table in tables.values()))


def _is_unsorted(got: Outcome, orders: set[Order]) -> bool:
    return type(got.value) is dict and orders.isdisjoint(_orders_of(got.value))


def _orders_of(table: dict[Any, Any]) -> Iterator[Order]:
    """Yields each way in which a dictionary is sorted."""
    for part, column in (("keys", list(table)), ("values", list(table.values()))):
        with contextlib.suppress(TypeError, ValueError):  # The items have no order.
            yield from (
                (part, down) for down in (False, True) if column == sorted(column, reverse=down)
            )
