"""Programs and small helpers that many tests share."""

import ast
import importlib.util
import io
import json
import runpy
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from textwrap import dedent, indent
from unittest.mock import patch

import pytest

from grader.authoring.release.bytecode import lend_bytecode
from grader.cli import main
from grader.intake.submission import Submission
from grader.sandbox.program import Program

ROOT = Path(__file__).resolve().parents[1]
RIGHT = (ROOT / "tests/cases/submissions/right_plain/yahtzee.py").read_text()
GUARD = 'if __name__ == "__main__":\n    main()\n'
ROLL = "[random.randint(1, 6) for _ in range(5)]"
NAMES = ["full_house", "tuple_out", "yahtzee", "yahtzee_game"]
PROGRAM_CHECKS = {"table_values", "table_layout", "play_again"}


def needs(*packages):
    """The Python under wine has only the grader's own dependencies."""
    absent = [name for name in packages if not importlib.util.find_spec(name)]
    return pytest.mark.skipif(bool(absent), reason=f"needs {absent}")


def one_check(body, before=""):
    """A checks.py with one check of one point."""
    lines = indent(dedent(body), "    ")
    return f"{before}@check(points=1)\ndef only(student, solution):\n{lines}\n"


def edited(old, new, source=RIGHT):
    assert old in source
    return source.replace(old, new)


def with_function(definition, source=RIGHT):
    """The program with one function replaced. The new text need not compile."""
    definition = dedent(definition).strip("\n")
    name = definition.split("(")[0].split()[-1]
    [old] = [node for node in ast.parse(source).body if getattr(node, "name", None) == name]
    lines = source.split("\n")
    lines[old.lineno - 1 : old.end_lineno] = [definition]
    return "\n".join(lines)


def with_body(name, body, source=RIGHT):
    parameters = "" if name in ("main", "roll_dice") else "counts"
    lines = "".join(f"    {line}\n" for line in dedent(body).strip("\n").split("\n"))
    return with_function(f"def {name}({parameters}):\n{lines}", source)


def submission(source, files):
    texts = {"yahtzee.py": source} | {f"{name}.py": text for name, text in files.items()}
    contents = {name: dedent(text).encode() for name, text in texts.items()}
    return Submission("student", "yahtzee.py", Program("yahtzee.py", contents))


def lost(result):
    assert result.status != "error", result.traceback
    return {check.id for check in result.checks if check.status != "passed"}


def verdict(result):
    """The status of the only check, or "held"."""
    assert result.status != "error", result.traceback
    return "held" if result.status == "review" else result.checks[0].status


def check_of(result, check_id):
    assert result.status != "error", result.traceback
    return next(check for check in result.checks if check.id == check_id)


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir(exist_ok=True)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def command(*args, cwd, status=0):
    """Runs `grade` in this process, which saves a second of start-up. Any `status` suits None."""
    words = ["grade", *map(str, args)]
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    on_sigterm, code = signal.getsignal(signal.SIGTERM), None
    with chdir(cwd), redirect_stdout(out), redirect_stderr(err), patch("sys.argv", words):
        try:
            main()
        except SystemExit as end:
            code = end.code
        finally:
            signal.signal(signal.SIGTERM, on_sigterm)
    if code == 130 and status != 130:  # somebody pressed Ctrl-C, which must stop pytest too
        raise KeyboardInterrupt
    out.seek(0)
    err.seek(0)
    return _ended_with(status, subprocess.CompletedProcess(words, code, out.read(), err.read()))


def spawned(*args, cwd, status=0, module="grader", **options):
    """Runs a module as a process of its own, for tests of its environment, signals or imports."""
    words = [sys.executable, "-m", module, *map(str, args)]
    done = subprocess.run(
        words, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace", **options
    )
    return _ended_with(status, done)


def _ended_with(status, done):
    assert status in (None, done.returncode), done.stdout + done.stderr
    return done


def compiled(kit):
    """Gives a kit our bytecode, which saves its first run two seconds."""
    lend_bytecode(runpy.run_path(str(kit / "checker.pyz"))["FOLDER"])
    return kit


def rows_in(out):
    return {row["id"]: row for row in json.loads((out / "results.json").read_text())["students"]}


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


# A course that is quick to grade: double is worth 6 and halve 4.
SUMS = "def double(n):\n    return 2 * n\n\n\ndef halve(n):\n    return n / 2\n"
SUMS_COURSE = {
    "solution/sums.py": SUMS,
    "assignments/sums/assignment.toml": 'title = "Sums"\n',
    "assignments/sums/checks.py": """
from grader import agree, check

@check(points=6)
def double(student, solution):
    agree(student.double, solution.double, on=[(0,), (1,), (2,)])

@check(points=4)
def halve(student, solution):
    agree(student.halve, solution.halve, on=[(0,), (2,)])
""",
}

# A whole program that takes every kind of input.
TOLL = """import random
import sys
### BEGIN SOLUTION
rate = int(open(sys.argv[1]).read())
total = random.randint(1, 20)
for line in sys.stdin:
    total += int(line) * rate
print("Toll:", total, "- dear" if total >= 50 else "- cheap")
open("toll.txt", "w").write(f"{total}\\n")
### END SOLUTION
"""
TOLL_COURSE = {
    "solution/toll.py": TOLL,
    "assignments/toll/assignment.toml": 'title = "Toll"\n',
    "assignments/toll/trips.py": """
from grader import script

def trip(rate, fee, *miles):
    files = {"rate.txt": str(rate)}
    return script(*miles, eof=True, args=["rate.txt"], files=files, draws={range(1, 21): [fee]})
""",
    "assignments/toll/checks.py": """
from grader import agree, check
from trips import trip

@check(points=6)
def toll(student, solution):
    trips = [trip(2, 7, 3, 5), trip(3, 20, 10), trip(4, 1, 12), trip(5, 1, 12)]
    agree(student, solution, on=trips)
""",
    "assignments/toll/hidden.py": """
from grader import agree, check
from trips import trip

@check(points=4)
def long_trips(student, solution):
    agree(student, solution, on=[trip(2, 7, 98765), trip(1, 3)])
""",
    "assignments/toll/mistakes.py": """
from grader import mistake_in_program

mistake_in_program("fifty", hint="Is 50 cheap?", change=(">= 50", "> 50"))
""",
}
