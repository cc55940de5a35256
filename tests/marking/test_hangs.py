"""A hang costs its time limit once, and a program that is only slow loses nothing by that."""

import pytest
from support import check_of, edited, lost

from grader.notes import NoteKind
from grader.report.messages import message_of
from grader.sandbox.guest import Guest

RIGHT = """\
def total(numbers):
    return sum(numbers)

def mean(numbers):
    return total(numbers) / len(numbers)

def double(n):
    return 2 * n

if __name__ == "__main__":
    print("Mean:", mean([int(input("First: ")), int(input("Second: "))]))
"""
CHECKS = """
@check(points=1)
def total(student, solution):
    agree(student.total, solution.total, on=[([1, 3],), ([2, 8],)])

@check(points=1)
def mean(student, solution):
    agree(student.mean, solution.mean, on=[([1, 3],), ([2, 8],)])

@check(points=1)
def small(student, solution):
    agree(student.double, solution.double, on=[(1,)])

@check(points=1)
def program(student, solution):
    agree(student, solution, on=[script("1", "3"), script("2", "8")])
"""
# The call keeps the loop from being proved endless, so that it uses up the time limit.
HANGS = edited("    return sum(numbers)", "    while numbers:\n        id(0)", RIGHT)
SLOW = """\
def take_a_while(clock=__import__("os").times):
    start = clock().user
    while clock().user < start + 0.4:
        sum(range(10_000))
"""


@pytest.fixture(scope="module")
def marked(shared_assignment):
    return shared_assignment(RIGHT, CHECKS, "[limits]\nseconds = 1.2")


@pytest.fixture
def whole_limits(monkeypatch):
    """Gets an entry each time that a guest is stopped after a whole time limit."""
    spent, enforce = [], Guest._enforce_limits

    def noting(guest, budget, *args):
        if budget.cpu < 0 and budget.seconds == 1.2:
            spent.append(budget)
        enforce(guest, budget, *args)

    monkeypatch.setattr(Guest, "_enforce_limits", noting)
    return spent


@pytest.mark.usefixtures("short_second_try")
def test_a_helper_that_hangs_is_waited_for_once(marked, whole_limits):
    result = marked(edited("2 * n", "3 * n", HANGS))
    assert (lost(result), len(whole_limits)) == ({"total", "small"}, 1)
    assert result.status == "graded"
    assert "after 1.2 s" in message_of(check_of(result, "total"))
    assert "only your total" in message_of(check_of(result, "program"))


@pytest.mark.usefixtures("short_second_try")
def test_top_level_code_that_hangs_is_not_loaded_again_for_a_retry(marked, whole_limits):
    result = marked(edited("sum(numbers)", "0", RIGHT) + "while __name__ != '__main__': id(0)\n")
    assert (lost(result), len(whole_limits)) == ({"total"}, 1)


@pytest.mark.usefixtures("short_second_try")
def test_a_slow_function_keeps_its_whole_limit_after_a_hang(marked):
    source = SLOW + edited("    return 2 * n", "    take_a_while()\n    return 2 * n", HANGS)
    result = marked(source)
    assert (lost(result), message_of(check_of(result, "small"))) == ({"total"}, "")


@pytest.mark.parametrize("place", ["    return 2 * n", "def double(n):"])
def test_a_program_that_only_needs_more_time_is_held(assignment, place):
    slow = "    take_a_while()\n    return 2 * n"
    if place.startswith("def"):
        slow = "TWO = take_a_while() or 2\ndef double(n):\n    return TWO * n"
    checks = "@check(points=1)\ndef small(student): expect(student.double(1), 2)"
    result = assignment(RIGHT, checks, "[limits]\nseconds = 0.25")(
        SLOW + edited(place, slow, RIGHT)
    )
    assert (result.status, result.doubts) == ("review", (NoteKind.ONLY_SLOW.of("small", 3),))
    assert check_of(result, "small").doubtful


@pytest.mark.usefixtures("short_second_try")
def test_a_slow_caller_of_a_helper_that_hangs_keeps_its_points(marked):
    source = SLOW + edited("    return total(", "    take_a_while()\n    return total(", HANGS)
    assert lost(marked(source)) == {"total"}
