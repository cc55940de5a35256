"""Functions are graded whatever else the file does, and one mistake costs once."""

import pytest
from support import (
    GUARD,
    PROGRAM_CHECKS,
    RIGHT,
    ROLL,
    check_of,
    edited,
    lost,
    needs,
    with_body,
    with_function,
)

from grader.report.messages import message_of
from grader.report.notes import sentence

SWALLOWING_LOOP = """
while True:
    show(roll_dice())
    while True:
        try:
            answer = input("Another? ")
            assert answer in ("y", "n")
            break
        except:
            print("Please type y or n")
    if answer == "n":
        break
"""
RIGHT_AT_TOP_LEVEL = {
    "no guard": edited(GUARD, "main()\n"),
    "exit": edited(GUARD, "main()\nexit()\n"),
    "os._exit": edited(GUARD, "main()\nimport os\nos._exit(0)\n"),
    "swallows everything": edited(GUARD, SWALLOWING_LOOP),
    "asks first and uses the answer": 'name = input("Name? ")\n'
    + edited('"Rolled:"', 'name, "rolled:"'),
    "constants after input": edited(GUARD, 'input("Ready? ")\nPRIZE = 50\nmain()\n').replace(
        "return 50", "return PRIZE"
    ),
    "import inside the guard": edited(
        GUARD, GUARD.replace("main()", "import random\n    main()"), edited("import random", "")
    ),
    "standard streams": "import sys\n"
    + edited(
        'input("Another (y)? ")',
        '(sys.stdout.buffer.write(b"More? "), sys.stdin.readline().strip())[1]',
    ),
    "rewrapped stdout": "import io, sys\n"
    "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\n" + RIGHT,
    "greets the user": "import getpass, os\nprint(getpass.getuser(), os.getlogin())\n" + RIGHT,
    "very long statements": f"if 1 == {'1 + ' * 400}1: pass\nif 0: pass\n"
    + "elif 0: pass\n" * 1100
    + RIGHT,
    "tabs": RIGHT.replace("    ", "\t"),
}


@pytest.mark.parametrize("source", RIGHT_AT_TOP_LEVEL.values(), ids=RIGHT_AT_TOP_LEVEL)
def test_right_whatever_the_top_level_does(mark, source):
    assert lost(mark(source)) == set()


@pytest.mark.parametrize("first_line", ["1 / 0", "exit()", "size = int(input())", "return 3"])
def test_trouble_at_top_level_costs_only_the_program(mark, first_line):
    assert lost(mark(f"{first_line}\n{RIGHT}")) == PROGRAM_CHECKS


def test_a_function_that_the_main_program_overwrites_is_still_graded(mark):
    source = edited(GUARD, "yahtzee = yahtzee([0, 5, 0, 0, 0, 0, 0])\nmain()\n")
    assert lost(mark(source)) == PROGRAM_CHECKS


@pytest.mark.parametrize(
    "definition",
    [
        "def sum_counts(counts)\n    return 0",
        "def sum_counts(counts):\n    return sum(counts",
        'def sum_counts(counts):\n    """Never closed.\n    return 0',
        "def sum_counts(counts):\n    total = 0\n      return total",
        "def sum_counts(counts):\n    total = 0\nreturn total",
        "def sum_counts(counts):\n    break",
        "def sum_counts(counts):\n    # not yet",
        "Def sum_counts(counts):\n    return 0",
    ],
)
def test_a_syntax_error_costs_its_function_and_the_program(mark, definition):
    result = mark(with_function(definition))
    assert lost(result) == {"sum_counts", *PROGRAM_CHECKS}
    assert "Python cannot read line" in message_of(check_of(result, "sum_counts"))


def test_an_indented_def_does_not_spoil_the_function_above(mark):
    assert lost(mark(edited("def yahtzee", " def yahtzee"))) == {"yahtzee", *PROGRAM_CHECKS}


def test_text_at_the_margin_survives_a_syntax_error_elsewhere(mark):
    source = edited("def full_house(counts):", 'def full_house(counts):\n    """a\nb (\nc"""')
    source = edited("def yahtzee(counts):", "def yahtzee(counts)", source)
    assert lost(mark(source)) == {"yahtzee", *PROGRAM_CHECKS}


def test_another_spelling_is_accepted_with_a_note(mark):
    result = mark(edited("full_house", "fullHouse"))
    assert (lost(result), result.status) == (set(), "graded")
    assert "fullHouse" in sentence(result.notes[0])


def test_a_near_miss_is_missing_with_a_suggestion(mark):
    result = mark(edited("full_house", "ful_house"))
    assert lost(result) == {"full_house"}
    assert check_of(result, "full_house").status == "missing"
    assert "ful_house. Did you mean full_house?" in message_of(check_of(result, "full_house"))


def test_another_required_function_is_no_near_miss(mark):
    source = edited("four_of_a_kind", "quad")
    assert "Did you mean" not in message_of(check_of(mark(source), "four_of_a_kind"))


def test_functions_may_live_in_a_helper_module(mark):
    functions, _, main = RIGHT.partition("def main")
    assert lost(mark(f"from scoring import *\ndef main{main}", scoring=functions)) == set()
    assert lost(mark("import game\ngame.main()", game=RIGHT)) == set()
    assert lost(mark("import token\ntoken.main()", token=RIGHT)) == set()


def test_a_package_that_is_not_installed_asks_for_review(mark):
    result = mark(f"import some_absent_package\n{RIGHT}")
    assert (lost(result), result.status) == (PROGRAM_CHECKS, "review")
    assert "some_absent_package" in sentence(result.notes[0])
    guarded = f"try:\n    import some_absent_package\nexcept ImportError:\n    pass\n{RIGHT}"
    assert (mark(guarded).score, mark(guarded).status) == (100, "graded")


@needs("matplotlib", "pandas")
def test_heavy_imports_are_not_charged(assignment):
    grade = assignment(
        "def f():\n    return 3",
        "@check(points=1)\ndef f(student):\n    expect(student.f(), 3)",
        "[limits]\nseconds = 0.2",
    )
    source = """
        import pandas as pd
        from matplotlib import pyplot as plt
        def f():
            plt.show()
            return pd.Series([1, 2]).sum()
    """
    assert grade(source).score == 1


@pytest.mark.parametrize("body", ["return 1", "return counts[9]", "pass", "print(1)"])
def test_a_bad_helper_costs_only_itself(mark, body):
    assert lost(mark(with_body("sum_counts", body))) == {"sum_counts"}


def test_a_helper_that_was_never_defined_costs_only_itself(mark):
    assert lost(mark(edited("def sum_counts", "def total"))) == {"sum_counts"}


def test_a_chain_of_callers_is_excused(mark):
    source = with_body("four_of_a_kind", "return three_of_a_kind(counts) * (max(counts) > 3)")
    assert lost(mark(with_body("sum_counts", "return 1", source))) == {"sum_counts"}


def test_a_callers_own_mistake_still_counts_and_is_named(mark):
    result = mark(with_body("sum_counts", "return 1", edited("max(counts) >= 3", "3 in counts")))
    assert lost(result) == {"sum_counts", "three_of_a_kind"}
    assert check_of(result, "three_of_a_kind").mistake == "exactly_three"


def test_functions_that_merely_call_each_other_are_not_excused(assignment):
    grade = assignment(
        "def up(n): return n + 1\ndef down(n): return n - 1\ndef twice(n): return n + 2",
        "".join(
            f"@check(points=1)\ndef {name}(student, solution):\n"
            f"    agree(student.{name}, solution.{name}, on=[(n,) for n in range(9)])\n"
            for name in ("up", "down", "twice")
        ),
    )
    circle = "def up(n): return down(n) + 2\ndef down(n): return up(n) - 2\n"
    assert lost(grade(circle + "def twice(n): return up(n) + 1")) == {"up", "down"}


def test_a_wrong_table_is_not_excused_by_a_wrong_function(mark):
    source = with_body("yahtzee", "return 1", edited("{face * counts[face]:2}", "{counts[face]:2}"))
    assert lost(mark(source)) == {"yahtzee", "table_values"}


@pytest.mark.parametrize("roll", [ROLL.replace("6)", "7)"), ROLL.replace("(1", "(0")])
def test_dice_that_crash_the_program_cost_only_roll_dice(mark, roll):
    body = f"""
        counts = [0] * 7
        dice = {roll}
        for face in dice:
            counts[face] += 1
        print("Rolled:", *dice)
        return counts
    """
    assert lost(mark(with_body("roll_dice", body))) == {"roll_dice"}


def test_each_check_starts_with_fresh_modules_and_files(assignment):
    check = "@check(points=1)\ndef {}(student):\n    expect(student.f(), [1, False, False])\n"
    grade = assignment("def f(): return [1, False, False]", check.format("a") + check.format("b"))
    source = """
        import builtins, os, helper
        def f():
            helper.calls += 1
            seen = [helper.calls, os.path.exists("mark"), hasattr(builtins, "mark")]
            builtins.mark = open("mark", "w").close()
            return seen
    """
    assert grade(source, helper="calls = 0").score == 2
