"""Ctrl-C, kills, and faults of the grader's own."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest
from support import RIGHT, eventually, spawned, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

SPINS = "def f():\n    open('started', 'w').close()\n    return 9**9**9"
COURSE = {
    "solution/task.py": "def f(): return 1",
    "assignments/task/assignment.toml": 'title = "Task"\n[limits]\nseconds = 60',
    "assignments/task/checks.py": """
import os
from grader import check, expect

@check(points=1)
def f(student):
    value = student.f()
    if value == "memory":
        raise MemoryError
    if value == "worker":
        os._exit(1)
    expect(value, 1)
""",
    "tmp/": "",
}


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def grade_the_solution(folder, isolation):
    environment = os.environ | {"TMPDIR": str(folder / "tmp")}
    spawned("solution/task.py", "--isolation", isolation, cwd=folder, env=environment)


def count_spinning(folder, process):
    """A guest in Deno has its files in its memory, but takes under three seconds to start."""
    count = len(list(folder.glob("tmp/*/*/work/started")))
    for one in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            count += one.name() == "deno" and one.cpu_times().user > 3
    return count


@contextmanager
def spinning(folder, args, guests=1):
    write(folder, COURSE | {"class/a.py": SPINS, "class/b.py": SPINS})
    command = [sys.executable, "-m", "grader", *args]
    environment = os.environ | {"TMPDIR": str(folder / "tmp")}
    # A shell that runs the tests in the background has them ignore Ctrl-C; a terminal does not.
    options = {
        "stderr": subprocess.PIPE,
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }
    with subprocess.Popen(command, cwd=folder, env=environment, **options) as process:
        try:
            eventually(lambda: count_spinning(folder, process) == guests)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_nothing_outlives_the_command(tmp_path, isolation, how, jobs):
    with spinning(tmp_path, ["class", "-j", str(jobs), "--isolation", isolation], jobs) as process:
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(getattr(signal, how))
        eventually(lambda: all(map(is_gone, family)))
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode != 0
    written = {path.name for path in (tmp_path / "grades").rglob("*") if path.is_file()}
    assert {name for name in written if not name.startswith("gradebook.sqlite")} == {".lock"}

    grade_the_solution(tmp_path, isolation)
    assert list((tmp_path / "tmp").iterdir()) == []


@pytest.mark.parametrize("options", [[], ["--seed", "0"]])
def test_ctrl_c_ends_one_file_quietly(tmp_path, options):
    with spinning(tmp_path, ["class/a.py", *options]) as process:
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate()[1]
    assert (process.returncode, list((tmp_path / "tmp").iterdir())) == (130, [])


def test_a_running_graders_scratch_is_left_alone(tmp_path, isolation):
    if isolation == "wasm":
        pytest.skip("a guest has no files there")
    with spinning(tmp_path, ["class", "-j", "1", "--isolation", isolation]):
        grade_the_solution(tmp_path, isolation)
        assert list(tmp_path.glob("tmp/*/*/work/started"))


@pytest.mark.parametrize("fault", ["memory", "worker"])
def test_our_fault_is_one_students_error_and_the_class_goes_on(tmp_path, grade, fault):
    students = {f"class/{name}.py": "def f(): return 1" for name in "acdefg"}
    write(tmp_path, COURSE | students | {"class/b.py": f"def f(): return {fault!r}"})
    assert grade("class", "-j", 2).returncode == 3
    rows = json.loads((tmp_path / "grades/task/results.json").read_text())["students"]
    assert {row["id"]: (row["status"], row["score"]) for row in rows} == {
        name: ("error", None) if name == "b" else ("graded", 1) for name in "abcdefg"
    }
    assert {"memory": "Traceback", "worker": "Two workers died"}[fault] in rows[1]["traceback"]
    assert "Traceback" not in (tmp_path / "grades/task/feedback/b.txt").read_text()


@pytest.mark.parametrize("starter_too", [False, True])
def test_a_lost_fork_server_is_replaced(yahtzee, mark, starter_too):
    if yahtzee.sandbox.isolation != "strict":
        pytest.skip("only strict isolation has a fork server")
    assert mark(RIGHT).score == 100
    server = psutil.Process(yahtzee.sandbox.launcher._pid)
    (server.parent() if starter_too else server).kill()
    eventually(lambda: is_gone(server))
    assert mark(RIGHT).score == 100
