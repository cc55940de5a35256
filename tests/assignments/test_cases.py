"""Made-up programs with model-labelled verdicts, graded as a class under a seed of their own."""

import json
import re

import pytest
from support import ROOT

CASES = ROOT / "tests/cases"


@pytest.mark.usefixtures("short_second_try")
def test_every_verdict_is_right(grade):
    done = grade(CASES / "submissions", "--json", "--seed", 2027)
    students = {row["id"]: row for row in json.loads(done.stdout)["students"]}
    expected = json.loads((CASES / "expected.json").read_text())
    assert students.keys() == expected.keys()
    for name, want in expected.items():
        row = students[name]
        lost = {check["id"] for check in row["checks"] if check["status"] != "passed"}
        assert lost - set(want["free"]) == set(want["lost"]), name
        assert (row["status"], len(row["checks"])) == ("graded", 11)
        said = " ".join([*row["notes"], *(check["message"] for check in row["checks"])])
        assert re.search(want["says"], said, re.IGNORECASE), name
