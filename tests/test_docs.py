"""The examples in the manual are real."""

import json
import re

from support import ROOT, write

import grader

AUTHORS_PAGE = (ROOT / "docs/assignments.md").read_text("utf-8")


def test_the_example_assignment_grades_a_class(tmp_path, grade):
    write(tmp_path, dict(re.findall(r"```\w+\n# (\S+)\n(.*?)```", AUTHORS_PAGE, re.DOTALL)))
    assert grade("solution/vowels.py").returncode == 0
    write(tmp_path, {"class/ann.py": "def count_vowels(w): return sum(map(w.count, 'aeiou'))"})
    [ann] = json.loads(grade("class", "--json").stdout)["students"]
    assert ann["checks"][0]["mistake"] == "ignores_capitals"


def test_every_public_name_is_documented():
    assert [name for name in grader.__all__ if f"{name}(" not in AUTHORS_PAGE] == []


def test_the_readme_quotes_a_real_report():
    [quoted] = re.findall(r"```text\n1\. (.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    assert quoted in (ROOT / "tests/golden/feedback/di_nearmiss.txt").read_text()
