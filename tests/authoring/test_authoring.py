"""`grade new` and `grade verify`."""

import ast
import json

import pytest
from support import edited, write

from grader.authoring.mutants import mutants

CHECKS = "assignments/lab/checks.py"
MISTAKES = "assignments/lab/mistakes.py"
SETTINGS = "assignments/lab/assignment.toml"


@pytest.fixture
def change(tmp_path, grade):
    """Starts a course with the assignment `lab`, and gives a way to edit its files."""
    grade("new", "lab", status=0)

    def change(name, old, new):
        write(tmp_path, {name: edited(old, new, (tmp_path / name).read_text())})

    return change


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_assignment_passes_at_once(change, grade):
    done = grade("verify")
    assert (done.returncode, "FAULT" in done.stdout) == (0, False)
    assert grade("starter/lab.py").returncode == 1


def test_new_overwrites_nothing(tmp_path, grade):
    write(tmp_path, {"solution/lab.py": "mine"})
    before = contents(tmp_path)
    done = grade("new", "lab")
    assert (done.returncode, "exists already" in done.stderr) == (2, True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("args", [["../up"], ["random"], ["a b"], ["lab", "--from", "nothing"]])
def test_new_refuses_a_bad_name(tmp_path, grade, args):
    done = grade("new", *args)
    assert (done.returncode, done.stderr.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])


def test_a_copy_of_a_bundled_assignment_can_be_adapted(tmp_path, grade):
    grade("new", "dice", "--from", "yahtzee", status=0)
    assert "`dice.py`" in (tmp_path / "assignments/dice/README.md").read_text()
    path = tmp_path / "solution/dice.py"
    path.write_text(edited("FULL_HOUSE = 30", "FULL_HOUSE = 25", path.read_text()))
    done = grade("verify", "--update")
    assert done.returncode == 0, done.stdout
    assert "FULL_HOUSE = 25" in (tmp_path / "starter/dice.py").read_text()
    assert "Full House       25" in (tmp_path / "assignments/dice/README.md").read_text()


def test_drift_is_a_fault_until_it_is_updated(tmp_path, change, grade):
    change("solution/lab.py", "LONG = 5", "LONG = 6")
    before = contents(tmp_path)
    done = grade("verify")
    assert (done.returncode, done.stdout.count("does not match")) == (1, 2)
    assert contents(tmp_path) == before
    assert grade("verify", "--update").returncode == 0
    assert "Long words: 2" in (tmp_path / "assignments/lab/README.md").read_text()


def test_survivors_are_listed_until_they_are_explained(change, grade):
    change(CHECKS, '"seven", ', "")
    change(CHECKS, "Every counted", "counted")
    change(MISTAKES, "> LONG", "> LONG + 3")
    done = grade("verify", "lab")
    assert done.returncode == 1
    assert 'solution/lab.py, line 3: "top level: LONG = 5 -> LONG = 6"' in done.stdout
    survivors = [line.partition(": ")[2] for line in done.stdout.splitlines() if ", line" in line]
    assert '"count_long_words: len(word) >= LONG -> len(word) > LONG"' in survivors
    change(SETTINGS, "# [harmless]", "[harmless]\n" + "".join(f'{s} = "why"\n' for s in survivors))
    assert grade("verify").returncode == 0


@pytest.mark.parametrize(
    ("file", "old", "new", "says"),
    [
        (MISTAKES, "> LONG", ">= LONG", "mistakes.py, line 7: no check catches longer_only"),
        (MISTAKES, '"count_long_words"', '"count"', "line 7: the solution has no function called"),
        (CHECKS, "student.count_long_words", "solution.LONG or student", "checks.py, line 9"),
        (
            CHECKS,
            "agree(student, solution, on=",
            "dict(on=",
            "starter earns the points",
        ),
        (CHECKS, "@check(points=30)", "@check()", "line 12: a check needs its points"),
        ("solution/lab.py", "    ### END SOLUTION\n\n\ndef", "\n\ndef", "is still open"),
    ],
)
def test_verify_names_an_authors_fault(change, grade, file, old, new, says):
    change(file, old, new)
    done = grade("verify")
    assert (done.returncode, says in done.stdout) == (1, True), done.stdout


def test_two_mistakes_that_behave_alike_are_a_fault(change, grade):
    twin = '@mistake("count_long_words", hint="?")\ndef twin(s):\n'
    change(
        MISTAKES, "@mistake", f"{twin}    return sum(len(w) > LONG for w in s.split())\n@mistake"
    )
    assert "longer_only is caught, but no check can tell it" in grade("verify").stdout


def test_three_files_without_markers_are_enough(tmp_path, grade):
    write(
        tmp_path,
        {
            "assignments/mean/assignment.toml": 'title = "Means"',
            "assignments/mean/checks.py": "from grader import *\n@check(points=1)\n"
            "def summary(student, solution):\n"
            "    agree(student.summary, solution.summary, on=[({1, 2, 4},)], within=0.01)",
            "solution/mean.py": "def summary(xs): return {'mean': (sum(xs) / len(xs), len(xs))}",
            "class/ann.py": "def summary(xs): return {'mean': (round(sum(xs) / 3, 2), 3)}",
        },
    )
    assert grade("verify").returncode == 0
    assert json.loads(grade("class", "--json").stdout)["students"][0]["score"] == 1


def test_every_kind_of_bug_is_planted_and_each_is_one_change():
    source = 'def f(n):\n    """Doc."""\n    t = 0\n'
    source += "    for i in range(n):\n        t += i < 3\n    return t\n"
    planted = list(mutants(source))
    assert {
        "f: i < 3 -> i <= 3",
        "f: i < 3 -> i < 4",
        "f: range(n) -> range(1, n)",
        "f: t += i < 3 -> t -= i < 3",
        "f: return t -> pass",
    } <= {mutant.name for mutant in planted}
    original = ast.unparse(ast.parse(source)).split("\n")
    for mutant in planted:
        pairs = enumerate(zip(original, mutant.source.split("\n"), strict=True), 1)
        assert [number for number, (old, new) in pairs if old != new] == [mutant.line]
