"""Outputs that were edited by hand, and adjustments from a spreadsheet."""

import io
import shutil
from datetime import date

import openpyxl
import pytest
from office import DOUBTFUL, HALF, Office, canvas_export
from support import SUMS

CLASS = {"s/ann.py": SUMS, "s/bob.py": HALF, "s/cy.py": DOUBTFUL, "s/007.py": HALF}
GRADES = "grades/sums/grades.csv"


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("graded"), CLASS | {"e.csv": canvas_export()})
    office.run("s", "--gradebook", "e.csv")
    return office.folder


@pytest.fixture
def office(graded_once, tmp_path):
    return Office(shutil.copytree(graded_once, tmp_path / "copy"))


def copies(office):
    return {p.name: p for p in office.out.glob("replaced/*/**/*.*")}


def test_edited_outputs_are_kept_and_can_be_taken_in(office):
    office.edit(GRADES, "bob,bob Example,graded,4", "bob,bob Example,graded,5.5")
    office.edit(GRADES, "review", "graded")
    for name in ("feedback/ann.txt", "feedback/007.txt", "upload.csv"):
        office.write({f"grades/sums/{name}": "See me"})
    said = office("adjust", "ann", "--score", 9)
    kept = copies(office)
    assert set(kept) == {"grades.csv", "ann.txt", "upload.csv"}
    assert f"grade adjust --from {kept['grades.csv'].relative_to(office.folder)}" in said
    assert kept["ann.txt"].read_text() == (office.out / "feedback/007.txt").read_text() == "See me"

    office("adjust", "--from", kept["grades.csv"])
    assert office.scores == {"007": 4, "ann": 9, "bob": 5.5, "cy": 4}
    assert "changes nothing" in office("adjust", "--from", kept["grades.csv"])
    office("undo")
    assert (office.marks["bob"], office.marks["cy"]) == (("graded", 4), ("review", 4))

    (office.folder / "s/007.py").unlink()
    office.run("s")
    assert set(copies(office)) == {*kept, "007.txt"}


def test_grades_csv_can_be_edited_where_it_is(office):
    office("adjust", "ann", "--score", 9)
    office.edit(GRADES, "graded,9", "graded,10")
    office.edit(GRADES, "bob Example,graded,4,10,0", "bob Example,graded,6,10,2")
    office.edit(GRADES, "007,,graded,4,10,0,4", "7,,graded,4,10,0,3")
    assert "Edited by hand" not in office("adjust", "--from", GRADES)
    assert [(row["score"], row["adjusted"]) for row in office.rows.values()] == [
        *[(3, None), (10, 10), (6, None), (4, None)]
    ]


def test_an_old_copy_takes_back_nothing_and_a_mark_for_older_work_is_held(office):
    shutil.copy(office.folder / GRADES, office.folder / "mine.csv")
    office.edit("mine.csv", "bob Example,graded,4", "bob Example,graded,5")
    office.write({"s/bob.py": SUMS, "s/007.py": SUMS})
    office.run("s")
    assert "shows an earlier mark for 007" in office("adjust", "--from", "mine.csv")
    assert (office.marks["007"], office.marks["bob"]) == (("graded", 10), ("review", 5))


def workbook(*rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


SHEETS = {
    "a column for each check": "id,double,score,comment,due,accept\n"
    "bob,2.5,,Zoë says hi,2026-11-02,\ncy,,,,,yes\ndi,,7,,,\neve,,EX,,,\n",
    "a row for each check": "Week 3\n\nStudent;Check;Score;Comment;Due;Accept;Excuse\n"
    "bob;Double;2,5;;;;\nBOB;;;Zoë says hi;02.11.2026;no;\ncy;;;;;x;\n404;;7,00;;;;\n"
    "eve;;;;;;TRUE\nTotal;;9,5\nAsk me".encode("cp1252"),
    "a workbook with names": workbook(
        ["Name", "Double", "Mark", "Comments", "Due", "Accept"],
        ["Example, bob", 2.5, None, "Zoë says hi", date(2026, 11, 2)],
        ["cy Example", None, None, None, None, True],
        ["di Example", None, 7],
        ["eve Example", None, "excused"],
    ),
}


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)
def test_a_sheet_of_ones_own(office, sheet):
    office.write({"marks.csv": sheet})
    assert ": 4 students" in office("adjust", "--from", "marks.csv")
    assert office.upload == {"ann": 20, "bob": 13, "cy": 8, "di": 14, "eve": "EX"}
    bob = office.rows["bob"]
    assert (bob["comment"], bob["decided"]) == ("Zoë says hi", {"due": "2026-11-02T23:59:59"})
    assert "changes nothing" in office("adjust", "--from", "marks.csv")


@pytest.mark.parametrize(
    ("sheet", "says"),
    [
        ("id,score\nann,5\nbobb,5", "Row 3: Neither the class nor the export has a student 'bobb'"),
        (
            "id,score\nann,5\nbob,50%",
            "Row 3: --score takes a number from 0 to 12.5 here, not '50%'",
        ),
        ("id,score\nann,5\nann,6", "Row 3: Row 2 gives this student another score"),
        ("id,score\nann,5\n,6", "Row 3: It names no student"),
        ("id,score\nann,5\nbob,5,5", "row 3 has more cells"),
        ("id,name,score\nann,bob Example,5", "The id ann is not that of bob Example"),
        ("id,check,score\nann,triple,5", "no check 'triple'"),
        ("id,due\nann,01/02/2026", "--due takes a time"),
        ("id,accept\ncy,perhaps", "takes yes or no"),
        (canvas_export(), "its marks may be scaled"),
        ('{"assignment": "other"}', "the marks of other"),
        (b"\xd0\xcf\x11\xe0", "save it as CSV"),
    ],
    ids=lambda value: "",
)
def test_one_bad_row_and_nothing_is_taken(office, sheet, says):
    before = office.outputs()
    office.write({"marks.csv": sheet})
    assert says in office("adjust", "--from", "marks.csv", status=2)
    assert office.outputs() == before


def test_a_misspelt_column_is_named(office):
    office.write({"marks.csv": "id,score,coment\nbob,5,Hi"})
    assert "not used: 'coment'" in office("adjust", "--from", "marks.csv")
