"""The examples in the manual are real."""

import json
import re
import shlex
import subprocess
import sys

from support import ROOT, write

import grader

AUTHORS_PAGE = (ROOT / "docs/assignments.md").read_text("utf-8")


def test_the_authors_page_leads_to_a_graded_class(tmp_path, isolation):
    """Writes each file and runs each command of the walk-through, in the page's order."""
    walk = AUTHORS_PAGE.partition("\n## Settings")[0]
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", walk, re.DOTALL):
        if kind == "sh":
            for command in block.splitlines():
                words = [sys.executable, "-m", "grader", *shlex.split(command, comments=True)[1:]]
                words += ["--isolation", isolation] * (words[3] != "new")
                done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
                assert done.returncode == 0, done.stdout + done.stderr
        elif kind == "text":
            assert block in (tmp_path / "grades/vowels/feedback/ann.txt").read_text()
        else:
            name, _, content = block.removeprefix("# ").partition("\n")
            write(tmp_path, {name: content})
    results = json.loads((tmp_path / "grades/vowels/results.json").read_text())
    assert [row["score"] for row in results["students"]] == [0, 10]


def test_every_public_name_is_documented():
    assert [name for name in grader.__all__ if f"{name}(" not in AUTHORS_PAGE] == []


def test_the_readme_quotes_a_real_report():
    [quoted] = re.findall(r"```text\n1\. (.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    assert quoted in (ROOT / "tests/golden/feedback/di_nearmiss.txt").read_text()
