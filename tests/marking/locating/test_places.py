"""The lines to look at, and the values that are shown with them."""

import re
from dataclasses import replace
from textwrap import dedent, indent

import pytest
from support import check_of, edited, lost

from grader.marking.locating import pointing
from grader.marking.locating.study import Study
from grader.report.messages import message_of

RIGHT = """\
def count_big(numbers, limit):
    count = 0
    for at in range(len(numbers)):
        if numbers[at] >= limit:
            count += 1
    return count

def digits(number):
    found = 1
    while number > 9:
        number //= 10
        found += 1
    return found

def fee(age):
    if age < 12:
        return age * 2 + 17
    return 90

def longest(text):
    words = text.lower().split()
    if not words or words[0] == "#":
        return ""
    best = words[0]
    for word in words:
        if len(word) > len(best):
            best = word
    return best

def evens(limit):
    kept = []
    for n in range(2, limit, 2):
        kept.append(n)
    return kept

def twice(n):
    return n * 2

class Jar:
    def __init__(self):
        self.coins = 0

    def add(self, coins):
        self.coins += coins

if __name__ == "__main__":
    side = int(input("Side: "))
    area = side * side
    print("Area:", area)
"""
CHECKS = """
@check(points=1)
def count_big(student, solution):
    lists = [[], [1], [5], [1, 9], [9, 5, 1], [7, 8, 9, 2]]
    agree(student.count_big, solution.count_big, on=[(one, 5) for one in lists])

@check(points=1)
def digits(student, solution):
    agree(student.digits, solution.digits, on=[(3,), (10,), (999,), (12345,)])

@check(points=1)
def fee(student):
    ages = [30, 12, 3, 11]
    for one, due in zip(call_each(student.fee, on=[(age,) for age in ages]), [90, 90, 23, 39]):
        expect(one.value, due)

@check(points=1)
def longest(student, solution):
    texts = ["", "# note", "one", "a  Long day", "we all go", " # x", "up Above it"]
    agree(student.longest, solution.longest, on=[(text,) for text in texts])

@check(points=1)
def evens(student, solution):
    agree(student.evens, solution.evens, on=[(0,), (3,), (9,)])

def saves(program):
    jar = program.Jar()
    jar.add(2)
    first = jar.coins
    jar.add(4)
    return first, jar.coins

@check(points=1)
def jar(student, solution):
    agree(student, solution, on=[saves])

@check(points=1)
def area(student, solution):
    agree(student, solution, on=[script("3"), script("5"), script("12")])
"""
HIDDEN = """
@check(points=1)
def twice(student, solution):
    agree(student.twice, solution.twice, on=[(1,), (7,)])
"""
# The check, a right text, a wrong one, and what the student is told to look at.
ONE_EDIT_AWAY = [
    ("count_big", ">= limit", "> limit", "the comparison"),
    ("count_big", "range(len", "range(1, len", "a bound"),
    ("count_big", "    return count", "        return count", "the indentation"),
    ("digits", "return found", "return number", "which variable is used"),
    ("longest", "not words or ", "", "the condition"),
    ("longest", ".split()", '.split(" ")', "the call"),
    ("longest", "text.lower()", "text", "the call"),
    ("evens", "kept = []", "kept = [0]", "the starting value"),
    ("longest", "best = word\n", "word = best\n", "the assignment"),
    ("jar", "coins += coins", "coins = coins", "the assignment"),
    ("area", "side * side", "side + side", "an operator"),
]


@pytest.fixture(scope="module")
def located(shared_assignment):
    return shared_assignment(
        RIGHT, CHECKS, "[limits]\nseconds = 0.5", find_places=True, hidden=HIDDEN
    )


def with_bug(right, wrong):
    assert RIGHT.count(right) == 1
    return RIGHT.replace(right, wrong)


def line_of(text):
    return RIGHT[: RIGHT.index(text)].count("\n") + 1


@pytest.mark.parametrize(("name", "right", "wrong", "subject"), ONE_EDIT_AWAY)
def test_an_edit_names_the_line_and_not_the_fix(located, name, right, wrong, subject):
    result = located(source := with_bug(right, wrong))
    assert (lost(result), result.traceback) == ({name}, "")
    places = check_of(result, name).places
    assert (places[0].line, len(places) <= 3) == (line_of(right), True)
    assert f"likely here: one small change to {subject} would" in places[0].why
    for place in places:
        assert re.fullmatch(r"[A-Za-z ,.:']+", place.why)
        assert place.code == source.split("\n")[place.line - 1].strip()


def test_without_an_edit_it_is_the_line_that_only_wrong_cases_run(located):
    check = check_of(located(with_bug("age * 2 + 17", "age * 5")), "fee")
    assert check.places[0].line == line_of("age * 2")
    assert check.places[0].why.startswith("The fault may be here")


def test_a_line_that_only_asks_is_not_the_guess(assignment):
    asks = 'adults = int(input("Adults? "))\nkids = int(input("Children? "))\n'
    checks = "@check(points=1)\ndef cost(student, solution):\n"
    checks += (
        '    agree(student, solution, on=[script("1", "1"), script("2", "2"), script("4", "3")])'
    )
    grade = assignment(f'{asks}print("Total:", min(adults * 12 + kids * 5, 40))', checks, "", True)
    places = check_of(grade(f'{asks}print("Total:", adults * 12 + kids * 5)'), "cost").places
    assert [place.line for place in places] == [3]


def test_a_missing_return_is_not_blamed_on_a_docstring_below_the_code(located):
    source = with_bug("    return count\n", '    """Counts the big ones."""\n')
    place = check_of(located(source), "count_big").places[0]
    assert (place.line, "how the function ends" in place.why) == (line_of("count += 1"), True)
    assert not any('"""' in one.code for one in check_of(located(source), "count_big").places)


def test_a_start_that_is_set_again_in_every_round_is_named(located):
    start, loop = "    best = words[0]\n", "    for word in words:\n"
    place = check_of(located(with_bug(start + loop, f"{loop}    {start}")), "longest").places[0]
    assert (place.code, "where it stands" in place.why) == (start.strip(), True)


def test_a_value_from_call_each_shows_its_call(located):
    check = check_of(located(with_bug("+ 17", "+ 7")), "fee")
    assert message_of(check).startswith("fee(3) returned 13\nbut 23 was due.")


def test_a_crash_shows_its_values_and_keeps_its_line(located):
    check = check_of(located(with_bug("len(numbers)", "len(numbers) + 1")), "count_big")
    assert "at is 0, limit is 5, and numbers is empty." in message_of(check)
    assert [place.line for place in check.places[:2]] == [3, 4]


@pytest.mark.usefixtures("short_second_try")
def test_a_hang_names_the_loop_and_what_does_not_change(located):
    check = check_of(located(with_bug("number //= 10", "rest = number // 10")), "digits")
    whys = {place.line: place.why for place in check.places}
    assert "number stays 10, round after round" in whys[line_of("while")]


def test_the_failing_case_has_a_trace_of_its_loop(located):
    check = check_of(located(with_bug("found += 1", "found += 2")), "digits")
    assert check.trace == (
        "In that case, the loop on line 10 ran 1 round:",
        "    after round 1: number is 1, found is 3",
    )


@pytest.mark.parametrize("wrong", ["n * 3", "n[0]"])
def test_a_hidden_check_gives_no_place(located, wrong):
    result = located(with_bug("n * 2", wrong))
    assert lost(result) == {"twice"}
    assert [check for check in result.checks if check.places or check.trace] == []


def test_places_are_the_same_on_every_run_and_change_no_mark(located, monkeypatch):
    source = with_bug(">= limit", "> limit").replace("side * side", "4 * side + 1")
    first = located(source)
    assert all(check_of(first, name).places for name in ("count_big", "area"))
    assert located(source) == first

    def breaks(*args):
        raise RuntimeError("no places today")

    monkeypatch.setattr(pointing, "locate", breaks)
    without = located(source)
    assert (without.status, "no places today" in without.traceback) == ("graded", True)
    assert without.checks == tuple(replace(one, places=(), trace=()) for one in first.checks)


def test_nothing_is_searched_in_a_right_program_or_where_nobody_asks(
    located, assignment, monkeypatch
):
    searches = []
    monkeypatch.setattr(Study, "observe", lambda *args: searches.append(args))
    wrong = with_bug(">= limit", "> limit")
    assert lost(located(RIGHT)) == set()
    assert lost(assignment(RIGHT, CHECKS, find_places=False)(wrong)) == {"count_big"}
    assert searches == []
    located(wrong)
    assert len(searches) == 1


def test_a_place_may_lie_in_a_helper_module(located):
    source = "from rules import is_big\n" + with_bug("numbers[at] >= limit", "is_big(numbers[at])")
    result = located(source, rules="def is_big(n):\n    return n > 5\n")
    place = check_of(result, "count_big").places[0]
    assert (place.file, place.line) == ("rules.py", 2)


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ("    items = []\n    def __init__(self):\n        self.size = 0\n", 2),
        ("    size = 0\n    def __init__(self, items=[]):\n        self.items = items\n", 3),
    ],
)
def test_what_objects_share_is_pointed_at(assignment, start, line):
    add = "    def add(self, item):\n        if item:\n            self.items.append(item)\n"
    checks = """
def two_bags(program):
    one, other = program.Bag(), program.Bag()
    one.add(1)
    return one.items, other.items

@check(points=1)
def bags(student, solution):
    agree(student, solution, on=[two_bags])
"""
    right = f"class Bag:\n    def __init__(self):\n        self.items = []\n{add}"
    result = assignment(right, checks, find_places=True)(f"class Bag:\n{start}{add}")
    whys = {place.line: place.why for place in check_of(result, "bags").places}
    assert "all the objects share it" in whys[line]


def test_a_missing_starting_value_is_pointed_at_where_it_belongs(located):
    places = check_of(located(with_bug("    kept = []\n", "")), "evens").places
    assert places[0].code == "for n in range(2, limit, 2):"
    assert "what comes just before it" in places[0].why


def test_a_starting_value_inside_a_loop_that_never_ran_is_named(located):
    start, loop = "    count = 0\n", "    for at in range(len(numbers)):\n"
    source = with_bug(start + loop, f"{loop}    {start}")
    places = check_of(located(source), "count_big").places
    assert (places[0].code, "where it stands" in places[0].why) == ("count = 0", True)


CARD = """\
class Card:
    def __init__(self, owner="nobody"):
        self.owner = owner
        self.limit = 3
        self.books = 0

    def __len__(self):
        return self.books

    def __str__(self):
        return f"Card of {self.owner}"

    def borrow(self):
        if self.books < self.limit:
            self.books += 1
        return self.books

def fine(days, rate=2):
    return days * rate
"""
CARD_CHECKS = """
def borrows(program):
    card = program.Card("Ann")
    return [card.borrow() for _ in range(5)]

@check(points=1)
def borrowing(student, solution):
    agree(student, solution, on=[borrows])

@check(points=1)
def showing(student, solution):
    agree(student, solution, on=[lambda program: (str(program.Card()), len(program.Card()))])

@check(points=1)
def fine(student, solution):
    agree(student.fine, solution.fine, on=[(3,), (3, 5)])
"""
LIMIT_CHECK = """
@check(points=1)
def limit(student, solution):
    agree(student, solution, on=[lambda program: program.Card("Bo").limit])
"""
BORROW = CARD[CARD.index("    def borrow") : CARD.index("def fine")]


@pytest.fixture
def card(assignment):
    return assignment(CARD, CARD_CHECKS, find_places=True)


@pytest.mark.parametrize(
    ("right", "wrong", "name", "line", "says"),
    [
        ("__init__", "_init_", "borrowing", 2, "two underscores"),
        ("__init__", "__int__", "showing", 2, "two underscores"),
        ("__str__", "str", "showing", 10, "__str__"),
        ("__len__", "len", "showing", 7, "__len__"),
        ("def borrow", "def borow", "borrowing", 13, "Did you mean borrow?"),
        (BORROW, dedent(BORROW), "borrowing", 13, "belongs to Card"),
        (BORROW, indent(BORROW, "    "), "borrowing", 13, "exactly under"),
        ('owner="nobody"', "owner", "showing", 2, "default"),
        ("rate=2", "rate", "fine", 18, "parameters"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_slip_in_a_def_line_is_pointed_at(card, right, wrong, name, line, says):
    check = check_of(card(edited(right, wrong, CARD)), name)
    assert ([place.line for place in check.places], says in check.hint) == ([line], True)


def test_two_lines_that_would_each_mend_the_check_are_both_named_and_neither_is_sure(card):
    places = check_of(card(edited("limit = 3", "limit = 2", CARD)), "borrowing").places
    assert {4, 14} <= {place.line for place in places}
    assert "very likely" not in places[0].why


def test_the_edit_that_mends_every_lost_check_comes_first(assignment):
    grade = assignment(CARD, CARD_CHECKS + LIMIT_CHECK, find_places=True)
    result = grade(edited("limit = 3", "limit = 2", CARD))
    assert [check_of(result, name).places[0].line for name in ("borrowing", "limit")] == [4, 4]


@pytest.mark.parametrize("end", ["", "\n", "\n\n\n", "\n    \n"])
@pytest.mark.parametrize("last", ["def twice(n):", "def twice(n): return n * \\"])
def test_an_error_at_the_end_of_a_file_is_on_its_last_written_line(located, last, end):
    source = RIGHT + last + end
    [place] = check_of(located(source), "area").places
    assert (place.line, place.code) == (RIGHT.count("\n") + 1, last)
