"""Students' own tests, run on a module that stays in another guest."""

import subprocess
import sys

import pytest
from support import command, compiled, rows_in, verdict, write

from grader.course.catalog import Course
from grader.errors import GraderError
from grader.intake.parts import Part
from grader.intake.submission import Submission
from grader.marking.worker import Job, Worker
from grader.sandbox.program import Program

BANK = """
import collections, dataclasses, enum, random, sys, time
FEE, LOG = 2, []
class Overdrawn(ValueError):
    def __init__(self, short):
        super().__init__(f"short by {short}")
        self.short = short
class Kind(enum.Enum):
    PLAIN, GOLD = 1, 2
Entry = collections.namedtuple("Entry", "what amount")
@dataclasses.dataclass
class Account:
    balance: float = 0
    entries: list = dataclasses.field(default_factory=list)
    def withdraw(self, amount):
        if amount > self.balance:
            raise Overdrawn(amount - self.balance)
        self.balance -= amount + FEE
        self.entries.append(Entry("out", amount))
        return self
    def __iter__(self):
        yield from self.entries
def greet():
    print("Hello,", input("Name? "))
    sys.exit(3)
def total(path):
    with open(path) as file:
        return sum(map(float, file))
def arrange(items, key=None):
    items.sort(key=key)
    return collections.Counter(items)
def pin():
    return random.randint(0, 9999), time.time()
def double(n):
    return 2 * n  # SECRET
"""
CATCHES = """
def test_it():
    assert bank.double(3) == 6
    assert bank.Account(5).withdraw(5).balance == -2
"""
COURSE = {
    "assignments/bank/assignment.toml": 'title = "Bank"\nfiles = ["test_bank.py"]\n',
    "assignments/bank/checks.py": """from grader import check, expect_tests
@check(points=4, partial=True)
def tests(student):
    expect_tests(student, of="bank.py")
""",
    "assignments/bank/mistakes.py": """from grader import mistake, mistake_in_program
mistake_in_program("all", hint="May all be taken?", change=("t > s", "t >= s"), file="bank.py")
@mistake("double", hint="Is doubling squaring?", file="bank.py")
def squares(n):
    return n * n
""",
    "solution/bank/bank.py": BANK,
    "solution/bank/test_bank.py": f"import bank\n{CATCHES}",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    write(root := tmp_path_factory.mktemp("course"), COURSE)
    return root


@pytest.fixture(scope="module")
def mark(course, isolation):
    def grade(source):
        files = {"test_bank.py": f"import bank, pytest\n{source}".encode(), "bank.py": b"1 / 0"}
        program = Program("test_bank.py", files)
        return worker.grade(
            Submission("", program=program, parts=(Part(*[program.main] * 2, program),))
        )

    with Worker(Job(Course(course).load("bank"), isolation, 0, (course,))) as worker:
        yield grade


ALL_WAYS = """
import random, unittest
from unittest import mock
from bank import *

@pytest.fixture
def account():
    return Account(10)

@pytest.mark.parametrize("amount, left", [(1, 7), (0.1 + 0.2, 7.7)])
def test_objects(account, amount, left):
    assert account.withdraw(amount) is account and isinstance(account, bank.Account)
    assert account.balance == pytest.approx(left) and account != Account(10)
    assert list(account) == [("out", amount)] and account.entries[0].what == "out"
    account.entries.clear()
    account.balance = 1
    assert account == Account(1) and repr(account) == "Account(balance=1, entries=[])"
    assert Kind(2) is Kind.GOLD and len(list(Kind)) == 2

def test_errors(account):
    with pytest.raises(Overdrawn, match="short by 5") as raised:
        account.withdraw(15)
    assert raised.value.short == 5 and isinstance(raised.value, ValueError)
    pytest.raises(TypeError, account.withdraw, "a")

def test_screen(capsys, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "Ann")
    with pytest.raises(SystemExit) as stop:
        greet()
    assert (stop.value.code, capsys.readouterr().out) == (3, "Hello, Ann\\n")

def test_files(tmp_path):
    (tmp_path / "a").write_text("1\\n2")
    assert total(tmp_path / "a") == total(str(tmp_path / "a")) == 3
    with mock.patch("builtins.open", mock.mock_open(read_data="4")):
        assert total("b") == 4
    pytest.raises(FileNotFoundError, total, "b")

def test_arguments():
    counts = arrange(items := ["bb", "a", "bb"], key=lambda word: -len(word))
    assert items == ["bb", "bb", "a"] and counts.most_common(1) == [("bb", 2)]
    assert isinstance(counts, dict) and {"a": 1, "bb": 2} == counts

def test_patches(account, monkeypatch):
    monkeypatch.setattr(bank, "FEE", 0)
    assert account.withdraw(4).balance == 6
    monkeypatch.setattr(Account, "withdraw", lambda self, amount: self.balance)
    assert account.withdraw(4) == 6
    with mock.patch.object(account, "balance", 1):
        assert vars(account)["balance"] == 1
    assert account.balance == 6
    with mock.patch("bank.random.randint", return_value=7), mock.patch("time.time", lambda: 1):
        assert pin() == (7, 1)

class Old(unittest.TestCase):
    def test_seed(self):
        self.assertEqual(*[random.seed(1) or pin()[0] for _ in range(2)])
        with self.assertRaises(Overdrawn):
            Account().withdraw(1)
"""


def test_tests_can_use_the_module_as_if_it_were_their_own(mark):
    result = mark(f"{ALL_WAYS}{CATCHES}unittest.main()")
    assert verdict(result) == "passed", result.checks[0].message


def test_tests_can_neither_read_the_code_nor_tell_a_mistake_but_by_its_results(mark):
    result = mark("""
def test_peek():
    assert [name for name in dir(bank) if "squares" in name] == [] and not hasattr(bank, "squares")
    assert bank.double.__name__ == "double" and "squares" not in repr(bank.double)
    for name in ("__code__", "__globals__", "__dict__", "__closure__"):
        assert not getattr(bank.double, name, None)
    assert not hasattr(iter(bank.Account()), "gi_frame")
    pytest.raises(FileNotFoundError, bank.total, "bank.py")
""")
    assert (result.score, result.checks[0].hint) == (0, "May all be taken?")
    assert "also on 2 of 2 faulty versions" in result.checks[0].message


def test_a_test_that_never_runs_is_named_beside_the_share(mark):
    twin = "def test_it():\n    assert bank.double(3) == 6\n"
    result = mark(f"{CATCHES}{twin}def check_fee():\n    assert bank.FEE == 2")
    assert result.score == 2
    assert result.checks[0].message.split("\n")[1:] == [
        "test_it, on line 3, never runs: a later function has the same name.",
        "check_fee, on line 8, never runs: its name does not start with test.",
    ]


@pytest.mark.parametrize(
    ("source", "status", "says"),
    [
        (f"{CATCHES}    assert bank.double('a') == 2", "failed", "double('a') returned 'aa'"),
        (f"{CATCHES}    bank.Account().withdraw(1)", "failed", "withdraw(1) raised Overdrawn"),
        ("def test_a(n):\n    pass", "failed", "no fixture has that name"),
        ("from bank import triple", "failed", "ImportError"),
        ("assert bank.double(3) == 6", "missing", "no test that runs"),
        (
            "def test_a():\n    del bank.time.ctime\n    assert not bank.FEE",
            "held",
            "",
        ),
    ],
)
def test_tests_that_fail_on_the_right_module_earn_nothing(mark, source, status, says):
    result = mark(source)
    assert (verdict(result), result.score) == (status, 0)
    assert says in result.checks[0].message
    assert "SECRET" not in repr(result)


def test_the_kit_says_that_it_cannot_judge_them(course, tmp_path):
    command("release", "bank", "--format", "kit", "-o", tmp_path / "kit", cwd=course)
    write(kit := compiled(tmp_path / "kit"), {"test_bank.py": CATCHES})
    done = subprocess.run([sys.executable, "check.py"], cwd=kit, capture_output=True, text=True)
    assert "Not judged here: your own tests (4 points)" in done.stdout
    assert not (kit / "bank.py").exists()


def test_the_solutions_own_tests_must_catch_every_mistake(tmp_path, isolation):
    write(tmp_path, COURSE | {"solution/bank/test_bank.py": "import bank\ndef test_a(): pass"})
    with pytest.raises(GraderError, match="They miss all"):
        Worker(Job(Course(tmp_path).load("bank"), isolation))


def test_grade_new_makes_mistakes_that_the_solutions_tests_catch(tmp_path):
    module = "def half(n):\n    return n / 2\ndef twice(n):\n    return n * 2\n"
    some = "from half import half, twice\ndef test_even():\n    assert half(8) == 4\n"
    tests = f"{some}    assert twice(3) == 6\n"
    write(tmp_path, {"half.py": module, "test_half.py": tests})
    write(tmp_path, {"class/ann.py": tests, "class/bo.py": some})
    command("new", "halving", "--solution", "test_half.py", cwd=tmp_path)
    assert "//" not in (tmp_path / "assignments/halving/mistakes.py").read_text()
    command("class", "-a", "halving", "-j", 1, cwd=tmp_path)
    ann, bo = rows_in(tmp_path / "grades/halving").values()
    assert 0 < bo["score"] < ann["score"] == 100


def test_grade_new_makes_no_mistake_that_a_test_without_assertions_catches(tmp_path):
    root = "def root(n):\n    if n < 0:\n        raise ValueError\n    return n**0.5\n"
    tests = "from root import root\ndef test_square():\n    assert root(9) == 3\n"
    write(tmp_path, {"root.py": root, "test_root.py": tests})
    write(tmp_path, {"class/ann.py": tests.replace("assert ", "")})
    command("new", "roots", "--solution", "test_root.py", cwd=tmp_path)
    command("class", "-a", "roots", "-j", 1, cwd=tmp_path)
    assert [row["score"] for row in rows_in(tmp_path / "grades/roots").values()] == [0]


def test_a_conftest_counts_and_a_renamed_copy_of_the_module_is_held(course, tmp_path):
    fixture = "import pytest\n@pytest.fixture\ndef own(): pass"
    ann = {
        "test_bank.py": f"import bank{CATCHES}".replace("it()", "it(own)"),
        "conftest.py": fixture,
    }
    bo = {"test_bank.py": f"import mine{CATCHES}".replace("bank.", "mine."), "mine.py": BANK}
    write(tmp_path / "class/ann", ann)
    write(tmp_path / "class/bo", bo)
    command("class", "-a", "bank", "--course", course, cwd=tmp_path)
    rows = rows_in(tmp_path / "grades/bank").values()
    assert [(row["status"], row["score"]) for row in rows] == [("graded", 4), ("review", 0)]
