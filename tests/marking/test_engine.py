"""What holds for any assignment: stand-ins, hangs, the clock, and what hidden checks give away."""

import pytest
from support import check_of, lost

from grader.errors import GraderError
from grader.report.feedback import feedback
from grader.report.messages import message_of

AREA = "def area(w, h): return w * 10 + h\ndef cost(w, h): return 2 * area(w, h)\n"
AREA_CHECKS = "".join(
    f"@check(points=1)\ndef {name}(student, solution):\n"
    f"    agree(student.{name}, solution.{name}, on=[(1, 2), (2, 1)])\n"
    for name in ("area", "cost")
)


def test_a_stand_in_goes_by_keyword_names(assignment):
    mark = assignment(AREA, AREA_CHECKS)
    for parameters, call, checks in [
        ("w, h", "h=h, w=w", {"area"}),
        ("w, h", "h=w, w=h", {"area", "cost"}),
        ("a, b", "b=h, a=w", {"area"}),
    ]:
        source = f"def area({parameters}): return 0\ndef cost(w, h): return 2 * area({call})"
        assert lost(mark(source)) == checks, call


def test_a_hang_while_loading_costs_only_the_inputs_that_hang(assignment):
    solution = "def f(): return 1\nprint(int(input() or 0) + 1)"
    checks = "@check(points=1)\ndef f(student): expect(student.f(), 1)\n" + "".join(
        f"@check(points=1)\ndef on_{n}(student): play(student, answers=['{n}']).until('{n + 1}')\n"
        for n in (0, 8)
    )
    source = "def f(): return 1\nn = int(input() or 0)\nwhile n == 0: pass\nprint(n + 1)"
    assert lost(assignment(solution, checks, "[limits]\nseconds = 0.4")(source)) == {"on_0"}


def test_the_clock_and_sets_belong_to_the_seed(assignment):
    checks = "@check(points=1)\ndef c(student): expect(student.f({'a', 'b', 8, 16}), 1)"
    mark = assignment("def f(s): return 1", checks)
    source = """
import datetime, os, random, time
def f(s):
    random.seed(time.time())
    end = time.perf_counter() + 3
    while time.perf_counter() < end: pass
    now = [datetime.datetime.now(), time.strftime("%X"), time.time_ns(), time.monotonic()]
    return hash(str([random.random(), os.urandom(4), list(s), now]))
"""
    first, second = (mark(source).checks[0] for _ in range(2))
    assert (first.status, message_of(first)) == ("failed", message_of(second))


def test_nothing_of_a_hidden_check_reaches_the_student(assignment):
    helper = """
def secret(word):
    @check(points=1)
    def made(student):
        expect(student.f(word), 1)
"""
    public = "@check(points=1)\ndef c(student): expect(student.f('os'), 1)"
    hidden = "from helper import secret\nsecret('swordfish')"
    mark = assignment("def f(word): return 1", public, hidden=hidden, helper=helper)
    result = mark("def f(word): return __import__(word) and 1")
    assert (check_of(result, "made").hidden, result.status) == (True, "review")
    assert "swordfish" not in feedback(result, "Task", result.score)


def test_a_check_that_raises_an_os_error_is_the_authors(assignment):
    with pytest.raises(GraderError, match=r"checks\.py, line 3: .* raised FileNotFoundError"):
        assignment("def f(): pass", "@check(points=1)\ndef c(): open('absent.txt')")


def test_a_known_mistake_can_use_a_neighbour(assignment):
    mistakes = "from tools import swap\n@mistake('area', hint='Which?')\n"
    mistakes += "def swapped(w, h): return swap(w, h)"
    mark = assignment(AREA, AREA_CHECKS, mistakes=mistakes, tools="swap = lambda w, h: h * 10 + w")
    assert mark(AREA.replace("w * 10 + h", "w + h * 10")).checks[0].mistake == "swapped"


def test_an_exported_notebook_runs(assignment):
    checks = "@check(points=1)\ndef c(student): expect(play(student).output, '3\\n')"
    source = """
get_ipython().run_line_magic('matplotlib', 'inline')
get_ipython().system('pip install dice')
get_ipython().run_cell_magic('time', '', 'def f():\\n    return 3\\n')
n = get_ipython().run_line_magic('time', 'f()')
get_ipython().magic('time print(n)')
"""
    assert lost(assignment("print(3)", checks)(source)) == set()


def test_code_below_a_function_may_hide_a_built_in(assignment):
    source = "def total(xs): return sum(xs)\n"
    mark = assignment(source, "@check(points=1)\ndef c(student): expect(student.total([1, 2]), 3)")
    assert lost(mark(f"{source}sum = total([5])\nprint(sum)")) == set()
    assert lost(mark("def total(xs): return sum(xs) + 1\nsum = total([5])")) == {"c"}
