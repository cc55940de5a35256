"""The second example course. `make verify` proves its assignments."""

import pytest
from support import ROOT, command, rows_in

from grader.authoring.scaffold import scaffold
from grader.course.catalog import Course

SEMESTER = ROOT / "examples/semester"
# For the two wrong programs of each class: the score, and the known mistake or a part of the text.
WRONG = {
    "binary": [(0, "Otherwise it would have passed"), (0, "backwards")],
    "fares": [(5, "refusal_test, on line 11, never runs"), (0, "fare(18) returned 6")],
    "harbour": [(0, "keeps_last_day"), (0, "has no title")],
    "library": [(4, "shared_state"), (0, "str_prints")],
    "paint": [(0, "rounds_to_nearest"), (0, "TypeError")],
    "rainfall": [(7, "Perth"), (3, "keeps_last_day")],
    "stairs": [(0, "no_floor"), (0, "Your drawing")],
    "treasure": [(4, "wrong_way"), (0, "randint(0, 20)")],
    "weather": [(5, "one_mean"), (0, "changes the array")],
}


@pytest.mark.parametrize("name", WRONG)
def test_the_made_up_class_is_told_what_is_wrong(tmp_path, name):
    command(f"submissions/{name}", "-o", tmp_path, "-j", 1, cwd=SEMESTER)
    right, *wrong = rows_in(tmp_path).values()
    assert (right["score"], {check["status"] for check in right["checks"]}) == (10, {"passed"})
    by_hand = [(mark["id"], mark["score"]) for mark in right["by_hand"]]
    due = ("unmarked", [("style", None)]) if name == "treasure" else ("graded", [])
    assert (right["status"], by_hand) == due
    for row, (score, says) in zip(wrong, WRONG[name], strict=True):
        assert (row["score"], row["status"] == "review") == (score, False)
        assert any(says in f"{one['mistake']} {one['message']}" for one in row["checks"])


def test_the_lab_goes_from_its_download_to_one_upload(tmp_path):
    words = "submissions/week3", "--gradebook", "exports/week3.csv", "-o", tmp_path, "-j", 1
    command(*words, cwd=SEMESTER)
    assert [row["score"] for row in rows_in(tmp_path).values()] == [11, 8.45, 5]
    marks = [line.rpartition(",")[2] for line in (tmp_path / "upload.csv").read_text().split("\n")]
    assert marks[2:5] == ["33", "25.35", "15"]


@pytest.mark.parametrize("name", Course(SEMESTER).names())
def test_each_can_be_copied(tmp_path, name):
    scaffold(tmp_path, "mine", name)
    copy, original = Course(tmp_path).load("mine"), Course(SEMESTER).load(name)
    assert list(copy.solution.files.values()) == list(original.solution.files.values())
    assert copy.given == original.given
    assert copy.program_names[0] in (tmp_path / "assignments/mine/README.md").read_text()
