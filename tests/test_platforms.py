"""What differs between systems. `make test-windows` runs these under wine."""

import json
import os
import shutil
import subprocess
import sys
import unicodedata

import pytest
from support import NAMES, ROOT, SUMS, SUMS_COURSE, compiled, edited, rows_in, spawned, write

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")


@pytest.fixture
def home(tmp_path):
    write(tmp_path, {"Zoë Müller/my course/": ""})
    return tmp_path / "Zoë Müller/my course"


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The temporary folder of the commands that the test starts."""
    write(tmp_path, {"témp dir/": ""})
    monkeypatch.setenv("TMPDIR", str(tmp_path / "témp dir"))
    return tmp_path / "témp dir"


def copy_folder(source, target):
    return shutil.copytree(source, target, copy_function=shutil.copy)  # wine lacks CopyFile2


def check_py(kit, **options):
    """On bare Python, and so without psutil."""
    words = [sys.executable, "-S", compiled(kit) / "check.py"]
    return subprocess.run(words, capture_output=True, text=True, errors="replace", **options)


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_has_full_marks_in_its_kit(released_kit, home, temporary, name):
    copy_folder(released_kit(name), home / "kit")
    shutil.copy(ROOT / f"solution/{name}.py", home / "kit")
    assert "passed. Well done!" in check_py(home / "kit").stdout
    assert list(temporary.iterdir()) == []


def test_a_class_gets_the_golden_feedback(home, temporary):
    students = ["ada_allright", "bo_ownway", "hal_staletable", "jo_package"]
    if sys.platform != "linux":  # there, test_feedback.py waits out this hang
        students.append("gus_loops")
    for student in students:
        copy_folder(ROOT / "examples/submissions" / student, home / "class" / student)
    spawned("class", "-o", "out", "-j", 2, cwd=home)
    for student in students:
        golden = ROOT / f"tests/golden/feedback/{student}.txt"
        assert (home / f"out/feedback/{student}.txt").read_bytes() == golden.read_bytes()
    assert list(temporary.iterdir()) == []


@pytest.fixture(scope="module")
def course_with_kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    settings = 'title = "Sums"\n[limits]\nseconds = 0.5\nmemory_mb = 256'
    own = {"starter/sums.py": "", "assignments/sums/assignment.toml": settings}
    write(folder, SUMS_COURSE | own)
    spawned("release", "sums", "-o", "kit", cwd=folder)
    return folder


@pytest.fixture
def kit(course_with_kit, home):
    home.rmdir()
    return copy_folder(course_with_kit, home) / "kit"


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("while True: print(end='')", "still running after 0.5 s"),
        ("return 9**9**9", "still running after 0.5 s"),
        ("held = b'x' * 300_000_000\n    while True: pass", "256 MB of memory"),
    ],
)
def test_limits_hold_in_a_kit(kit, body, says):
    write(kit, {"sums.py": edited("return 2 * n", body, SUMS)})
    said = check_py(kit).stdout
    assert "Score: 4 of 10" in said and says in said


def test_pytest_in_a_kit(kit):
    write(kit, {"sums.py": edited("2 * n", "3 * n", SUMS)})
    assert "1 failed, 1 passed" in spawned(cwd=compiled(kit), module="pytest", status=1).stdout


def test_a_legacy_code_page_costs_only_the_letters_that_it_lacks(kit, home):
    source = "\ufeff" + edited("2 * n", "'é⚃'", SUMS)  # as Notepad saves UTF-8
    write(home, {"kit/sums.py": source, "class/Łukasz.py": source})
    legacy = {"env": os.environ | {"PYTHONIOENCODING": "cp850"}, "encoding": "cp850"}
    assert "returned 'é?'" in check_py(kit, **legacy).stdout
    done = subprocess.run(
        [sys.executable, "-m", "grader", "class"], cwd=home, capture_output=True, **legacy
    )
    assert (done.returncode, "?ukasz" in done.stdout) == (0, True)
    assert "returned 'é⚃'" in (home / "grades/sums/feedback/Łukasz.txt").read_text("utf-8")


@on_windows
def test_an_output_that_is_open_elsewhere_is_named_and_no_mark_is_lost(home):
    write(home, SUMS_COURSE | {"class/ann.py": SUMS})
    spawned("class", cwd=home)
    with open(home / "grades/sums/grades.csv"):
        done = spawned("adjust", "ann", "--score", 7, cwd=home, status=2)
    assert "grades.csv" in done.stderr and "open in Excel" in done.stderr
    spawned("class", cwd=home)
    assert "ann,,graded,7," in (home / "grades/sums/grades.csv").read_text()


def test_a_run_that_stops_early_leaves_no_solution_behind(home, temporary):
    checks = "from grader import check\n@check(points=1)\ndef faulty(solution): 1 / 0"
    write(home, SUMS_COURSE | {"assignments/sums/checks.py": checks})
    spawned("solution/sums.py", cwd=home, status=3)
    assert list(temporary.iterdir()) == []


def test_a_folder_that_was_half_removed_goes_with_the_next_run(home, temporary):
    write(temporary, {"dice-grader-abcd1234/tmpabcd1234/work/sums.py": SUMS})
    write(temporary, {"dice-grader-homework/essay.txt": "Not ours."})
    write(home, SUMS_COURSE)
    spawned("solution/sums.py", cwd=home)
    assert [path.name for path in temporary.iterdir()] == ["dice-grader-homework"]


PRESSES_CTRL_C = """
import ctypes, glob, os, threading, time
from grader.cli import main

def press():
    while not glob.glob(os.path.join(os.environ["TMPDIR"], "*/*/work/started")):
        time.sleep(0.1)
    ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)

ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
threading.Thread(target=press, daemon=True).start()
main()
"""


@on_windows
def test_ctrl_c_in_the_console_is_no_students_crash(home, temporary):
    slow = "open('started', 'w').close()\nimport threading\nthreading.Event().wait(2.5)\n"
    source = edited("return 2 * n", f"n or exec({slow!r})\n    return 2 * n", SUMS)
    write(home, SUMS_COURSE | {"class/ann.py": source, "class/bob.py": source})
    words = [sys.executable, "-c", PRESSES_CTRL_C, "class", "-j", "2"]
    flags = subprocess.CREATE_NO_WINDOW  # a console of its own
    done = subprocess.run(words, cwd=home, capture_output=True, creationflags=flags)
    assert (done.returncode, b"Traceback" in done.stderr) == (130, False)
    spawned("class", cwd=home)
    assert [row["score"] for row in rows_in(home / "grades/sums").values()] == [10, 10]
    assert list(temporary.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
@pytest.mark.parametrize("level", ["auto", "portable"])
def test_the_temporary_folder_may_be_a_link_as_on_macos(home, temporary, level):
    (home / "tmp").symlink_to(temporary)
    write(home, SUMS_COURSE | {"sums.py": f"open('note', 'w').close()\n{SUMS}"})
    environment = os.environ | {"TMPDIR": str(home / "tmp")}
    assert "10 of 10" in spawned("sums.py", "--isolation", level, cwd=home, env=environment).stdout


def test_files_are_found_as_on_the_students_own_machine(home):
    files = {
        "sums.py": "from dés import *",
        "dés.py": edited("2 * n", r"int(open('data\\données.TXT').read()) * n", SUMS),
        "Data/données.txt": "2",
    }
    decomposed = {unicodedata.normalize("NFD", f"class/Zoë/{n}"): t for n, t in files.items()}
    write(home, SUMS_COURSE | decomposed)
    [row] = json.loads(spawned("class", "--json", cwd=home).stdout)["students"]
    assert (row["id"], row["status"], row["score"]) == ("Zoë", "graded", 10)
