"""Functions as arguments, functions with a dialogue, web pages, and programs that need a window."""

import pytest
from support import lost, needs, one_check, verdict

from grader.errors import GraderError
from grader.notes import NoteKind
from grader.sandbox import wire
from grader.sandbox.value_parts import Passed

HELPERS = """
import functools, math, operator
LIMIT, RULES = 3, {"half": lambda n: n / 2}
def factorial(n: int) -> int:
    return n * factorial(n - 1) if n else 1
def adder(k):
    return lambda n, *, more=LIMIT: n + k + more
def counter():
    count = 0
    def step(n):
        nonlocal count
        count += 1
        return n * count
    return step
FUNCTIONS = [
    lambda n: n + 1, lambda n: 7, lambda n: RULES["half"](n) + math.pi, adder(1), adder(2),
    (lambda a: lambda n: a * n)(5), *(lambda n, k=k: n**k for k in (2, 3)), factorial, counter(),
    lambda n: sum(n * k for k in range(LIMIT)), lambda n: 1 / (n - 4), abs, str, math.sqrt,
    functools.partial(operator.mul, 3), {4: 9}.get,
]
DUE = [6, 7, 1 + 1.5 * math.pi, 12, 14, 100, 256, 4**9, 620448401733239439360000, 8, 36]
"""
TWICE = "def twice(f, x):\n    return f(f(x))\n"


def test_any_function_of_the_checks_can_be_passed_with_all_that_it_uses(assignment):
    line = """assert [student.twice(f, 4) for f in FUNCTIONS[:11]] == pytest.approx(DUE)
agree(student.twice, solution.twice, on=[(f, 4) for f in FUNCTIONS])"""
    grade = assignment(TWICE, one_check(line, f"import pytest{HELPERS}"))
    assert verdict(grade("def twice(g, n):\n    n = g(n)\n    return g(n)")) == "passed"
    assert verdict(grade(TWICE.replace("f(f(x))", "f(x)"))) == "failed"


def test_feedback_shows_a_function_as_it_is_written_also_where_the_list_changes(assignment):
    solution = "def arrange(items, key):\n    items.sort(key=key)\n"
    cases = "[(['bb', 'C', 'aaa'], key) for key in (len, str.lower, lambda word: word[::-1])]"
    grade = assignment(solution, one_check(f"agree(student.arrange, solution.arrange, on={cases})"))
    assert verdict(grade("def arrange(a, f):\n    a[:] = sorted(a, key=f)")) == "passed"
    [check] = grade("def arrange(a, f):\n    a.sort(key=len if f is len else str.lower)").checks
    assert "arrange(['bb', 'C', 'aaa'], lambda word: word[::-1]) left" in check.message


def test_a_story_can_pass_functions_and_use_those_that_come_back(assignment):
    solution = "def compose(f, g):\n    return lambda x: f(g(x))\n"
    story = "lambda program: program.compose(lambda n: n + 1, lambda n: n * 2)(5)"
    grade = assignment(solution, one_check(f"agree(student, solution, on=[{story}])"))
    assert verdict(grade(solution)) == "passed"
    assert "lambda n: n + 1" in grade(solution.replace("f(g(", "g(f(")).checks[0].message


def test_a_function_cannot_take_the_solution_along(assignment):
    with pytest.raises(GraderError, match="uses solution, and an object of type ProgramHandle"):
        assignment(TWICE, one_check("student.twice(lambda n: solution.twice(abs, n), 1)"))


def test_code_that_a_guest_sends_is_dropped():
    arrived = wire.decode(wire.encode(Passed("f", "import os", {"a": 1})))
    assert wire.encode(arrived) == {"function": ["f", "", {"dict": []}]}


def test_a_function_is_judged_by_its_dialogue_and_then_by_its_value(assignment):
    solution = """def share(cost, paid):
    while (people := int(input("People: "))) < 1:
        print("Invalid.")
    print(f"Each pays {cost / people:.2f}")
    paid.append(people)
    return cost // people
"""
    runs = (
        "[script(3, call=(10, [])), script(0, 7, call=(50, [1])), script(-1, 0, 6, call=(25, []))]"
    )
    grade = assignment(solution, one_check(f"agree(student.share, solution.share, on={runs})"))
    own = solution.replace(":.2f", "").replace("Invalid.", "No way!") + "print(share(9, []))"
    assert verdict(grade(own)) == "passed"
    for old, new, says in [
        ("return cost // people", "print(cost // people)", "It returned None, but 3 was due."),
        ("cost / people", "cost * people", "but 3.33 was due"),
        ("paid.append(people)", "pass", "It left what it was given as []"),
        ("< 1", "< 0", "ZeroDivisionError"),
    ]:
        [check] = grade(solution.replace(old, new)).checks
        assert (says in check.message, "The call was share(" in check.message) == (True, True)


def test_a_function_that_draws_is_judged_by_its_drawing(assignment):
    solution = "def corner(pen, size):\n    pen.fd(size); pen.lt(90); pen.fd(size)\n"
    cases = "[(new_turtle(), 50), (new_turtle(), 80)]"
    grade = assignment(solution, one_check(f"agree(student.corner, solution.corner, on={cases})"))
    demo = "import turtle\ncorner(turtle.Turtle(), 9)\nturtle.done()"
    assert verdict(grade(solution.replace("lt", "rt") + demo)) == "passed"
    scenery = "import turtle\nturtle.bgcolor('black')\nturtle.setworldcoordinates(0, 0, 90, 200)"
    assert verdict(grade(solution + scenery)) == "passed"
    assert verdict(grade(solution.replace("fd(size)", "fd(size / 9)") + scenery)) == "failed"
    [check] = grade(solution.replace("90", "60")).checks
    assert "The call was corner(turtle.Turtle(), 50)." in check.message


FETCH = """import json, urllib.request
URL = "https://example.invalid/rates"
rates = json.load(urllib.request.urlopen(URL))
def change(amount):
    return amount * rates["é"]
"""


@needs("requests")
def test_a_scripts_pages_are_all_of_the_web(assignment):
    page = """{"https://example.invalid/rates": '{"é": %d}' % n}"""
    runs = f"[script(call=(3,), web={page}) for n in (2, 5)]"
    grade = assignment(FETCH, one_check(f"agree(student.change, solution.change, on={runs})"))
    fetch = "json.load(urllib.request.urlopen(URL))"
    for way in (
        "__import__('requests').get(URL, params={'to': 'eur'}, timeout=3).json()",
        "json.loads(__import__('requests').Session().get(URL).text)",
        "json.load(open(urllib.request.urlretrieve(URL + '?a=b', 'copy')[0], encoding='utf-8'))",
    ):
        assert verdict(grade(FETCH.replace(fetch, way))) == "passed"
    assert "404" in grade(FETCH.replace("/rates", "/rate")).checks[0].message


WINDOWS = [
    """from tkinter import *
from tkinter import Tk, ttk
class App(Frame): pass
{}
root = Tk()
Label(root).pack(side=LEFT)
mainloop()""",
    """import pygame
from pygame.locals import *
pygame.init()
{}
root = pygame.display.set_mode((9, 9))
while True:
    pygame.event.get()""",
]


@pytest.mark.parametrize("frame", WINDOWS, ids=["tkinter", "pygame"])
def test_functions_beside_a_window_are_graded_and_what_needs_it_is_held(assignment, frame):
    double = "def double(n):\n    return 2 * n"
    checks = one_check("agree(student.double, solution.double, on=[(1,), (3,)])")
    grade = assignment(frame.format(double), checks)
    assert verdict(grade(frame.format(double))) == "passed"
    assert verdict(grade(frame.format(double.replace("*", "+")))) == "failed"
    result = grade(frame.format(double.replace("2 * n", "root.title(n)")))
    assert (verdict(result), result.doubts[0].kind) == ("held", NoteKind.NEEDS_WINDOW)


def test_a_whole_program_that_needs_a_window_is_held(assignment):
    checks = one_check("agree(student, solution, on=[script(30), script(70)])")
    grade = assignment("import turtle\nturtle.fd(int(input()))", checks)
    game = "import turtle\ninput()\nturtle.onkey(print, 'a')\nwhile True: turtle.fd(1)"
    for source in (WINDOWS[0].format(""), game):
        result = grade(source)
        assert (lost(result), result.doubts[0].kind) == ({"only"}, NoteKind.NEEDS_WINDOW)


@pytest.mark.parametrize("lowest", [1, 5])
def test_a_range_that_is_one_short_is_not_what_is_left_of_a_deck(assignment, lowest):
    draw = f"random.randint({lowest}, 20)"
    solution = f"import random\nfirst = {draw}\nprint('Sum', first + {draw})"
    scripts = f"[script(draws={{range({lowest}, 21): v}}) for v in ([12, 7], [15, 9], [18, 6])]"
    grade = assignment(solution, one_check(f"agree(student, solution, on={scripts})"))
    assert verdict(grade(solution.replace("20))", "19))"))) == "failed"


def test_a_deck_may_be_dealt_by_positions_that_start_at_one(assignment):
    solution = "import random\nprint('Sum', sum(random.sample(range(1, 21), 2)))"
    scripts = "[script(draws={range(1, 21): v}) for v in ([7, 12], [15, 9], [6, 18])]"
    grade = assignment(solution, one_check(f"agree(student, solution, on={scripts})"))
    dealt = "sum(deck.pop(random.randint(1, len(deck)) - 1) for _ in 'ab')"
    assert verdict(grade(f"import random\ndeck = [*range(1, 21)]\nprint({dealt})")) == "passed"
