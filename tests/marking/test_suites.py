"""An instructor's existing pytest or unittest file, run by real pytest in the sandbox."""

from contextlib import ExitStack

import pytest
from support import SUMS, check_of, command, edited, lost, rows_in, submission, write

from grader.course.catalog import Course
from grader.errors import GraderError
from grader.marking.worker import Job, Worker
from grader.report.messages import message_of

SUITE = '''
import unittest
from pathlib import Path
from unittest.mock import patch

import pytest
from gradescope_utils.autograder_utils.decorators import partial_credit, visibility, weight

import sums


@pytest.mark.points(2.5)
def test_double():
    """Doubling."""
    assert sums.double(21) == 42


@pytest.mark.parametrize("n", [2, 8])
def test_halve(n):
    assert sums.halve(n) * 2 == n


def test_fixtures(capsys, tmp_path, given):
    with patch("builtins.input", return_value="3"):
        print(sums.double(int(input())))
    (tmp_path / "out").write_text(capsys.readouterr().out)
    assert (tmp_path / "out").read_text() == Path("data/six.txt").read_text() == given


@pytest.mark.skip
def test_nobody_can_earn():
    pass


class TestOld(unittest.TestCase):
    @weight(3)
    def test_parts(self):
        for n in (4, 5, 6):
            with self.subTest(n=n):
                self.assertEqual(sums.double(n), n + n)

    @weight(1)
    @visibility("after_published")
    def test_secret(self):
        self.assertEqual(sums.halve(7777), 3888.5)

    @partial_credit(2)
    def test_share(self, set_score=None):
        set_score(2 if sums.halve(100) == 50 else 1)
'''
COURSE = {
    "solution/sums.py": SUMS,
    "assignments/sums/assignment.toml": 'title = "Sums"\nsuite = "test_sums.py"\n'
    "[limits]\nseconds = 1\n",
    "assignments/sums/test_sums.py": SUITE,
    "assignments/sums/data/six.txt": "6\n",
    "assignments/sums/conftest.py": "import pytest\n@pytest.fixture\ndef given(): return '6\\n'\n",
}
POINTS = {
    "test_double": 2.5,
    "test_halve[2]": 1,
    "test_halve[8]": 1,
    "test_fixtures": 1,
    "TestOld::test_parts": 3,
    "TestOld::test_secret": 1,
    "TestOld::test_share": 2,
}


def when(function, n, statement):
    return edited(
        f"def {function}(n):\n", f"def {function}(n):\n    if n == {n}: {statement}\n", SUMS
    )


@pytest.fixture(scope="module")
def mark(tmp_path_factory, isolation):
    write(root := tmp_path_factory.mktemp("course"), COURSE)
    with Worker(Job(Course(root).load("sums"), isolation)) as worker:
        yield lambda source, **files: worker.grade(submission(source, files))


def test_points_and_goals_come_from_the_run_on_the_solution(mark):
    result = mark(SUMS)
    assert {check.id: check.score for check in result.checks} == POINTS
    assert result.checks[0].goal == "Doubling."


KINDS = {
    "wrong": (when("double", 21, "return 0"), "test_double", "failed", "assert 0 == 42"),
    "subtest": (
        when("double", 5, "return 0"),
        "TestOld::test_parts",
        "failed",
        "For (n=5):\n0 != 10",
    ),
    "partial": (when("halve", 100, "return 0"), "TestOld::test_share", "failed", "1 of 2"),
    "crash": (when("double", 21, "1 / 0"), "test_double", "crashed", "on line 2, in double"),
    "hang": (when("halve", 2, "9**9**9"), "test_halve[2]", "timed_out", "still running"),
    "exit": (when("halve", 2, "import os; os._exit(0)"), "test_halve[2]", "crashed", "_exit"),
    "skip": (when("halve", 8, "import pytest; pytest.skip()"), "test_halve[8]", "failed", "skip"),
    "xfail": (when("halve", 8, "import pytest; pytest.xfail()"), "test_halve[8]", "failed", "skip"),
    "ends pytest": (when("halve", 2, "raise KeyboardInterrupt"), "test_halve[2]", "failed", "did"),
    "skips a subtest": (
        when("double", 5, "import unittest; raise unittest.SkipTest"),
        "TestOld::test_parts",
        "failed",
        "skipped",
    ),
}


@pytest.mark.parametrize(("source", "test", "status", "says"), KINDS.values(), ids=KINDS)
@pytest.mark.usefixtures("short_second_try")
def test_a_fault_costs_its_own_test(mark, source, test, status, says):
    result = mark(source)
    assert lost(result) == {test}
    assert check_of(result, test).status == status
    assert says in message_of(check_of(result, test))


@pytest.mark.parametrize(
    "top",
    [
        "def (",
        "print(double(int(input())))",
        "while True:\n    try: int(input()); break\n    except Exception: pass",
        "while True: pass",
        "import sys; sys.exit(0)",
        "import pytest; pytest.skip(allow_module_level=True)",
    ],
)
@pytest.mark.usefixtures("short_second_try")
def test_the_code_around_right_functions_costs_nothing(mark, top):
    assert lost(mark(f"{top}\n{SUMS}")) == set()


def test_a_missing_package_asks_for_a_look(mark):
    assert (
        mark(f"from not_installed_here import *\n{SUMS}".replace("/ 2", "/ two")).status == "review"
    )


COUNTER = """# coding: latin-1
class Ticket:
    sold = 0
    def __init__(self): Ticket.sold += 1
def name(): return "Zo\u00eb"
def other(): return 1
"""
COUNTER_SUITE = """
import importlib, sys
from unittest.mock import patch
from task import Ticket, name, other

def test_first(): assert Ticket().sold == 1
def test_name(): assert name() == "Zo\\u00eb"
def test_other(): assert callable(other)
def test_guard():
    del sys.modules["task"]
    with patch("builtins.input", side_effect=AssertionError):
        importlib.import_module("task")
"""


def test_each_fault_of_loading_costs_only_its_own_tests(assignment, tmp_path):
    write(tmp_path, {"course/assignments/task/test_task.py": COUNTER_SUITE})
    checks = "@check(points=1)\ndef c(): pass"
    mark = assignment(COUNTER, checks, 'suite = "test_task.py"')
    assert lost(mark(COUNTER + "Ticket()")) == set()
    assert lost(mark(COUNTER + "input()")) == {"test_guard"}
    assert lost(mark(COUNTER.replace("def other", "def another"))) == {"test_other"}
    broken = mark(COUNTER.replace("name():", "name()"))
    assert lost(broken) == {"test_name", "test_guard"}
    assert "Python cannot read line 5" in message_of(check_of(broken, "test_name"))


def test_a_students_own_pytest_files_are_ignored(tmp_path, grade):
    forger = """
import pytest
@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        yield
    except Exception:
        pass
"""
    own = {
        "Sums (1).py": when("double", 21, "return 0"),
        "conftest.py": forger,
        "forger.py": forger,
        "pytest.py": "raise SystemExit",
        "pytest.ini": "[pytest]\naddopts = -p forger",
        "pyproject.toml": '[tool.pytest.ini_options]\naddopts = "-p forger"',
        "test_sums.py": "def test_double(): pass",
        "data/six.txt": "7",
    }
    write(tmp_path, COURSE | {f"class/ann/{name}": text for name, text in own.items()})
    write(tmp_path, {"class/bob.py": when("halve", 7777, "return 0")})
    assert grade("class", "-o", "out", "-j", 1).returncode == 0
    rows = rows_in(tmp_path / "out")
    assert [check["id"] for check in rows["ann"]["checks"] if not check["score"]] == ["test_double"]
    assert rows["bob"]["score"] == 10.5
    for kind in ("txt", "html"):
        told = (tmp_path / f"out/feedback/bob.{kind}").read_text()
        assert ("test_secret" in told, "3888" in told) == (True, False)


@pytest.fixture
def prove(tmp_path):
    def make(suite, **more):
        write(
            tmp_path, COURSE | {"assignments/sums/test_sums.py": f"import pytest\n{suite}"} | more
        )
        return stack.enter_context(Worker(Job(Course(tmp_path).load("sums"))))

    with ExitStack() as stack:
        yield make


@pytest.mark.parametrize(
    ("suite", "says"),
    [
        ("def test_it(): assert 1 == 2", "the test test_it fails"),
        ("import nowhere", "No module named 'nowhere'"),
        ("def helper(): pass", "has no test"),
        ("@pytest.mark.points('x')\ndef test_it(): pass", "cannot be worth"),
    ],
)
def test_a_faulty_suite_grades_nobody(prove, suite, says):
    with pytest.raises(GraderError, match=says):
        prove(suite)


def test_pytest_timeout_is_there_and_no_other_plugin(prove):
    worker = prove("""
import sums
def test_plugins(request):
    assert not request.config.pluginmanager.hasplugin("xdist")
@pytest.mark.timeout(0.2)
def test_quick():
    sums.double(1)
""")
    result = worker.grade(submission("def double(n):\n    while True: id(0)", {}))
    assert lost(result) == {"test_quick"}
    assert "longer than this test allows" in message_of(check_of(result, "test_quick"))


def test_cases_are_known_by_their_place_and_hidden_ones_show_no_input(prove):
    worker = prove("""
import sums
from gradescope_utils.autograder_utils.decorators import visibility
@pytest.mark.parametrize("function", [sums.double, sums.halve])
def test_zero(function):
    assert function(0) == 0
@pytest.mark.parametrize("n", [4242])
@visibility("hidden")
def test_rare(n):
    assert sums.double(n) == 8484
""")
    result = worker.grade(submission("double = halve = abs", {}))
    assert {check.id: check.score for check in result.checks} == {
        "test_zero[double]": 1,
        "test_zero[halve]": 1,
        "test_rare[1 of 1]": 0,
    }


def test_verify_plants_bugs_against_a_suite(tmp_path):
    suite = "from sums import double\ndef test_it(): assert double(0) == 0"
    write(tmp_path, COURSE | {"assignments/sums/test_sums.py": suite})
    write(tmp_path, {"solution/sums.py": "def double(n):\n    return 2 * n\n"})
    assert '"double: 2 * n -> 3 * n"' in command("verify", cwd=tmp_path, status=1).stdout
