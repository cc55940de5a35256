"""Results for which equality with the solution's does not settle the verdict."""

import pytest
from support import check_of, edited, lost, one_check, verdict

SOLUTION = """\
def board(n):
    return [[0] * n for _ in range(n)]

def pairs(rows):
    return [(a, b) for a in rows for b in rows]

def ranked(scores):
    return dict(sorted(scores.items(), key=lambda pair: -pair[1]))

def tally(text):
    return {letter: text.count(letter) for letter in text}

def sine(degrees):
    import math
    return degrees, math.sin(math.radians(degrees))

def gravity(a, b, r):
    return 6.674e-11 * a * b / r**2

def unique(numbers):
    return list(set(numbers))

class Book:
    def __init__(self):
        self.numbers = {}
    def add(self, name, number):
        self.numbers[name] = number
    def find(self, name):
        return self.numbers.get(name)
    def shelves(self):
        return {name: [] for name in "ab"}
"""
CHECKS = """
CASES = {
    "board": [(1,), (3,)],
    "pairs": [([[1], [2]],)],
    "ranked": [({"a": 1, "b": 3, "c": 2},), ({"a": 1, "b": 1, "c": 4},)],
    "sine": [(30,), (180,)],
    "gravity": [(2, 3, 100), (1, 1, 100)],
    "unique": [([3, 1, 3, 2],)],
    "tally": [("aabc",), ("ccab",)],
}
for name, cases in CASES.items():
    @check(points=1, name=name)
    def function(student, solution, name=name, cases=cases):
        agree(getattr(student, name), getattr(solution, name), on=cases)

def unknown(program):
    program.Book().find("Bo")

def known(program):
    book = program.Book()
    book.add("Ann", 7)
    book.find("Ann")
    book.shelves()

@check(points=1)
def book(student, solution):
    agree(student, solution, on=[unknown, known])
"""


@pytest.fixture(scope="module")
def marked(shared_assignment):
    return shared_assignment(SOLUTION, CHECKS)


@pytest.mark.parametrize(
    ("old", "new", "check", "says"),
    [
        ("[[0] * n for _ in range(n)]", "[[0] * n] * n", "board", "board(3) gave [[0, 0, 0], "),
        ('{name: [] for name in "ab"}', 'dict.fromkeys("ab", [])', "book", "several places"),
        ("-pair[1]", "pair[1]", "ranked", "gave {'a': 1, 'c': 2, 'b': 3}, where"),
        ("6.674e-11 * a * b / r**2", "0", "gravity", "gave 0, where"),
        ("list(set(numbers))", "list(dict.fromkeys(numbers))", "unique", "gave [3, 1, 2], where"),
        (".get(name)", ".get(name, 0)", "book", "find('Bo') gave 0, but None was due."),
    ],
)
def test_it_is_asked_about(marked, old, new, check, says):
    result = marked(edited(old, new, SOLUTION))
    assert (result.status, lost(result)) == ("review", {check})
    assert says in check_of(result, check).message
    assert len(check_of(result, check).questions) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[(a, b) for a in rows for b in rows]", "[(a[:], b[:]) for a in rows for b in rows]"),
        ("scores.items(), key", "reversed(scores.items()), key"),
        ("sin(math.radians(degrees))", "cos(math.radians(degrees - 90))"),
        ("for letter in text", "for letter in reversed(text)"),
        ("[name] = number", "[name] = number\n        return True"),
    ],
)
def test_copies_ties_rests_an_order_by_chance_and_a_commands_result_are_free(marked, old, new):
    assert lost(marked(edited(old, new, SOLUTION))) == set()


def test_results_that_are_all_tiny_are_no_rounding_rests(assignment):
    solution = "def energy(hertz):\n    return 6.626e-34 * hertz\n"
    line = "agree(student.energy, solution.energy, on=[(1,), (5e14,)])"
    grade = assignment(solution, one_check(line))
    assert verdict(grade(edited("e-34", "e-35", solution))) == "failed"


@pytest.mark.parametrize(
    ("result", "due"),
    [
        ("list(set(words))", "passed"),
        ("[word for word in {*words}]", "passed"),
        ("sorted(set(words))", "failed"),
        ("sorted(list(set(words)), key=len)", "held"),
    ],
)
def test_an_order_that_the_solution_leaves_to_a_set_is_free(assignment, result, due):
    line = 'agree(student.unique, solution.unique, on=[("plum fig pear fig".split(),), ([],)])'
    grade = assignment(f"def unique(words):\n    return {result}\n", one_check(line))
    for order in ("words", "words[::-1][1:]"):
        assert verdict(grade(f"def unique(words):\n    return list(dict.fromkeys({order}))")) == due
    assert verdict(grade("def unique(words):\n    return words[:]")) == "failed"


def test_a_tie_that_a_set_settles_is_asked_about(assignment):
    line = "agree(student.mode, solution.mode, on=[([4, 4, 2],), ([9, 9, 1, 1],)])"
    solution = "def mode(xs):\n    return max(set(xs), key=xs.count)\n"
    grade = assignment(solution, one_check(line))
    ties = (f"sorted(xs, reverse={way})" for way in (True, False))
    assert {verdict(grade(edited("set(xs)", tie, solution))) for tie in ties} == {"passed", "held"}
    assert verdict(grade(edited("max", "min", solution))) == "failed"


def test_with_partial_credit_a_doubt_stands_beside_a_wrong_case(assignment):
    line = "agree(student.board, solution.board, on=[(0,), (1,), (2,), (3,)])"
    checks = f"@check(points=4, partial=True)\ndef board(student, solution):\n    {line}"
    result = assignment(SOLUTION, checks)("def board(n):\n    return [[0] * n] * n if n else None")
    assert (result.status, result.score) == ("review", 1)


def test_raising_a_text_is_not_the_type_error_that_is_due(assignment):
    solution = "def f(n):\n    raise TypeError('No number')"
    line = "agree(student.f, solution.f, on=[('a',)])"
    grade = assignment(solution, one_check(line))
    assert verdict(grade(edited("TypeError", "", solution))) == "failed"
