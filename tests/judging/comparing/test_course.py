"""Whole programs through the real commands: a class, `verify`, the kit and the handout."""

import json
import subprocess
import sys

import pytest
from kits import all_files
from support import (
    ROOT,
    TOLL,
    TOLL_COURSE,
    command,
    compiled,
    edited,
    lost,
    rows_in,
    submission,
    write,
)

from grader.course.catalog import Course
from grader.marking.worker import Job, Worker

PROGRAMS = ROOT / "tests/cases/programs"
WORDING = ROOT / "tests/cases/wording"
FIFTY = edited(
    '"Toll:", total, "- dear" if total >= 50', '"Pay", total, "so dear" if total > 50', TOLL
)
OWN_WORDS = edited("- cheap", "- Fair!", edited("- dear", "- Expensive!", TOLL))


CLASSES = [*(PROGRAMS / "submissions").iterdir(), *(WORDING / "submissions").iterdir()]
ALLOWED = {
    "right": {"passed"},
    "wrong": {"failed"},
    "unclear": {"passed", "held"},
    "suspect": {"failed", "held"},
}


@pytest.mark.parametrize(
    "folder", sorted(CLASSES), ids=lambda path: f"{path.parts[-3]}-{path.name}"
)
def test_each_program_has_the_verdict_in_its_name(isolation, folder):
    job = Job(Course(folder.parents[1]).load(folder.name), isolation, find_places=False)
    with Worker(job) as worker:
        for path in folder.iterdir():
            row = worker.grade(submission(path.read_text("utf-8"), {}))
            verdict = "held" if row.status == "review" else "failed" if lost(row) else "passed"
            assert verdict in ALLOWED[path.name.split("_")[0]], path.name


def test_feedback_hints_doubts_and_hidden_checks(tmp_path):
    same_doubt = edited("- cheap", ": fair", edited("- dear", ": expensive", TOLL))
    students = {"fifty": FIFTY, "own": OWN_WORDS, "twin": same_doubt, "right": TOLL}
    students["path"] = edited('"Toll:", total', "__file__, total + 1", TOLL)
    write(tmp_path, TOLL_COURSE | {f"class/{name}.py": text for name, text in students.items()})
    command("class", "-o", "out", cwd=tmp_path)
    rows = rows_in(tmp_path / "out")
    assert rows["right"]["score"] == 10
    assert rows["fifty"]["checks"][0]["mistake"] == "fifty"
    assert rows["fifty"]["checks"][0]["message"] == (
        "It was run with the arguments rate.txt\n"
        "rate.txt held:\n"
        "    3\n"
        "The random draw from 1 to 20 gave 20.\n"
        'Your program says "Pay 50 - cheap", but "Toll: 50 - dear" was due.\n'
        "    Your screen:       The solution's:\n"
        "      10                 10\n"
        "      ^D                 ^D\n"
        "    > Pay 50 - cheap   > Toll: 50 - dear\n"
        "It is wrong for 1 of the 4 runs.\n"
        "Hint: Is 50 cheap?"
    )
    assert rows["own"]["status"] == "review"
    assert (
        rows["own"]["notes"]
        == rows["twin"]["notes"]
        == [
            "The check toll has a question about this program.",
            "The check long_trips has a question about this program.",
        ]
    )
    handed_out = "".join(path.read_text() for path in (tmp_path / "out/feedback").iterdir())
    assert "path.py 51" in handed_out
    assert "98765" not in handed_out and "dice-grader-" not in handed_out
    assert "<mark>Pay 50 - cheap</mark>" in handed_out


def test_the_kit_judges_with_the_solutions_recorded_runs(tmp_path):
    unshown = edited("import sys\n", 'import sys\nif not sys: print("never shown")\n', TOLL)
    write(tmp_path, TOLL_COURSE | {"solution/toll.py": unshown})
    command("release", "toll", "-o", "kit", cwd=tmp_path)
    recording = all_files(tmp_path / "kit")["checker/answers.json.gz"]
    assert b"98765" not in recording and b"never" not in recording
    for source, says in [
        (TOLL, "Score: 6 of 6"),
        (FIFTY, "Is 50 cheap?"),
        (OWN_WORDS, "To be sure of the points"),
    ]:
        write(compiled(tmp_path / "kit"), {"toll.py": source})
        assert (
            says
            in subprocess.run(
                [sys.executable, "-S", "kit/check.py"], cwd=tmp_path, capture_output=True, text=True
            ).stdout
        )


def test_verify_names_the_facts_and_keeps_the_samples_current(tmp_path):
    sample = (
        "<!-- sample --arg r.txt --file r.txt=rate --draw 1-20=4 --answers 2,3 --eof -->\n```text\n"
    )
    write(
        tmp_path,
        TOLL_COURSE | {"assignments/toll/README.md": f"{sample}```", "assignments/toll/rate": "10"},
    )
    said = command("verify", "--update", cwd=tmp_path).stdout
    assert (
        'toll compares the number in "Toll: 23 - cheap", the number in "Toll: 50 - dear", the '
        'outcome "Toll: 23 - cheap", the outcome "Toll: 50 - dear" and the file toll.txt.' in said
    )
    assert "1 known mistake caught and recognised" in said and "The kit judges" in said
    assert (
        tmp_path / "assignments/toll/README.md"
    ).read_text() == f"{sample}2\n3\n\nToll: 54 - dear\n```"


def test_verify_warns_of_scripts_that_are_too_alike(tmp_path):
    warnings = {
        "script(2, 3), script(2, 4)": 'The value in "Double: 4" is the same',
        "script(2, 3)": "With one script",
        "script(2, 3, 9), script(5, 4)": "A script has more answers",
        "script(2, 3), script(5, 4)], words=['evn'": 'The solution says "evn" in no script',
    }
    solution = "n = int(input())\nprint('Sum:', n + int(input()))\nprint('Double:', 2 * n)\n"
    check = "@check(points=1)\ndef c{}(student, solution):\n    agree(student, solution, on=[{}])\n"
    checks = "".join(check.format(n, scripts) for n, scripts in enumerate(warnings))
    write(
        tmp_path,
        {
            "solution/t.py": solution,
            "assignments/t/assignment.toml": 'title = "T"',
            "assignments/t/checks.py": f"from grader import *\n{checks}",
        },
    )
    said = command("verify", cwd=tmp_path, status=None).stdout
    for n, warning in enumerate(warnings.values()):
        assert f"note   c{n}: {warning}" in said


def test_play_takes_every_kind_of_input(tmp_path):
    write(tmp_path, {"toll.py": TOLL, "data/r.txt": "10"})
    options = [
        "--arg",
        "r.txt",
        "--file",
        "data/r.txt",
        "--draw",
        "1-20=4",
        "--answers",
        "2",
        "--eof",
    ]
    played = json.loads(command("play", "toll.py", *options, "--json", cwd=tmp_path).stdout)
    assert (played["screen"], played["files"]) == ("2\n\nToll: 24 - cheap\n", {"toll.txt": "24\n"})
    for bad, says in [
        (["--draw", "1-20=40"], "cannot be drawn"),
        (["--file", "none"], "cannot read"),
    ]:
        assert says in command("play", "toll.py", *bad, cwd=tmp_path, status=2).stderr
