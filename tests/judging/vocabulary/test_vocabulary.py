"""What an author can write, tried on assignments that have nothing to do with Yahtzee."""

from decimal import Decimal

import pytest
from support import check_of, lost, one_check

from grader.errors import GraderError
from grader.judging.running.values import same
from grader.report.messages import message_of
from grader.sandbox.box import Sandbox


@pytest.mark.parametrize(
    ("got", "due", "equal"),
    [
        (30.0, 30, True),
        ({"a": [1.0]}, {"a": [1]}, True),
        ({1, 2}, frozenset({2.0, 1}), True),
        (float("nan"), float("nan"), True),
        ("30", 30, False),
        (None, 0, False),
        (True, 1, False),
        (0, False, False),
        ([[1, True]], [[1, 1]], False),
        ({True: 1}, {1: 1}, False),
        ({(True,)}, {(1,)}, False),
        ([(1,)], [[1]], False),
        (10**400, 1.0, False),
    ],
)
def test_sameness(got, due, equal):
    assert same(got, due) is equal


def test_agree_shows_the_smallest_case_and_takes_a_tolerance(assignment):
    checks = one_check("agree(student.f, solution.f, on=[(9,), (-4,), (2,), (0,)], within=0.01)")
    grade = assignment("def f(x): return x / 3", checks)
    assert lost(grade("def f(x): return round(x / 3, 3)")) == set()
    assert message_of(check_of(grade("def f(x): return x // 3"), "only")).startswith(
        "f(2) returned 0"
    )


def test_agree_takes_the_same_exception_as_agreement(assignment):
    checks = one_check("agree(student.f, solution.f, on=[('1',), ('x',)])")
    grade = assignment("def f(text): return int(text)", checks)
    assert lost(grade("import json\ndef f(text): return json.loads(text)")) == set()
    assert "should raise ValueError" in message_of(check_of(grade("def f(text): return 1"), "only"))


def test_call_reports_everything(assignment):
    source = """
import random
def f(items):
    items.append(random.randint(1, 6))
    print("Hello", input("Name? "))
    raise KeyError("no")
"""
    checks = """
        did = call(student.f, [1], dice=[5], answers=["Sam"])
        expect([did.value, did.raised, did.error], [None, "KeyError", "'no'"])
        expect(did.args, ([1, 5],))
        expect(did.screen, "Name? Sam\\nHello Sam\\n")
    """
    grade = assignment(source, one_check(checks))
    assert lost(grade(source)) == set()
    assert lost(grade(source.replace("items.append", ""))) == {"only"}


def test_a_game_can_wait_while_functions_are_called(assignment):
    source = """
import random, sys
def double(n): return 2 * n
if __name__ == "__main__":
    input("Ready?")
    print("Die", random.randint(1, 6))
    print(double(int(input("Number? "))))
    print("bye", file=sys.stderr)
    sys.exit(2)
"""
    checks = """
        game = play(student, dice=[4])
        game.until("die 4")
        expect(game.finished, False)
        game.answer(student.double(2))
        expect(game.screen, "Ready?\\nDie 4\\nNumber? 4\\n8\\nbye\\n")
        expect([game.output, game.errors], ["Ready?Die 4\\nNumber? 8\\n", "bye\\n"])
        expect([game.finished, game.exit_code], [True, 2])
    """
    grade = assignment(source, one_check(checks))
    assert lost(grade(source)) == set()
    assert check_of(grade(source.replace("sys.exit(2)", "1 / 0")), "only").status == "crashed"


@pytest.mark.parametrize("reading", ["sys.stdin.read()", "open(0).read()", "input() + input()"])
def test_piped_input(assignment, reading):
    checks = one_check('expect(play(student, stdin="a\\nb").output.split(), ["2"])')
    grade = assignment("print(2)", checks)
    assert lost(grade(f"import sys\nprint(len({reading}.replace('\\n', '')))")) == set()


def test_a_failure_shows_the_calls_since_the_last_expect(assignment):
    checks = """
        expect(student.f(0), 0)
        try:
            assert student.f(1) < student.f(2)
        except KeyError:
            pass
    """
    message = check_of(
        assignment("def f(n): return n", one_check(checks))("f = lambda n: 0"), "only"
    )
    assert message_of(message) == (
        "f(1) returned 0\nf(2) returned 0\nThis should hold, but does not: "
        "student.f(1) < student.f(2)"
    )


def test_a_failure_slips_past_a_broad_except(assignment):
    checks = "try:\n    expect(student.f(), 1)\nexcept Exception:\n    pass"
    assert lost(assignment("def f(): return 1", one_check(checks))("def f(): return 2")) == {"only"}


def test_constants_come_from_the_solution(assignment):
    grade = assignment(
        "PRIZE = 40\ndef f(): return PRIZE", one_check("expect(student.f(), solution.PRIZE)")
    )
    assert lost(grade("def f(): return 40")) == set()
    assert lost(grade("PRIZE = 25\ndef f(): return PRIZE")) == {"only"}


def test_points_add_up_exactly(assignment):
    checks = "".join(f"@check(points=0.1)\ndef c{n}(student): student.f()\n" for n in range(30))
    assert assignment("def f(): return 1", checks)("def f(): return 1").score == Decimal(3)


def test_a_check_that_trips_over_an_odd_value_asks_for_review(assignment):
    grade = assignment("def f(): return [1]", one_check("expect(student.f()[0], 1)"))
    result = grade("def f(): return 7")
    assert (result.status, check_of(result, "only").status) == ("review", "failed")
    assert "checks.py" in result.traceback
    assert "checks.py" not in message_of(check_of(result, "only"))


@pytest.mark.parametrize(
    ("checks", "says"),
    [
        (one_check("expect(student.f(), 2)"), r"checks\.py, line 4: .* the check only fails"),
        (one_check("1 / 0"), r"line 4: .* raised ZeroDivisionError"),
        (one_check("student.g()"), r"(?s)line 4: .*no function called g"),
        (one_check("agree(student.f, solution.f, on=[])"), "one or more tuples"),
        ("@check\ndef it(student): pass", "line 2: a check needs its points"),
        (one_check("pass") * 2, "line 5: there is already a check named only"),
        ("@check(points=1)\ndef it(pupil): pass", "not for pupil"),
        ("def it(", "line 2: SyntaxError"),
        ("", "no function with @check"),
    ],
)
def test_an_authors_fault_stops_everything(assignment, checks, says):
    with pytest.raises(GraderError, match=says):
        assignment("def f(): return 1", checks)


def test_a_solution_may_be_a_plain_script_that_converts_its_input(assignment):
    script = "print(float(input('Bill: ')) * {})"
    checks = "@check(points=1)\ndef tip(student):\n"
    checks += "    assert '12.0' in play(student, answers=['10']).output"
    mark = assignment(script.format(1.2), checks)
    assert [mark(script.format(rate)).score for rate in (1.2, 1.1)] == [1, 0]


def test_what_a_check_does_to_a_value_does_not_reach_the_next_student(assignment):
    source = "import random\ndef f(): return [1, 2]\ndef die(): return [random.randint(1, 6)]"
    checks = """
        [did] = call_each(student.f, on=[()])
        expect(did.value.pop(), 2)
        expect(student.f().pop(), 2)
        expect_fair(student.die, dice=1, faces=lambda value: [value.pop()])
    """
    grade = assignment(source, one_check(checks))
    assert [lost(grade(source)) for _ in range(2)] == [set(), set()]


ADDS = "total = 0\nwhile (text := input('Add? ')):\n    total += int(text)\n    print(total)\n"


def test_the_solution_can_be_played_like_the_student(assignment):
    checks = """
@check(points=1)
def adds(student, solution):
    games = [play(program, answers=["2"]) for program in (student, solution)]
    for game in games:
        game.answer("3")
        game.answer("")
    expect([games[0].screen, games[0].finished], [games[1].screen, games[1].finished])
"""
    grade = assignment(ADDS, checks)
    assert (grade(ADDS).score, grade(ADDS.replace("+=", "=")).score) == (1, 0)


def test_any_number_of_games_may_wait_and_be_taken_up_again(assignment, monkeypatch):
    checks = """
@check(points=1)
def adds(student):
    games = [play(student, answers=[n]) for n in range(30)]
    for n, game in enumerate(games):
        game.answer("100")
        expect(game.screens[-1], f"{n + 100}\\nAdd? ")
"""
    grade, started = assignment(ADDS, checks), []
    start = Sandbox.start
    monkeypatch.setattr(Sandbox, "start", lambda *args: started.append(1) or start(*args))
    assert (grade(ADDS).score, len(started)) == (1, 2)
