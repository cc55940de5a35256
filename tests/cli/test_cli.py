"""The commands, as an instructor or a script uses them."""

import csv
import json
import os
import shutil
import subprocess
import sys

import pytest
from support import RIGHT, ROOT, edited, with_body, write, zipped

WRONG = edited("return 50", "return 40")
TASK = {
    "solution/task.py": "def double(n): return 2 * n",
    "assignments/task/assignment.toml": 'title = "Doubling"',
    "assignments/task/checks.py": "from grader import *\n"
    "@check(points=1)\ndef double(student): expect(student.double(2), 4)",
}


def snapshot(folder):
    return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in folder.rglob("*")}


def test_a_class_gives_a_summary_and_three_kinds_of_file(tmp_path, grade):
    write(tmp_path / "submissions", {"ann.py": RIGHT, "bob/yahtzee.py": WRONG, "cy/": ""})
    before = snapshot(tmp_path / "submissions")
    done = grade("submissions")
    assert done.returncode == 0
    for words in (str(ROOT), "Mean 96 and median 96 of 100", "Needs a look (1)", "cy (missing)"):
        assert words in done.stdout
    assert snapshot(tmp_path / "submissions") == before

    out = tmp_path / "grades/yahtzee"
    results = json.loads((out / "results.json").read_text())
    header = {"format": 1, "assignment": "yahtzee", "max_score": 100, "seed": 0, "reused": 0}
    assert results.items() >= (header | {"course": str(ROOT)}).items()
    bob = results["students"][1]
    assert bob.items() >= {"id": "bob", "name": None, "file": "bob/yahtzee.py", "score": 92}.items()
    failed = {"id": "yahtzee", "status": "failed", "score": 0, "max_score": 8}
    assert bob["checks"][7].items() >= (failed | {"mistake": "wrong_constant"}).items()
    rows = (out / "grades.csv").read_text().splitlines()
    assert rows[0].startswith("id,name,status,score,max_score,roll_dice,sum_counts,")
    assert rows[2:] == [
        "bob,,graded,92,100,12,8,8,8,8,10,8,0,15,5,10",
        "cy,,missing,,100" + "," * 11,
    ]
    assert sorted(os.listdir(out / "feedback")) == [
        f"{name}.{kind}" for name in ("ann", "bob", "cy") for kind in ("html", "txt")
    ]


def test_same_marks_alone_or_in_a_class_with_any_workers(tmp_path, grade, grade_class):
    unfair = edited("random.randint(1, 6)", "round(random.uniform(1, 6))")
    files = {"ann.py": unfair, "bob.py": WRONG, "cy.py": RIGHT}
    serial = grade_class(files, "-j", 1)
    assert grade_class(files, "-j", 3) == serial
    assert json.loads(grade("class/ann.py", "--json").stdout)["students"] == [serial["ann"]]


def test_one_file_gets_feedback_and_an_exit_status(tmp_path, grade):
    write(tmp_path, {"right.py": RIGHT, "wrong.py": WRONG})
    assert grade("right.py").returncode == 0
    done = grade("wrong.py")
    assert (done.returncode, "Score: 92 of 100" in done.stdout) == (1, True)
    assert not (tmp_path / "grades").exists()


def test_output_inside_the_class_is_no_student(tmp_path, grade):
    write(tmp_path, {"ann.py": RIGHT, "grades/yahtzee/results.json": '{"assignment": "yahtzee"}'})
    assert [row["id"] for row in json.loads(grade(".", "--json").stdout)["students"]] == ["ann"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(tmp_path):
    import pty
    import subprocess

    write(tmp_path, {"class/ann.py": RIGHT})
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "grader", "class"]
    subprocess.run(command, cwd=tmp_path, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    assert b"100%" in os.read(ours, 100_000)
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    ("files", "args", "says"),
    [
        ({}, ["nowhere"], "no file or folder nowhere"),
        ({"none/": ""}, ["none"], "no submissions"),
        ({"none/notes.txt": "hi"}, ["none"], "no submissions"),
        ({"c.zip": "text"}, ["c.zip"], "not a readable zip"),
        ({"a.docx": zipped({"a": "b"})}, ["a.docx"], "not a Python program"),
        ({}, ["class", "-a", "yatzee"], "no assignment 'yatzee'; choose"),
        ({}, ["class", "--course", "class"], "not a course"),
        ({"file": ""}, ["class", "-o", "file/out"], "Cannot write to the output folder"),
        ({}, ["class", "-o", "class"], "among the submissions"),
        ({"class/bo/work.zip": ""}, ["class", "-o", "class/bo"], "among the submissions"),
        ({}, ["class", "--course", "x" * 300], "not a course"),
        ({}, ["play", "class/ann.py", "--dice", "1,7"], "faces from 1 to 6"),
        ({}, ["play", "class"], "not a file"),
        *(
            (TASK | {"assignments/task/assignment.toml": toml}, ["class"], says)
            for toml, says in {
                'titel = "T"': "no setting titel (did you mean title?)",
                'title = "T"\n[limits]\nsecond = 1': "did you mean limits.seconds?",
                'title = "T"\n[limits]\nseconds = -1': "limits.seconds is -1",
                'title = "T"\nfile = "../x.py"': "must be a file name",
                'title = "T"\nfile = "other.py"': "other.py: No such file",
                "title = T": "not valid TOML",
                "": "title is required",
            }.items()
        ),
    ],
)
def test_bad_input_gets_one_sentence(tmp_path, grade, files, args, says):
    write(tmp_path, {"class/ann.py": RIGHT} | files)
    done = grade(*args)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert says in done.stderr


def test_a_check_that_fails_on_the_solution_grades_nobody(tmp_path, grade):
    write(tmp_path, TASK | {"solution/task.py": "def double(n): return n", "class/ann.py": "1"})
    done = grade("class")
    assert (done.returncode, "checks.py, line 3" in done.stderr) == (3, True)
    assert not (tmp_path / "grades").exists()


def test_the_nearest_course_is_used_and_the_assignment_inferred(tmp_path, grade):
    write(tmp_path, TASK | {"week/a/ann.py": "def double(x): return x + x", "week/b/bo.py": "1"})
    for folder in ("assignments/yahtzee", "solution"):
        shutil.copytree(ROOT / folder, tmp_path / folder, dirs_exist_ok=True)
    week = tmp_path / "week"
    listing = grade("list", cwd=week).stdout
    assert listing == f"Course: {tmp_path}\n  task     Doubling\n  yahtzee  Yahtzee scoring\n"
    assert json.loads(grade("a", "--json", cwd=week).stdout)["assignment"] == "task"
    unclear = grade("b", cwd=week)
    assert (unclear.returncode, "choose task or yahtzee" in unclear.stderr) == (2, True)


def test_a_hidden_check_keeps_its_inputs_from_the_student(tmp_path, grade):
    hidden = (
        "from grader import *\n@check(points=1)\ndef big(student):\n"
        '    """Large numbers."""\n    expect(student.double(4242), 8484)'
    )
    files = {"assignments/task/hidden.py": hidden, "class/ann.py": "def double(n): return 4"}
    write(tmp_path, TASK | files)
    grade("class", status=0)
    report = (tmp_path / "grades/task/feedback/ann.txt").read_text()
    assert ("Large numbers." in report, "4242" in report) == (True, False)


@pytest.mark.parametrize(
    ("source", "ending", "screen"),
    [
        ("print(input('A? '), input('B? '))", "finished", "A? y\nB? \ny \n"),
        ("input(); input(); input('More? ')", "waiting", "y\n\nMore? "),
        ("print('a'); 1 / 0", "crashed", "a\n"),
        ("import os; print('a'); os.abort()", "crashed", "a\n"),
        ("print('a'); 9**9**9", "timed_out", "a\n"),
        ("print('a'); print('b' * 10**7)", "over_limit", "a\n"),
    ],
)
def test_play_says_how_it_ended(tmp_path, grade, source, ending, screen):
    write(tmp_path, {"p.py": f"import random; random.randint(1, 6)\n{source}"})
    done = grade("play", "p.py", "--dice", "3,4", "--answers", "y,", "--json")
    assert json.loads(done.stdout) == {"ending": ending, "screen": screen, "dice_used": 1}


def test_a_students_text_stays_text(tmp_path, grade):
    loud = with_body("yahtzee", r"raise ValueError('\x1b[2J\x1b]0;title\x07\x9b\ud800[/bold]')")
    names = ["=1+1", "@x;-2", "[red]x", "esc\x1b[31m\n", "NUL", "a" * 300, "..\\up"]
    write(tmp_path, {"class.zip": zipped({f"{name}/yahtzee.py": loud for name in names})})
    done = grade("class.zip", "-o", "out")
    assert (done.returncode, "[red]x" in done.stdout) == (0, True)
    assert sorted(os.listdir(tmp_path)) == ["class.zip", "out"]
    reports = [path.read_text("utf-8") for path in (tmp_path / "out/feedback").iterdir()]
    assert len(reports) == 2 * len(names)
    write(tmp_path, {"one.py": r"print('\x1b[2J\x07hi')"})
    for text in [done.stdout, grade("play", "one.py").stdout, *reports]:
        assert not set(text) & set("\x1b\x07\x9b")
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        assert {"'=1+1", "'@x;'-2"} <= {row["id"] for row in csv.DictReader(file)}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
@pytest.mark.parametrize("options", [[], ["--seed", "0"]])
def test_a_reader_that_has_gone_is_no_fault_of_the_grader(options):
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, "-m", "grader", "solution/yahtzee.py", *options]
    done = subprocess.run(words, cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
