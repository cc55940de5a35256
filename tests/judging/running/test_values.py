"""Arrays, tables, dates and exact numbers: how they cross, and when they are the same."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction

import pytest
from support import lost

from grader.errors import GraderError
from grader.judging.running.values import first_difference, same, show, stable_repr
from grader.sandbox import wire

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")

SALES = pd.DataFrame(
    {
        "town": ["Ayr", "Wick", "Ayr"],
        "day": pd.to_datetime(["2026-01-02", None, "2026-02-03"]),
        "sold": [1.5, np.nan, 4],
        "staff": pd.array([1, None, 2], dtype="Int64"),
        "open": [True, False, True],
    }
)
VALUES = [
    *(range(1, 9, 2), b"\xff\0", bytearray(b"a"), 1 + 2j, Decimal("1.10"), Fraction(1, 3)),
    *(date(2026, 2, 3), datetime(2026, 2, 3, 4, tzinfo=UTC), time(4, 5), timedelta(1, 2, 3)),
    *(np.arange(6, dtype="uint8").reshape(2, 3), np.array([np.nan, np.inf]), np.zeros((0, 3))),
    *(np.array(["a", "bc"]), np.array([[1], None], object), np.array([True]), np.array([1j])),
    *(np.array(["2026-01-02", "NaT"], f"datetime64[{unit}]") for unit in ("D", "ns")),
    *(SALES, SALES[:0], SALES[[]], SALES.columns, SALES.town.astype("category"), SALES.T),
    SALES.groupby(["town", "open"]).sold.agg(["sum", "max"]),
    SALES.groupby(SALES.day.dt.to_period("M")).sold.sum(),
    pd.cut(SALES.sold, [0, 2, 5]).value_counts(),
    SALES.day - SALES.day.min(),
    SALES.day.dt.tz_localize("UTC"),
    {"both": (np.ones(2), [SALES.sold])},
]


def crossed(value):
    return wire.decode(wire.load(wire.dump({"value": wire.encode(value)}))["value"])


@pytest.mark.parametrize("value", VALUES, ids=lambda value: show(value, 30))
def test_it_crosses_unchanged_and_is_like_no_other(value):
    arrived = crossed(value)
    assert (type(arrived), same(arrived, value)) == (type(value), True)
    assert sum(same(arrived, other) for other in VALUES if type(other) is type(value)) <= 2
    assert "\n" not in show(arrived)


def test_types_of_cells_cross():
    assert crossed(SALES).dtypes.equals(SALES.dtypes)
    assert crossed(np.ones(2, "int8")).dtype == "int8"


@pytest.mark.parametrize(
    ("got", "due", "says"),
    [
        (np.eye(2), np.ones((2, 2)), "at [0, 1]: 0.0 instead of 1.0"),
        (np.ones((2, 1)), np.ones(2), "shape is (2, 1) instead of (2,)"),
        (np.array([True]), np.array([1]), "True instead of 1"),
        ([1], np.array([1]), "should be an array"),
        (SALES.sold.to_numpy(), SALES.sold, "should be a Series"),
        (SALES.fillna({"sold": 0}), SALES, "in row 1, column 'sold': 0.0 instead of nan"),
        (SALES.rename(columns=str.title), SALES, "column labels are ['Town'"),
        (SALES[::-1], SALES, "row labels are [2, 1, 0]"),
        ((1, np.zeros(1)), (1, np.ones(1)), "at [0]"),
    ],
)
def test_the_first_difference_is_named(got, due, says):
    assert not same(got, due)
    assert says in first_difference(got, due)


def test_what_does_not_count():
    assert same(np.array([1.0, 2.004]), np.array([1, 2]), within=0.01)
    assert same(SALES.sold.rename("other").astype(object).where(SALES.open, None), SALES.sold)
    assert all(same(*pair) for pair in [(Decimal("0.1"), 0.1), (1 / 3, Fraction(1, 3))])
    assert not same(Decimal("0.3333333333333333333"), Fraction(1, 3))
    assert not same(datetime(2026, 1, 1), date(2026, 1, 1))


def test_long_arrays_have_keys_of_their_own():
    other = np.zeros(5000)
    other[2500] = 1e-12
    assert stable_repr([other]) != stable_repr([np.zeros(5000)])


@pytest.mark.parametrize(
    "data",
    [
        {"range": [0, 10**12, 1]},
        {"decimal": ["1e999999999"]},
        {"fraction": ["1e999999999", 1]},
        {"ndarray": ["float64", {"tuple": [10**9]}, [1]]},
        {"DataFrame": [[], 10**12, 3]},
    ],
)
def test_hostile_parts_are_refused(data):
    with pytest.raises(wire.WireError):
        wire.decode(data)


TABLES = """
def totals(sales): return sales.groupby("town").sold.sum()
def double(xs): xs *= 2
def third(n): return n / 3
"""
CHECKS = """
import numpy as np, pandas as pd

@check(points=1)
def totals(student, solution):
    sales = pd.DataFrame({"town": ["a", "b", "a"], "sold": [0.1, 2, 0.2]})
    agree(student.totals, solution.totals, on=[(sales,)], within=1e-9)
    assert student.totals(sales)["b"] == 2

@check(points=1)
def double(student, solution):
    agree(student.double, solution.double, on=[(np.ones((2, 1)),), (np.ones((1, 2)),)])

@check(points=1)
def third(student):
    assert abs(student.third(np.float64(1)) - 0.333) < 0.001
"""


def test_a_missing_value_does_not_make_an_argument_look_changed(assignment):
    checks = """
import numpy as np
@check(points=1)
def c(student, solution): agree(student.f, solution.f, on=[(np.array([np.nan, 1]),)])
"""
    result = assignment("def f(xs): return 1", checks)("def f(xs): xs[1] = 2; return 1")
    assert result.checks[0].mistake == "changed_argument"


def test_they_are_arguments_and_results(assignment):
    mark = assignment(TABLES, CHECKS, 'requires = ["pandas"]')
    right = """
import decimal, pandas
def totals(sales): return pandas.Series({"a": 0.3, "b": 2})
def double(xs): xs[:] = xs + xs
def third(n): return decimal.Decimal(n) / 3
"""
    assert lost(mark(right)) == set()
    assert lost(mark(right.replace("0.3", "0.4").replace("xs[:]", "xs"))) == {"totals", "double"}


@pytest.mark.parametrize(
    ("solution", "case", "says"),
    [
        ("def f(x): return 1", "(iter([]),)", "list_iterator cannot cross to a program"),
        ("def f(x): return iter([x])", "(1,)", "f gives an object of type list_iterator, which"),
    ],
)
def test_the_author_is_told_what_cannot_cross(assignment, solution, case, says):
    checks = "@check(points=1)\ndef c(student, solution):\n"
    with pytest.raises(GraderError, match=says):
        assignment(solution, f"{checks}    agree(student.f, solution.f, on=[{case}])")
