"""Whole programs get their due verdicts from a solution and a few scripts."""

import re

import doubtful_problems
import form_problems
import incidental_problems
import learners_problems
import pytest
import screen_problems
import small_problems
import untrue_problems

FILES = small_problems, screen_problems, doubtful_problems, learners_problems, untrue_problems
FILES += form_problems, incidental_problems
PROBLEMS = {f"{file.__name__}.{name}": one for file in FILES for name, one in file.PROBLEMS.items()}


def verdict(result):
    assert result.status != "error" and not result.traceback, result.traceback
    return "held" if result.status == "review" else "right" if result.score else "wrong"


@pytest.mark.parametrize("name", PROBLEMS)
def test_small_problems(assignment, name):
    problem = PROBLEMS[name]
    check = f"@check(points=1)\ndef runs(student, solution):\n    agree(student, solution, {problem.arguments})"
    grade = assignment(problem.solution, check)
    results = {title: grade(source) for title, source in problem.programs.items()}
    assert {
        title: (verdict(result), result.checks[0].message)
        for title, result in results.items()
        if verdict(result) != title.split()[0]
    } == {}
    for title, result in results.items():
        assert_is_true(result.checks[0], title)


def test_one_answer_settles_only_the_files_that_are_laid_out_alike(assignment):
    problem = form_problems.data_among_rules
    check = f"@check(points=1)\ndef runs(student, solution):\n    agree(student, solution, {problem.arguments})"
    grade = assignment(problem.solution, check)
    layouts = ["Id {} ___\nId {} ___\n", "Id {} _____\nId {} _____\n", "{}\n{}\n"]
    short, long, bare = (grade(form_problems.FORM % one).checks[0].questions for one in layouts)
    assert [one.key for one in short] == [one.key for one in long] != [one.key for one in bare]


def assert_is_true(check, title):
    """The screens differ where feedback points, and lack what it says that they lack."""
    if check.pointed and min(check.pointed) >= 0:
        rows = zip((check.shown, check.due), check.pointed, strict=True)
        assert len({text.split("\n")[row] for text, row in rows}) == 2, title
    assert not re.search(r'(".+"),? (but|where the solution \w+) \1', check.message), title
    assert "(nothing)" not in check.hint, title
    if lacking := re.search(r"does not show ([-0-9.]+)\.$", check.message):
        assert lacking[1] not in re.findall(r"-?[0-9]+(?:\.[0-9]+)?", check.shown), title
