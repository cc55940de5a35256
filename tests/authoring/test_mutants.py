"""The planted bugs of logic, and what `verify` makes of those that survive."""

import pytest
from support import write

from grader.authoring.mutants import mutants, slips
from grader.authoring.verify import Verifier
from grader.course.catalog import Course
from grader.marking.worker import Job, Worker

LOOP = """
def first(items, low, high):
    for item in items:
        if item is None or item < low:
            continue
        if item > high:
            break
        print(item, high)
        return pow(item, max(low, high))
"""


def test_conditions_are_dropped_arguments_swapped_and_break_is_continue():
    assert {mutant.name for mutant in mutants(LOOP) if mutant.strict_only} == {
        "first: item is None or item < low -> item is None",
        "first: item is None or item < low -> item < low",
        "first: item > high -> True",
        "first: continue -> break",
        "first: break -> continue",
        "first: pow(item, max(low, high)) -> pow(max(low, high), item)",
    }


def test_an_added_one_is_dropped():
    names = {mutant.name for mutant in mutants("def f(n):\n    return range(n + 1), n + 10\n")}
    assert "f: n + 1 -> n" in names and "f: n + 10 -> n" not in names


def test_a_slip_ends_a_loop_early_or_forgets_a_call():
    source = "for word in words:\n    print(word.lower())"
    assert [slip.source for slip in slips(source)] == [
        f"{source}\n    break",
        source.replace(".lower()", ""),
    ]


def test_each_planted_bug_compiles_and_differs():
    sources = [mutant.source for mutant in mutants(LOOP)]
    assert len(set(sources)) == len(sources)
    for source in sources:
        compile(source, "mutant", "exec")


SURVIVOR = "both: first and second -> first"
CHECKS = """
from grader import agree, check

@check(points=1)
def both(student, solution):
    agree(student.both, solution.both, on=[(True, True), (False, True)])
"""


@pytest.mark.parametrize(
    ("strict", "harmless", "ok", "is_warning"),
    [(False, False, True, True), (True, False, False, False), (True, True, None, None)],
)
def test_a_survivor_is_a_warning_unless_strict(
    tmp_path, isolation, strict, harmless, ok, is_warning
):
    settings = 'title = "Both"\n' + f'[harmless]\n"{SURVIVOR}" = "a reason"\n' * harmless
    write(
        tmp_path,
        {
            "solution/both.py": "def both(first, second):\n    return first and second\n",
            "assignments/both/assignment.toml": settings,
            "assignments/both/checks.py": CHECKS,
        },
    )
    course = Course(tmp_path)
    with Worker(Job(course.load("both"), isolation, first_loss_only=True)) as worker:
        findings = list(Verifier(course, worker, update=False, strict=strict).findings())
    named = [(one.ok, one.is_warning) for one in findings if SURVIVOR in one.text]
    assert named == ([] if harmless else [(ok, is_warning)])
    assert all(one.ok for one in findings if SURVIVOR not in one.text)
