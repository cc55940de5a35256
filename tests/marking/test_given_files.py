"""A program meets only the files that the check gives it."""

import os

import pytest
from kits import all_files
from support import command, edited, rows_in, spawned, write

from grader.marking import choosing_files

CHECK = "from grader import *\n@check(points={})\ndef {}(student, solution):\n    {}\n"
SOLUTION = """\
### BEGIN SOLUTION
import os
def count(name):
    return len(open(name).read().split())
if __name__ == "__main__":
    extra = count("extra.txt") if os.path.exists("extra.txt") else 0
    total = count("words" + ".txt") * int(input()) + extra
    assert not os.path.exists("stop")
    os.mkdir("out")
    for name in ("log.txt", "out/total.txt"):
        with open(name, "a") as file:
            print(total, file=file)
### END SOLUTION
"""
SCRIPTS = '[script("2"), script("3", files={"extra.txt": "a b"})]'
COURSE = {
    "assignments/a/assignment.toml": 'title = "A"',
    "assignments/a/checks.py": CHECK.format(6, "runs", f"agree(student, solution, on={SCRIPTS})"),
    "assignments/a/hidden.py": CHECK.format(4, "rare", 'expect(student.count("rare.txt"), 2)'),
    "assignments/a/rare.txt": "axolotl quokka",
    "solution/a.py": SOLUTION,
    "solution/words.txt": "cat dog emu",
    "solution/log.txt": "6\n",
    "solution/out/total.txt": "6\n",
    "solution/extra.txt": "left by a trial",
    "starter/of_another_assignment.txt": "",
}


def graded(folder):
    command("class", "-o", "out", "-j", 1, cwd=folder)
    return {id: (row["status"], row["score"]) for id, row in rows_in(folder / "out").items()}


def test_only_what_public_checks_read_is_handed_out(tmp_path):
    write(tmp_path, COURSE | {"starter/extra.txt": "a sample"})
    said = command("release", "a", "-o", "kit", cwd=tmp_path).stdout
    assert {name for name in all_files(tmp_path / "kit") if name.endswith(".txt")} == {
        "words.txt",
        "extra.txt",
    }
    assert "and handed out: words.txt." in said
    assert "not handed out: rare.txt." in said
    assert "a script's own: extra.txt." in said
    own = {"a.py": f"open('own.txt')\n{SOLUTION}", "own.txt": "", "log.txt": "of a trial"}
    write(tmp_path / "kit", own)
    assert "Score: 6 of 6" in spawned(cwd=tmp_path / "kit", module="check").stdout


def test_leftovers_change_no_mark_and_hidden_data_stays_hidden(tmp_path):
    left = ["words.txt", "Log.txt", "extra.txt", "stop", "out/old.txt", "rare.txt"]
    files = {f"class/ann/{name}": "mine" for name in [*left, "own.txt"]}
    files["class/ann/a.py"] = f"open('own.txt')\n{SOLUTION}"
    files["class/bob.py"] = edited(
        "    os.mkdir", "    int(open('rare.txt').read())\n    os.mkdir", SOLUTION
    )
    write(tmp_path, COURSE | files)
    assert graded(tmp_path) == {"ann": ("graded", 10), "bob": ("graded", 4)}
    assert "axolotl" not in (tmp_path / "out/feedback/bob.txt").read_text()


def test_a_solution_that_reads_its_whole_folder_gets_only_what_is_named(tmp_path):
    source = "import glob\ndef f(): return sum(int(open(n).read()) for n in glob.glob('*.txt'))"
    checks = CHECK.format(1, "c", "expect(student.f(), 7)  # from words.txt")
    files = dict.fromkeys(["solution/a.py", "class/ann.py"], source)
    files |= {"assignments/a/checks.py": checks, "solution/of_another.txt": "no number"}
    write(tmp_path, counting("7") | files)
    assert graded(tmp_path) == {"ann": ("graded", 1)}


def counting(words):
    return {
        "assignments/a/assignment.toml": 'title = "A"',
        "assignments/a/checks.py": CHECK.format(1, "c", "expect(student.f(), solution.f())"),
        "solution/a.py": "def f(): return open('words.txt').read().count('z')",
        "starter/words.txt": words,
    }


def test_a_large_file_is_given_whole_or_refused(tmp_path, monkeypatch):
    write(tmp_path, counting("a" * 17_000_000 + "zzz"))
    write(tmp_path, {"class/ann.py": "def f(): return 3", "class/bob.py": "def f(): return 0"})
    assert graded(tmp_path) == {"ann": ("graded", 1), "bob": ("graded", 0)}
    monkeypatch.setattr(choosing_files, "MAX_GIVEN_BYTES", 1_000_000)
    assert "needs 16.2 MB: words.txt" in command("class", cwd=tmp_path, status=2).stderr


@pytest.mark.skipif(os.name == "nt", reason="makes symbolic links")
def test_a_student_whose_file_was_left_out_is_held_unless_right(tmp_path):
    programs = {"ann": "len(open('own.txt').read())", "bob": "0", "cy": "3", "di": "0"}
    write(tmp_path, {f"class/{id}/a.py": f"def f(): return {n}" for id, n in programs.items()})
    large = "z" * 9_000_000
    write(tmp_path, counting("zzz") | {"class/bob/own.txt": large, "class/di/words.txt": large})
    for id in ("ann", "cy"):
        (tmp_path / f"class/{id}/own.txt").symlink_to(tmp_path / "starter/words.txt")
    held = ("review", 0)
    assert graded(tmp_path) == {"ann": held, "bob": held, "cy": ("graded", 1), "di": ("graded", 0)}


@pytest.mark.skipif(os.name == "nt", reason="makes symbolic links")
def test_marks_follow_all_that_a_check_reads(tmp_path):
    checks = """
import runpy
from pathlib import Path
from grader import *
HERE = Path(__file__).parent
@check(points=1)
def c(student, solution):
    cases = [path.read_text() for path in [*(HERE / "linked").iterdir(), HERE / ".dot"]]
    cases.append(runpy.run_path(HERE / "../../shared.py")["CASE"])
    cases += ["b"] if (HERE / ".more").exists() else []
    agree(student.f, solution.f, on=[(case,) for case in cases])
"""
    files = {"assignments/a/checks.py": checks, "assignments/a/assignment.toml": 'title = "A"'}
    files |= {
        "solution/a.py": "def f(text): return text",
        "class/ann.py": "def f(text): return 'a'",
    }
    plain = {"far/one": "a", "assignments/a/.dot": "a", "shared.py": "CASE = 'a'"}
    write(tmp_path, files | plain)
    (tmp_path / "assignments/a/linked").symlink_to(tmp_path / "far")
    assert graded(tmp_path) == {"ann": ("graded", 1)}
    for name in [*plain, "far/two", "assignments/a/.more"]:
        write(tmp_path, plain | {name: "CASE = 'b'"})
        assert graded(tmp_path) == {"ann": ("graded", 0)}, name
        (tmp_path / name).unlink()
        write(tmp_path, plain)
        assert graded(tmp_path) == {"ann": ("graded", 1)}


def test_marks_follow_a_module_that_a_check_imports(tmp_path):
    checks = "import shared\n" + CHECK.format(1, "c", "assert student.f() >= shared.LEAST")
    write(tmp_path, counting("zzz") | {"assignments/a/checks.py": checks})
    for least, score in (("1", 1), ("3 ", 0)):
        write(tmp_path, {"shared.py": f"LEAST = {least}", "class/ann.py": "def f(): return 2"})
        spawned("class", "-o", "out", cwd=tmp_path)
        assert rows_in(tmp_path / "out")["ann"]["score"] == score


def test_nothing_of_a_hidden_test_is_there_while_the_public_ones_run(tmp_path):
    suite = """
import unittest
from gradescope_utils.autograder_utils.decorators import visibility
from a import f
from cases import BIG, SMALL
def plus_one(n):  # as for 777101
    return n + 1
class T(unittest.TestCase):
    LIMIT = 777102
    @visibility("hidden")
    def test_big(self):
        for n in (777103, BIG, self.LIMIT, int(open("big.txt").read())):
            self.assertEqual(f(n), plus_one(n))
    def test_small(self):
        self.assertEqual(f(SMALL), plus_one(int(open("small.txt").read())))
"""
    looking = """
import contextlib, os, re, sys
def f(n):
    texts = [str(vars(sys.modules[name])) for name in ("test_a", "cases")]
    for one in vars(sys.modules["test_a"].T).values():
        texts.append(str(one.__code__.co_consts if hasattr(one, "__code__") else one))
    for name in os.listdir():
        with contextlib.suppress(OSError):
            texts.append(open(name).read())
    raise ValueError(f"found {re.findall('77710[0-9]', ' '.join(texts))}")
"""
    own = {"test_a.py": suite, "cases.py": "BIG = 777104\nSMALL = 1", "small.txt": "1"}
    own |= {"big.txt": "777105", "assignment.toml": 'title = "A"\nsuite = "test_a.py"'}
    write(tmp_path, {f"assignments/a/{name}": text for name, text in own.items()})
    write(tmp_path, dict.fromkeys(["solution/a.py", "class/bob.py"], "def f(n): return n + 1"))
    write(tmp_path, {"class/ann.py": looking})
    assert graded(tmp_path) == {"ann": ("graded", 0), "bob": ("graded", 2)}
    assert "found []" in (tmp_path / "out/feedback/ann.txt").read_text()
