"""Every run starts clean, and gives the same mark on any day."""

import shutil
from datetime import date

import pytest
from support import check_of, lost, needs

from grader.course.late import LateRule
from grader.course.settings import Settings
from grader.course.today import today_for

DOUBLE = "n = int(input())\nprint(n * 2)\n"
SCRIPTS = """
@check(points=1)
def program(student, solution):
    agree(student, solution, on=[script("31"), script("47"), script("59")], match="exact")
"""
LEAVING_STATE = {
    "logging": "import logging\n"
    "logging.basicConfig(filename='log', level=20, format='%(message)s')\n"
    "logging.info(int(input()) * 2)\nprint(open('log').read(), end='')",
    "fileinput": "import fileinput\nprint(int(next(fileinput.input())) * 2)",
    "decimal": "from decimal import *\nprint(Decimal(input()) * 2)\ngetcontext().prec = 1",
    "environ": "import os\nprint(int(os.environ.setdefault('N', input())) * 2)",
    "csv": "import csv\nprint(int(input()) * (len(csv.list_dialects()) - 1))\n"
    "csv.register_dialect('own')",
    "numpy": "import numpy as np\nprint(int(input()) * np.get_printoptions()['precision'] // 4)\n"
    "np.set_printoptions(2)",
    "pandas": "import pandas as pd\nprint(int(input()) * pd.get_option('display.precision') // 3)\n"
    "pd.set_option('display.precision', 1)",
    "matplotlib's style": "import matplotlib as mpl\n"
    "print(int(input()) * int(mpl.rcParams['font.size']) // 5)\nmpl.rc('font', size=99)",
    "matplotlib's colours": "import matplotlib as mpl\nprint(int(input()) * 2)\n"
    "mpl.colormaps.register(mpl.colormaps['gray'], name='own')",
    "matplotlib's figures": "import matplotlib.pyplot as plt\n"
    "print(int(input()) * (2 - hasattr(plt, 'left')))\nplt.left = plt.figure()\nplt.close()",
}


@pytest.fixture(scope="module")
def doubled(shared_assignment):
    return shared_assignment(DOUBLE, SCRIPTS)


@needs("matplotlib", "pandas")
@pytest.mark.parametrize("library", LEAVING_STATE)
def test_a_library_remembers_nothing_of_the_last_run(doubled, library):
    assert lost(doubled(LEAVING_STATE[library])) == set()


def test_a_set_of_objects_has_one_order(assignment):
    checks = "@check(points=1)\ndef c(student): expect(student.f(), 1)"
    source = """
from dataclasses import dataclass
class Plain:
    def __init__(self, n): self.n = n
class Slim:
    __slots__ = ["n"]
    def __init__(self, n): self.n = n
@dataclass(frozen=True)
class Equal:
    n: int
def f():
    return [[one.n for one in {kind(n % 4) for n in range(8)}] for kind in (Equal, Slim, Plain)]
"""
    messages = {assignment("def f(): return 1", checks)(source).checks[0].message for _ in range(3)}
    [message] = messages
    assert message.split("]")[0].count(",") == 3  # equal objects are still one


def test_programs_and_checks_take_the_assignments_day_for_today(assignment):
    source = "from datetime import date\ndef f(): return date.today()"
    checks = """
import datetime
@check(points=1)
def c(student):
    expect(student.f(), datetime.date(2031, 2, 3))
    expect(student.f(), datetime.date.today())
    expect(student.f(), datetime.datetime.now().date())
    assert isinstance(student.f(), datetime.date)
"""
    assert lost(assignment(source, checks, "today = 2031-02-03")(source)) == set()


@pytest.mark.parametrize(
    ("solution", "due", "year"),
    [
        ("print(1)", None, 2026),
        ("print(1)", "2029-01-05T20:00", 2029),
        ("print(2028 - int(input()), 2050, 2000)", "2029-01-05T20:00", 2028),
        ("import datetime\nprint(2050 - datetime.date.today().year)", None, 2026),
    ],
)
def test_the_day_follows_from_the_assignment_alone(solution, due, year):
    settings = Settings(title="A", late=due and LateRule(due=due))
    assert today_for(settings, solution) == date(year, 10, 14)


def test_a_full_disk_is_the_machines_fault(doubled, monkeypatch):
    assert doubled("import errno\nraise OSError(errno.ENOSPC, 'Full')").status == "error"
    usage = shutil.disk_usage(".")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    result = doubled("print('It could not be saved.')")
    assert (result.status, "is full" in result.traceback) == ("error", True)


@needs("pandas")
def test_an_array_of_pandas_own_is_an_array(assignment):
    checks = """
import pandas as pd
@check(points=1)
def c(student, solution):
    agree(student.f, solution.f, on=[(pd.Series(["Ayr", "Oban", "Ayr"]),)])
"""
    mark = assignment("def f(s): return s.drop_duplicates().to_numpy()", checks)
    for right in ("s.unique()", "s.drop_duplicates().values", "s.astype('category').unique()"):
        assert lost(mark(f"def f(s): return {right}")) == set()
    assert check_of(mark("def f(s): return s.values"), "c").status == "failed"


def test_a_program_that_needs_other_processes_is_held(doubled):
    result = doubled("import multiprocessing\nprint(multiprocessing.Pool(1).apply(abs, [input()]))")
    assert (result.status, result.score) == ("review", 0)
