"""Each kind of runaway code costs only the checks that it touches."""

import sys

import pytest
from support import GUARD, PROGRAM_CHECKS, RIGHT, check_of, edited, lost, with_body

from grader.report.messages import message_of
from grader.sandbox import guest
from grader.sandbox.meter import Meter, PsutilMeter

CHECKS = "".join(
    f"@check(points=1)\ndef {name}(student):\n    expect(student.{name}(), 1)\n" for name in "abc"
)
FINE = "def a(): return 1\ndef b(): return 1\ndef c(): return 1\n"
SWALLOWING = "while True:\n  try:\n    {}\n  except BaseException:\n    pass"
WRITE_EVERYWHERE = (
    "for fd in range(3, 30):\n  try: os.write(fd, {})\n  except OSError: pass\nreturn 1"
)
KINDS = {
    "endless loop": ("while True: pass", "timed_out", "can never end"),
    "loop that may end": ("while True: print(end='')", "timed_out", "still running after"),
    "swallowing loop": (SWALLOWING.format("while True: pass"), "timed_out", "still running"),
    "loop inside C": ("return 9**9**9", "timed_out", "still running"),
    "blocked wait": ("threading.Event().wait()", "timed_out", "nothing but wait"),
    "endless asking": (SWALLOWING.format("input()"), "timed_out", "kept asking"),
    "endless printing": (SWALLOWING.format("print('x' * 99)"), "over_limit", "printed far more"),
    "one huge file": (
        "open('f', 'wb').write(bytes(2 * 10**7))\nthreading.Event().wait(2)",
        "over_limit",
        "files",
    ),
    "many files": (
        "for n in range(9): open(str(n), 'wb').truncate(10**7)\nthreading.Event().wait(2)",
        "over_limit",
        "files",
    ),
    "deleted files": (
        "held = [__import__('tempfile').TemporaryFile() for _ in range(9)]\n"
        "[file.write(bytes(10**7)) for file in held]\nthreading.Event().wait(2)",
        "over_limit",
        "files",
    ),
    "files left open": ("while True: os.open(__file__, os.O_RDONLY)", "crashed", "open files"),
    "odd number": ("return __import__('decimal').Decimal('sNaN')", "failed", "Decimal"),
    "deep recursion": ("return b()", "crashed", "calling itself"),
    "exit": ("sys.exit()", "crashed", "SystemExit"),
    "os._exit": ("os._exit(0)", "crashed", "os._exit"),
    "abort": ("os.abort()", "crashed", "brought Python itself down"),
    "huge value": ("return [0] * 10**7", "over_limit", "too large"),
    "huge number": ("return 10**20000", "over_limit", "too large"),
    "deep value": ("x = []\nfor _ in range(5000): x = [x]\nreturn x", "over_limit", "too large"),
    "cyclic value": ("x = []\nx.append(x)\nreturn x", "failed", "contains itself"),
    "equals everything": ("return type('Any', (), {'__eq__': lambda *_: True})()", "failed", "Any"),
    "number that equals everything": (
        "return type('N', (int,), {'__eq__': lambda *_: True, '__int__': lambda _: 1})(5)",
        "failed",
        "returned 5",
    ),
    "garbage": (WRITE_EVERYWHERE.format(r"b'\xff{['"), "crashed", "connection"),
    "forged reply": (
        WRITE_EVERYWHERE.format(r"""b'{"kind": "done"}\n'"""),
        "crashed",
        "connection",
    ),
    "closed descriptors": ("os.closerange(3, 30)\nreturn 1", "crashed", "down"),
}


def misbehaving(body):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    return f"import os, sys, threading\n{FINE}def b():\n{lines}"


@pytest.fixture
def grade_abc(assignment):
    return assignment(FINE, CHECKS, "[limits]\nseconds = 0.5\nmemory_mb = 256")


@pytest.mark.parametrize(("body", "status", "says"), KINDS.values(), ids=KINDS)
@pytest.mark.usefixtures("short_second_try")
def test_costs_one_check(grade_abc, isolation, body, status, says):
    if says == "open files" and sys.platform == "win32":
        pytest.skip("Windows allows so many that the time runs out first")
    if isolation == "wasm":  # Pyodide waits by spinning, and has its own words for errors
        says = {"nothing but wait": "still running", "open files": "descriptors"}.get(says, says)
    result = grade_abc(misbehaving(body))
    assert (lost(result), result.status) == ({"b"}, "graded")
    assert check_of(result, "b").status == status
    assert says in message_of(check_of(result, "b"))


def test_memory_growth_costs_one_check(assignment):
    """It fills the memory, as wine counts no other, and has time for that on a slow machine."""
    grade = assignment(FINE, CHECKS, "[limits]\nseconds = 10\nmemory_mb = 256")
    result = grade(misbehaving("x = []\nwhile True: x.append(b'x' * 10**7)"))
    assert (lost(result), result.status) == ({"b"}, "graded")
    check = check_of(result, "b")
    assert (check.status, "memory" in message_of(check)) == ("over_limit", True)


@pytest.mark.usefixtures("short_second_try")
def test_slow_memory_growth_is_called_by_its_name(assignment):
    grade = assignment(FINE, CHECKS, "[limits]\nseconds = 2")
    source = misbehaving("x = [1] * 5 * 10**7\nwhile True: x.append(1)")
    assert check_of(grade(source), "b").status == "over_limit"


def test_a_thread_left_spinning_bills_no_other_check(grade_abc, isolation):
    if isolation == "wasm":
        pytest.skip("no thread starts there, and the student is held")
    source = misbehaving(
        "threading.Thread(target=exec, args=['while True: pass']).start()\nreturn 1"
    )
    assert (
        lost(grade_abc(source + "def c():\n    threading.Event().wait(1)\n    return 1")) == set()
    )


@pytest.mark.parametrize(
    "damage", ["os.chdir = os.walk = None", "sys.modules = None", "os.path.join = None"]
)
def test_damage_to_python_does_not_reach_the_next_check(grade_abc, damage):
    assert lost(grade_abc(misbehaving(f"{damage}\nreturn 1"))) == set()


def test_waiting_is_not_charged_as_computing(grade_abc):
    assert lost(grade_abc(misbehaving("threading.Event().wait(1)\nreturn 1"))) == set()


@pytest.mark.parametrize("meter", [lambda pid: Meter(), PsutilMeter], ids=["no view", "psutil"])
@pytest.mark.parametrize("kind", ["endless loop", "loop inside C"])
@pytest.mark.usefixtures("short_second_try")
def test_time_limits_hold_with_the_meters_of_other_systems(grade_abc, monkeypatch, meter, kind):
    monkeypatch.setattr(guest, "meter_for", meter)
    result = grade_abc(misbehaving(KINDS[kind][0]))
    assert (lost(result), check_of(result, "b").status) == ({"b"}, "timed_out")
    assert "still running" in message_of(check_of(result, "b"))


def test_files_named_like_the_standard_library_do_no_harm(mark):
    assert lost(mark(RIGHT, random="raise SystemExit", json="raise SystemExit")) == set()


@pytest.mark.parametrize("template", ["x = 9**9**9\n{}", "{}\nwhile True: id(0)\nmain()"])
def test_a_hang_at_top_level_is_waited_for_three_times(mark_impatiently, monkeypatch, template):
    """Those are the load, the run, and the run with more time."""
    stops = []
    stop = guest.Guest._stop
    monkeypatch.setattr(
        guest.Guest, "_stop", lambda self, why: stops.append(why) or stop(self, why)
    )
    result = mark_impatiently(template.format(edited(GUARD, "")))
    assert lost(result) == PROGRAM_CHECKS
    assert stops == ["cpu"] * 3


@pytest.mark.usefixtures("short_second_try")
def test_a_hanging_function_in_an_unguarded_file_costs_only_itself(mark_impatiently):
    source = with_body("yahtzee", "while True: id(0)", edited(GUARD, "main()"))
    assert lost(mark_impatiently(source)) == {"yahtzee"}
