"""The student kit, run as students run it: on bare Python, and with pytest."""

import ast
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from kits import all_files, unpacked
from support import (
    NAMES,
    RIGHT,
    ROOT,
    SUMS,
    SUMS_COURSE,
    command,
    compiled,
    edited,
    rows_in,
    spawned,
    write,
)

from grader.authoring.release.kit import kit_files, public_kit
from grader.classroom.students import class_entries
from grader.course.assignment import Assignment
from grader.course.catalog import Course
from grader.intake.submission import read_entry, read_file
from grader.kit.kit import Kit
from grader.marking.worker import Job, Worker, graded
from grader.sandbox.box import Sandbox
from grader.sandbox.isolation import Isolation

WRONG = edited("30 if 3 in counts and 2 in counts", "30 if 3 in counts")
MARKED = "def double(n):\n    ### BEGIN SOLUTION\n    return 2 * n\n    ### END SOLUTION\n"


def check_py(kit, *before, cwd=ROOT):
    """Without site-packages, and from another folder."""
    words = [sys.executable, "-E", "-S", *(before or [kit / "check.py"])]
    return subprocess.run(words, cwd=cwd, capture_output=True, encoding="utf-8")


@pytest.fixture
def kit(released_kit, tmp_path):
    return shutil.copytree(released_kit("yahtzee"), tmp_path / "my kit")


@pytest.mark.parametrize("name", NAMES)
def test_the_starter_gets_0_the_solution_all_and_nothing_secret_is_inside(
    released_kit, tmp_path, name
):
    kit = shutil.copytree(released_kit(name), tmp_path / "kit")
    seen = {path.name for path in kit.iterdir()} - {"__pycache__"}
    assert seen == {f"{name}.py", "README.md", "check.py", "conftest.py", "checker.pyz"}

    inside = b"".join(all_files(kit).values()).decode()
    starter = (ROOT / f"starter/{name}.py").read_text()
    for secret in [f"solution/{name}.py", f"assignments/{name}/mistakes.py"]:
        source = (ROOT / secret).read_text()
        for function in ast.parse(source).body:
            if isinstance(function, ast.FunctionDef):
                code = ast.get_source_segment(source, function)
                assert code in starter or code not in inside
    if (hidden := ROOT / f"assignments/{name}/hidden.py").exists():
        [check] = [n for n in ast.parse(hidden.read_text()).body if isinstance(n, ast.FunctionDef)]
        assert f"def {check.name}" not in inside

    done = check_py(compiled(kit))
    assert (done.returncode, done.stderr, "Score: 0 of" in done.stdout) == (1, "", True)
    shutil.copy(ROOT / f"solution/{name}.py", kit)
    done = check_py(kit)
    assert (done.returncode, "Not judged here" in done.stdout) == (0, hidden.exists())
    assert "passed. Well done!" in done.stdout


def test_no_input_of_a_hidden_check_and_no_unused_constant_is_recorded(tmp_path):
    hidden = """
from grader import agree, check
from rare import CASES

@check(points=1)
def rare(student, solution):
    agree(student.double, solution.double, on=CASES)
"""
    files = {"hidden.py": hidden, "rare.py": "CASES = [(987654,)]", "rare.txt": "987654"}
    write(tmp_path, SUMS_COURSE | {f"assignments/sums/{n}": text for n, text in files.items()})
    write(tmp_path, {"solution/sums.py": f"TABLE = [987654]\n{SUMS}{MARKED}"})
    course = Course(tmp_path)
    with Worker(Job(course.load("sums"))) as worker:
        kit = public_kit(worker)
    assert "987654" not in json.dumps(kit.recording)
    write(tmp_path / "kit", kit_files(course, kit, course.load("sums")))
    holding = [name for name, data in all_files(tmp_path / "kit").items() if b"987654" in data]
    assert holding == ["sums.py"]  # the starter, where the constant is given


@pytest.mark.usefixtures("short_second_try")
def test_kit_and_instructor_agree_on_every_case(kit, tmp_path):
    kit = Kit.read(unpacked(kit, tmp_path / "unpacked"))
    entries = class_entries(ROOT / "tests/cases/submissions", ["yahtzee.py"])
    assert len(entries) == 25
    with (
        Worker(Job(Course(ROOT).load("yahtzee"))) as instructor,
        Sandbox(Isolation.PORTABLE, kit.assignment.limits) as sandbox,
    ):
        checker = kit.checker(sandbox)
        for submission in (read_entry(e, Course(ROOT).wanted("yahtzee")) for e in entries):
            assert graded(submission, checker) == instructor.grade(submission)


def test_the_feedback_is_the_instructors_whatever_lies_beside_it(kit):
    write(kit, {"yahtzee.py": WRONG})
    instructors = command(kit / "yahtzee.py", cwd=kit, status=1).stdout.partition("\n\n")[2]
    write(kit, dict.fromkeys(["json.py", "pathlib.py", "grader.py"], "raise SystemExit(7)"))
    assert check_py(kit, "check.py", cwd=kit).stdout == instructors
    assert "Look at line" in instructors


def test_it_runs_in_an_editors_window(kit):
    """IDLE and Thonny run the text themselves, with streams that are not files."""
    editor = f"""
import io, runpy, sys
class Window(io.TextIOBase):
    encoding = "utf-8"
    def write(self, text):
        return sys.__stdout__.write(text)
sys.stdout = sys.stderr = Window()
sys.stdin = None
runpy.run_path({str(kit / "check.py")!r}, run_name="__main__")
"""
    write(kit, {"yahtzee.py": RIGHT})
    done = check_py(compiled(kit), "-c", editor)
    assert (done.returncode, "Score: 100 of 100" in done.stdout) == (0, True)


def test_an_old_python_gets_a_sentence(kit):
    source = (kit / "check.py").read_text()
    ast.parse(source, feature_version=(3, 4))
    done = check_py(kit, "-c", f"import sys; sys.version_info = (3, 8, 0); exec({source!r})")
    assert done.returncode == 1
    assert done.stderr == "The checks need Python 3.11 or newer, but this is Python 3.8.\n"


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("yahtzee.py", None, "There is no yahtzee.py"),
        ("checker.pyz", None, "must lie beside check.py"),
        ("checker.pyz", b"PK\x03\x04 cut short", "get a new copy"),
    ],
)
def test_a_missing_or_damaged_file_gets_a_sentence(kit, name, content, says):
    (kit / name).write_bytes(content) if content else (kit / name).unlink()
    done = check_py(kit)
    [said] = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, says in said) == (1, True)


def test_pytest_shows_one_test_for_each_check(kit):
    write(kit, {"yahtzee.py": WRONG})
    done = spawned("--junitxml=out.xml", cwd=compiled(kit), status=1, module="pytest")
    assert "1 failed, 10 passed" in done.stdout
    assert "Goal: Three of one face and two of another." in done.stdout
    assert "checker" not in done.stdout.partition("FAILURES")[2]
    cases = list(ElementTree.parse(kit / "out.xml").iter("testcase"))
    assert [case.get("name") for case in cases if len(case)] == ["full_house"]
    assert len(cases) == 11

    arguments = ["yahtzee.py", "-k", "yahtzee", "-p", "no:timeout", "--strict-markers"]
    assert "1 passed, 10 deselected" in spawned(*arguments, cwd=kit, module="pytest").stdout


def test_pytest_checks_a_clone_in_place():
    done = spawned("starter/yahtzee.py", "-k", "full_house", cwd=ROOT, status=1, module="pytest")
    assert "full_house is not written yet" in done.stdout
    assert "1 failed, 10 deselected" in done.stdout
    assert "39 passed" in spawned("solution/", cwd=ROOT, module="pytest").stdout


def test_a_call_that_was_not_recorded_is_an_error_and_verify_finds_it(tmp_path):
    checks = """
from grader import check, expect

@check(points=1)
def twice(student, solution):
    expect(solution.double(student.double(1)), 4)
"""
    mistakes = """
from grader import mistake

@mistake("double", hint="Twice?")
def triples(n):
    return 3 * n
"""
    files = {"assignments/sums/checks.py": checks, "assignments/sums/mistakes.py": mistakes}
    write(tmp_path, SUMS_COURSE | files | {"solution/sums.py": MARKED})
    command("release", "sums", "-o", "kit", cwd=tmp_path)
    write(tmp_path, {"kit/sums.py": "def double(n):\n    return 7\n"})
    done = check_py(compiled(tmp_path / "kit"))
    assert (done.returncode, "No mark" in done.stdout) == (1, True)
    assert "This is not your fault" in " ".join(done.stdout.split())
    assert (
        Kit.read(unpacked(tmp_path / "kit", tmp_path / "inside")).grade(tmp_path / "kit").status
        == "error"
    )
    said = command("verify", cwd=tmp_path, status=1).stdout
    assert "In the kit, twice cannot judge the mistake triples" in said


def test_the_kit_has_the_files_that_are_needed_and_no_hidden_data(tmp_path):
    checks = """
import random
from pathlib import Path
from grader import agree, check

@check(points=1)
def {0}(student, solution):
    words = [p.read_text() for p in Path(__file__).parent.glob("{0}/*.txt")]
    agree(student.known, solution.known, on=[(w,) for w in [*words, str(random.random())]])
"""
    solution = """from given import clean
def known(word):
    ### BEGIN SOLUTION
    return clean(word) in open("words.txt").read().split()
    ### END SOLUTION
"""
    files = {
        "assignments/words/assignment.toml": 'title = "Words"',
        "assignments/words/checks.py": checks.format("common"),
        "assignments/words/hidden.py": checks.format("rare"),
        "assignments/words/common/cases.txt": "Cat",
        "assignments/words/rare/cases.txt": "Axolotl",
        "solution/words.py": solution,
        "solution/words.txt": "cat axolotl",
        **dict.fromkeys(["solution/given.py", "starter/given.py"], "clean = str.lower"),
        "class/ann.py": solution,
        "class/bob.py": "def known(word): open('nonsense')",
    }
    write(tmp_path, files)
    command("release", "words", "-o", "kit", cwd=tmp_path)
    kit = tmp_path / "kit"
    texts = {name for name in all_files(kit) if name.endswith(".txt")}
    assert texts == {"words.txt", "checker/checks/common/cases.txt"}
    write(kit, {"words.py": solution})
    assert check_py(compiled(kit)).returncode == 0
    command("class", "-o", "out", "-j", 1, cwd=tmp_path)
    assert [row["score"] for row in rows_in(tmp_path / "out").values()] == [2, 0]


def test_a_hidden_check_does_not_excuse_a_public_one(tmp_path):
    """Else the kit, which lacks it, would give another verdict."""
    source = "def double(n):\n    return {}\n\ndef quadruple(n):\n    return double(double(n))\n"
    one = "from grader import *\n@check(points=1)\ndef {0}(student, solution):\n"
    one += "    agree(student.{0}, solution.{0}, on=[(1,), (2,)])\n"
    write(tmp_path, {"right.py": source.format("2 * n"), "wrong.py": source.format("3 * n")})
    modules = {"checks": one.format("quadruple"), "hidden": one.format("double")}
    limits, solution = Course(ROOT).load("yahtzee").limits, read_file(tmp_path / "right.py").program
    assignment = Assignment("task", "Task", limits, solution, tmp_path, modules)
    with Worker(Job(assignment)) as worker:
        wrong = read_file(tmp_path / "wrong.py")
        result = worker.grade(wrong)
        in_kit = graded(wrong, public_kit(worker).checker(worker.sandbox))
    assert in_kit == replace(result, checks=result.checks[:1])


def test_a_whole_kit_can_be_handed_in(kit, tmp_path):
    write(kit, {"yahtzee.py": WRONG})
    shutil.copytree(kit, tmp_path / "class/ann")
    command("class", "-o", "out", cwd=tmp_path)
    row = rows_in(tmp_path / "out")["ann"]
    assert (row["status"], row["score"], row["notes"]) == ("graded", 92, [])


def test_releasing_again_keeps_a_students_work_and_a_strangers_files(kit, tmp_path):
    earlier = ["checker/kit.json", "checker/checks/now_hidden.py", "__pycache__/checker-0/kit.json"]
    write(kit, {"yahtzee.py": WRONG, **dict.fromkeys(earlier, "")})
    assert "left as it is" in command("release", "yahtzee", "-o", kit, cwd=tmp_path).stderr
    assert (kit / "yahtzee.py").read_text() == WRONG
    assert not any((kit / name).exists() for name in earlier)

    write(tmp_path, {"other/README.md": "mine"})
    done = command("release", "yahtzee", "-o", "other", cwd=tmp_path, status=2)
    assert "README.md exists already" in done.stderr
    assert [path.name for path in (tmp_path / "other").iterdir()] == ["README.md"]


def test_a_kit_that_is_graded_as_a_class_is_pointed_out(kit, tmp_path):
    assert "is a student kit" in command("run", kit, "-j", 1, cwd=tmp_path).stderr
