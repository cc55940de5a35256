"""Items that are marked by hand, from the command line."""

import shutil
import subprocess
import sys

import pytest
from lms_support import unzipped
from markers import ANN, BOB, CY, DI, NAMES, Marker
from office import HALF, SETTINGS, STYLE, canvas_file
from support import SUMS, compiled

from grader.course.settings import read_settings
from grader.errors import InputError

TO_COME = "Still to come, marked by hand: 10 points for style (Clear names)."


def style(office, student, score, *more):
    return office("adjust", student, "--check", "style", "--score", score, *more)


def test_nobody_is_handed_back_before_they_are_marked(unmarked):
    held = {CY: ("review", 4), DI: ("missing", None)}
    assert unmarked.marks == {ANN: ("unmarked", 10), BOB: ("unmarked", 4), **held}
    assert (unmarked.upload, (unmarked.out / "feedback.zip").exists()) == ({}, False)
    assert TO_COME in (unmarked.out / f"feedback/{ANN}.txt").read_text()
    assert "Still to mark by hand: style, for 3" in (unmarked.out / "report.html").read_text()

    style(unmarked, ANN, 8, "--as", "Lee")
    assert "not uploaded until you have marked style" in unmarked("adjust", CY, "--accept")
    assert unmarked.upload == {"ann": 18}
    [feedback] = unzipped((unmarked.out / "feedback.zip").read_bytes()).values()
    assert "Marked by hand: style (8 of 10)" in feedback
    header, ann, bob, *_ = (unmarked.out / "grades.csv").read_text().splitlines()
    assert header.endswith("max_score,double,halve,style")
    assert (ann.endswith("graded,18,20,6,4,8"), bob.endswith("unmarked,4,20,0,4,")) == (True, True)
    assert unmarked.rows[ANN]["by_hand"][0]["marker"] == "Lee"
    assert "style set to 8, by Lee" in unmarked("history")


def test_a_total_closes_the_item_and_taking_a_mark_back_opens_it(unmarked):
    style(unmarked, ANN, 0)
    unmarked("adjust", BOB, "--score", 15)
    unmarked("adjust", CY, "--excuse")
    assert unmarked.upload == {"ann": 10, "bob": 15, "cy": "EX"}
    unmarked("adjust", ANN, "--check", "style", "--clear")
    unmarked("adjust", BOB, "--clear")
    assert unmarked.upload == {"cy": "EX"}
    unmarked("undo")
    assert unmarked.upload == {"bob": 15, "cy": "EX"}
    assert "from 0 to 10" in unmarked("adjust", ANN, "--check", "style", "--score", 11, status=2)
    assert "only the total" in unmarked("adjust", DI, "--check", "style", "--score", 1, status=2)


def test_marks_outlast_a_regrade_but_new_work_or_other_points_hold_them(unmarked):
    style(unmarked, ANN, 8)
    with Marker(unmarked.out) as pat:
        pat.deduct(BOB, NAMES)
    unmarked.edit(SETTINGS, '"Unclear names" = 2', '"Unclear names" = 1')
    unmarked.run("--add")
    assert (unmarked.reused, unmarked.upload) == (4, {"ann": 18, "bob": 13})

    unmarked.write({f"late/{canvas_file('bob', 9001)}": SUMS})
    unmarked.edit(SETTINGS, "points = 10", "points = 30")
    unmarked.run("late", "--add")
    assert unmarked.upload == {}
    assert unmarked.rows[ANN]["notes"][0] == "style was marked out of 10, and is now out of 30."
    assert "The work has changed" in unmarked.rows[BOB]["notes"][0]


def test_a_second_item_opens_everyone_again_and_a_renamed_one_holds_them(unmarked):
    style(unmarked, ANN, 8)
    unmarked.write({SETTINGS: f"{STYLE}[by_hand.design]\npoints = 5"})
    unmarked.run("--add")
    assert (unmarked.marks[ANN], unmarked.upload) == (("unmarked", 18), {})
    unmarked.write({SETTINGS: STYLE.replace("by_hand.style", "by_hand.looks")})
    unmarked.run("--add")
    assert (unmarked.marks[ANN], unmarked.upload) == (("review", 10), {})


def test_a_spreadsheet_marks_only_what_was_typed(unmarked):
    unmarked.edit("grades/sums/grades.csv", "unmarked,10,20,6,4,", "unmarked,10,20,6,4,0")
    unmarked.edit("grades/sums/grades.csv", "unmarked,4,", "graded,4,")
    unmarked("adjust", "--from", "grades/sums/grades.csv", "--as", "Lee")
    assert (unmarked.upload, unmarked.rows[ANN]["by_hand"][0]["marker"]) == ({"ann": 10}, "Lee")
    unmarked.write({"totals.csv": f"id,score\n{BOB},4\n"})
    unmarked("adjust", "--from", "totals.csv")
    assert unmarked.upload == {"ann": 10, "bob": 4}


def test_results_json_brings_back_deductions_and_comments(unmarked):
    with Marker(unmarked.out, "Lee") as lee:
        lee.act(ANN, "new-deduction", text="Too long", points="1.5", line="L0-2")
        lee.act(ANN, "comment", comment="c1", text="Why twice?", line="L0-2")
        lee.act(BOB, "deduct-nothing")
    before = unmarked.rows
    shutil.move(unmarked.out, unmarked.folder / "old")
    unmarked.run("class", "--gradebook", "export.csv")
    unmarked("adjust", "--from", "old/results.json")
    assert (unmarked.rows, unmarked.upload) == (before, {"ann": 18.5, "bob": 14})


def test_one_file_and_the_kit_have_full_marks_without_the_item(unmarked):
    unmarked.write({"right/sums.py": SUMS, "wrong/sums.py": HALF})
    said = unmarked.run("right/sums.py")
    assert "Score: 10 of 10" in said and TO_COME in said
    unmarked.run("right/sums.py", "-o", "one")
    unmarked.run("wrong/sums.py", "-o", "other", status=1)
    unmarked.write({"starter/sums.py": "# Write double and halve here.\n"})
    unmarked("release", "sums", "-o", "kit")
    unmarked.write({"kit/sums.py": SUMS})
    check = [sys.executable, "-S", compiled(unmarked.folder / "kit") / "check.py"]
    said = subprocess.run(check, capture_output=True, text=True, check=True).stdout
    assert "Score: 10 of 10" in said and TO_COME in said


def test_an_item_cannot_have_the_name_of_a_check(unmarked):
    unmarked.edit(SETTINGS, "by_hand.style", "by_hand.halve")
    assert "halve is both a check and" in unmarked.run("--add", status=2)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("points = 10", "points = 0", "points"),
        ("points = 10", "", "points"),
        ("goal", "gaol", "gaol"),
        ("= 3", "= 11", "no deduction can be more"),
        ("= 3", "= -3", "deductions"),
        ("No docstrings", "unclear  Names.", "words of its own"),
        ("by_hand.style", "by_hand.score", "cannot head a column"),
    ],
)
def test_a_faulty_item_is_named(tmp_path, old, new, says):
    (path := tmp_path / "assignment.toml").write_text(STYLE.replace(old, new))
    with pytest.raises(InputError, match=says):
        read_settings(path)
