"""Whole programs get their due verdicts from a solution and a few scripts."""

import pytest
import screen_problems
import small_problems

PROBLEMS = small_problems.PROBLEMS | screen_problems.PROBLEMS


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
