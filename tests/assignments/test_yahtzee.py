"""The assignment itself: its solution, starter, handout and known mistakes."""

import ast
import itertools
import re
import runpy
import subprocess
import sys

import pytest
from support import ROOT, check_of, lost

from grader.course.starter import make_starter
from grader.intake.submission import Submission
from grader.marking.known_mistakes import program_with

SOLUTION = (ROOT / "solution/yahtzee.py").read_text()
STARTER = (ROOT / "starter/yahtzee.py").read_text()
SAMPLE = (ROOT / "tests/golden/sample.txt").read_text()
HANDOUT = (ROOT / "assignments/yahtzee/README.md").read_text()


def by_the_rules(dice):
    """From the dice themselves, where the solution works from counts."""
    a, b, c, d, e = sorted(dice)
    faces = "".join(map(str, sorted(set(dice))))
    return {
        "sum_counts": sum(dice),
        "three_of_a_kind": sum(dice) if a == c or b == d or c == e else 0,
        "four_of_a_kind": sum(dice) if a == d or b == e else 0,
        "full_house": 30 if (a == c != d == e) or (a == b != c == e) else 0,
        "small_straight": 25 if re.search("1234|2345|3456", faces) else 0,
        "large_straight": 30 if faces in ("12345", "23456") else 0,
        "yahtzee": 50 if a == e else 0,
    }


def test_solution_follows_the_rules_on_every_roll():
    solution = runpy.run_path(str(ROOT / "solution/yahtzee.py"))
    rolls = list(itertools.product(range(1, 7), repeat=5))
    assert len(rolls) == 7776
    for dice in rolls:
        counts = [dice.count(face) for face in range(7)]
        for name, score in by_the_rules(dice).items():
            assert solution[name](counts) == score, (name, dice)


def test_extra_credit_rerolls_only_dice_that_are_there(monkeypatch):
    solution = runpy.run_path(str(ROOT / "solution/yahtzee.py"))
    monkeypatch.setattr("builtins.input", lambda prompt: "2 2 2 5 x 9 1")
    monkeypatch.setattr("random.randint", lambda low, high: 1)
    counts = [0, 0, 2, 0, 0, 1, 2]
    solution["reroll_dice"](counts)
    assert counts == [0, 3, 0, 0, 0, 0, 2]


@pytest.mark.parametrize("file", ["solution", "starter"])
def test_runs_on_plain_python_and_survives_the_end_of_input(file):
    command = [sys.executable, "-S", ROOT / file / "yahtzee.py"]
    done = subprocess.run(command, input="", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_solution_scores_100_and_starter_0(mark):
    assert mark(SOLUTION).score == 100
    assert mark(STARTER).score == 0


def test_starter_is_generated_and_keeps_every_docstring():
    def docstrings(source):
        tree = ast.parse(source)
        functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
        return [ast.get_docstring(node) for node in [tree, *functions]]

    assert make_starter(SOLUTION, "yahtzee.py") == STARTER
    assert docstrings(STARTER) == docstrings(SOLUTION)
    assert all(docstrings(STARTER))


def test_play_shows_the_sample(grade):
    dice = "6,6,4,4,4,2,2,6,6,1,3,5,2,5,4"
    done = grade("play", ROOT / "solution/yahtzee.py", "--dice", dice, "--answers", "y,y,n")
    assert (done.returncode, done.stdout) == (0, SAMPLE)


def test_the_handout_has_the_sample():
    assert SAMPLE in HANDOUT


def test_each_known_mistake_costs_one_check_and_is_recognised(yahtzee):
    for mistake in yahtzee.prepared.declared.mistakes.values():
        result = yahtzee.grade(
            Submission(mistake.id, program=program_with(mistake, yahtzee.job.assignment))
        )
        own = "table_values" if mistake.target == "main" else mistake.target
        assert lost(result) == {own}, mistake.id
        assert check_of(result, own).mistake == mistake.id
        assert "?" in mistake.hint
