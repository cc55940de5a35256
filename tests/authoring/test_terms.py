"""Which cases `grade new --solution` lets take a point, and which it leaves as comments."""

import ast
import datetime
import re

import pytest
from support import write

from grader.authoring.cases.case import Case
from grader.authoring.drafting.disputes import disputes_among
from grader.authoring.drafting.making import make_assignment

SOURCE = '''
def total(numbers):
    return sum(numbers)

def triangle(n: int):
    return n if n <= 1 else n + triangle(n - 1)

def sign(n: int):
    return "positive" if n >= 0 else "negative"

def months(age: int):
    if age <= 0:
        raise ValueError("no such age")
    return 12 * age

def greeting(text: str):
    return "Hello, " + text

def second_place(text: str, part: str):
    return text.find(part, text.find(part) + 1)

def boxes(eggs: int, size: int):
    return (eggs + size - 1) // size

def shared(a: int, b: int):
    return [d for d in range(1, a + 1) if a % d == 0 and b % d == 0]

def stars(level: int):
    """Show a level from 1 to 4."""
    return "*" * level

def day_number(day, month):
    """day_number(28, 12) is 358."""
    return (month - 1) * 30 + day

def drop_last(numbers: list[int]):
    numbers.pop()

def is_secret(word: str):
    return sum(map(ord, word)) == 5

def within(numbers: list[int], a: int, b: int):
    return [n for n in numbers if a <= n < b]

def ordinal(day: int, month: int):
    return sum([31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30][: month - 1]) + day

def best(numbers: list[int]):
    most = 0
    for n in numbers:
        if n > most:
            most = n
    return most

def size(grams: int):
    return [name for name, end in [("small", 120), ("large", 9999)] if grams < end][:1]

def show_larger():
    print("Larger:", max(int(input("One: ")), int(input("Another: "))))

def is_sorted(numbers):
    return numbers == sorted(numbers)

def raised(base, times):
    return 1 if times == 0 else base * raised(base, times - 1)

def is_perfect(n):
    return sum(d for d in range(1, n) if n % d == 0) == n

def later(hours, minutes):
    return hours + (minutes + 15) // 60

def longer(word1, word2):
    return word1 if len(word1) > len(word2) else word2

class Language:
    def __init__(self, typing):
        self.typing = typing
    def is_dynamic(self):
        return self.typing == "Dynamic"

class Kitchen:
    def __init__(self):
        self.sizes = {"cup": 250, "spoon": 15}
    def millilitres(self, measure):
        return self.sizes[measure]

class Purse:
    def __init__(self, amount: int):
        self.left = amount
    def spend(self, amount: int):
        self.left -= amount
    def share(self, people: int):
        return self.left // people
'''


@pytest.fixture(scope="module")
def drafts(tmp_path_factory, isolation):
    root = tmp_path_factory.mktemp("terms")
    write(root, {"mine.py": SOURCE})
    made = make_assignment(root, "hw", [root / "mine.py"], None, isolation, lambda text: None)
    return {draft.id: draft for draft in made.drafts}


def graded(draft):
    return [ast.literal_eval(case.expression) for case in (*draft.public, *draft.hidden)]


def comments(draft):
    return {kind: ast.literal_eval(case.expression) for kind, case in draft.found.open.items()}


def test_zero_and_negative_numbers_are_comments_without_a_branch(drafts):
    assert min(graded(drafts["triangle"])) == (1,)
    assert comments(drafts["triangle"]).keys() == {"zero", "negative"}


def test_a_remainder_of_zero_is_no_branch_for_zero(drafts):
    assert all(a and b for a, b in graded(drafts["shared"]))


def test_zero_and_negative_numbers_count_where_they_are_refused(drafts):
    assert {(-1,), (0,), (1,)} <= set(graded(drafts["months"]))


def test_whether_zero_is_positive_is_left_open(drafts):
    assert min(graded(drafts["sign"])) < (0,) and (0,) not in graded(drafts["sign"])
    assert comments(drafts["sign"]) == {"zero": (0,)}


def test_an_empty_input_counts_only_if_its_result_is_evident(drafts):
    assert ([],) in graded(drafts["total"])
    assert ("",) not in graded(drafts["greeting"])
    assert comments(drafts["greeting"]) == {"empty": ("",)}


def test_a_sought_text_stands_in_the_other_never_once_and_twice(drafts):
    cases = graded(drafts["second_place"])
    assert {0, 1, 2} <= {text.count(part) for text, part in cases if part}


def test_a_division_meets_a_multiple_and_its_neighbour(drafts):
    assert {0, 1} <= {eggs % size for eggs, size in graded(drafts["boxes"]) if size > 2}


def test_a_range_in_the_docstring_is_kept(drafts):
    assert {level for [level] in graded(drafts["stars"])} == {1, 2, 3, 4}


def test_a_name_bounds_its_values_also_beside_an_example(drafts):
    assert all(day <= 28 and month <= 12 for day, month in graded(drafts["day_number"]))


def test_the_ends_of_a_range_are_in_order(drafts):
    assert all(a <= b for _, a, b in graded(drafts["within"]))


def test_every_month_is_tried_and_only_on_days_that_it_has(drafts):
    dates = [datetime.date(2001, month, day) for day, month in graded(drafts["ordinal"])]
    assert len({date.month for date in dates}) == 12


def test_a_maximum_that_starts_at_zero_gets_no_negative_number(drafts):
    assert min(n for [numbers] in graded(drafts["best"]) for n in numbers) >= 0


def test_a_row_of_nines_is_no_limit(drafts):
    assert (120,) in graded(drafts["size"]) and max(graded(drafts["size"])) < (9999,)


def test_the_larger_of_two_equal_answers_is_left_open(drafts):
    larger = drafts["show_larger"]
    assert all(len(set(case.value().answers)) == 2 for case in (*larger.public, *larger.hidden))
    assert "tie" in larger.found.open


def test_a_count_that_runs_down_to_zero_makes_no_other_number_zero(drafts):
    assert all(base for base, _ in graded(drafts["raised"]))


def test_rare_answers_for_a_lone_number_are_found(drafts):
    assert {(6,), (28,), (496,)} <= set(graded(drafts["is_perfect"]))


def test_hours_beside_minutes_are_a_time_of_day(drafts):
    assert all(hours < 24 and minutes < 60 for hours, minutes in graded(drafts["later"]))


def test_a_tie_between_two_like_values_is_not_used(drafts):
    assert all(len(one) != len(other) or one == other for one, other in graded(drafts["longer"]))


def test_a_test_for_order_gets_lists_of_both_kinds(drafts):
    assert {one == sorted(one) for [one] in graded(drafts["is_sorted"])} == {True, False}


def test_arguments_are_compared_only_where_changing_them_is_the_task(drafts):
    assert drafts["total"].options == {"arguments": False}
    assert drafts["drop_last"].options == {}


def test_an_object_is_not_overdrawn_without_a_branch(drafts):
    purse = drafts["Purse"]
    for case in (*purse.public, *purse.hidden):
        start, *spent = re.findall(r"(?:purse = program.Purse|spend)\((\d+)", "".join(case.lines))
        assert int(start) >= sum(map(int, spent))
    assert "below zero" in purse.found.open
    assert not purse.found.attributes  # `share` shows its state, so the name `left` is free.


def test_a_second_object_is_made_after_the_first_has_changed(drafts):
    assert any(re.search(r"spend.*other =", "".join(case.lines)) for case in drafts["Purse"].public)


def test_a_method_is_given_the_keys_of_its_object_s_table(drafts):
    lines = " ".join(line for case in drafts["Kitchen"].public for line in case.lines)
    assert "millilitres('cup')" in lines and "millilitres('spoon')" in lines


def test_a_value_that_is_tested_for_a_text_is_a_text_like_that(drafts):
    given = re.findall(
        r"Language\((.*?)\)", str([case.lines for case in drafts["Language"].public])
    )
    assert "'Dynamic'" in given and all(ast.literal_eval(one).istitle() for one in given)


def test_cases_that_all_have_one_outcome_are_noticed(drafts):
    assert [id for id, draft in drafts.items() if draft.found.outcomes == 1] == ["is_secret"]


@pytest.mark.parametrize(("differing", "is_disputed"), [(3, False), (4, True)])
def test_a_case_is_disputed_if_over_a_third_of_the_class_differ(differing, is_disputed):
    usual, at_limit = (Case((f"({age},)",), False, frozenset({"adult"})) for age in (40, 18))
    wrong = [{at_limit}] * differing + [set()] * (10 - differing)
    disputes = [(one.case, one.stays) for one in disputes_among("fee", [usual, at_limit], wrong)]
    assert disputes == [(at_limit, False)] * is_disputed
