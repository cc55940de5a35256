"""Gradebooks that earlier releases wrote.

Each release graded CLASS and adjusted it. Beside each dump is the results.json of that time.
"""

import contextlib
import json
import sqlite3

import pytest
from office import CHECKS, HALF, LATE, SETTINGS, STYLE, Office
from support import ROOT, SUMS, SUMS_COURSE

from grader.classroom.gradebook.upgrade.sentences import note_in
from grader.classroom.history import history
from grader.notes import NoteKind
from grader.report.notes import SENTENCES, sentence

GOLDEN = ROOT / "tests/golden"
MAIN = """
def twice(n):
    return double(double(n))

if __name__ == "__main__":
    print("Result:", twice(int(input("Number: "))) + 1)
"""
TWICE = """
@check(points=2)
def twice(student, solution):
    agree(student.twice, solution.twice, on=[(0,), (3,)])
"""
PROGRAM = """
from grader import script

@check(points=3, needs=[halve])
def program(student, solution):
    agree(student, solution, on=[script("5"), script("8"), script("20")])
"""
COURSES = {
    1: {CHECKS: SUMS_COURSE[CHECKS] + TWICE, SETTINGS: f'title = "Sums"\n[late]\n{LATE}'},
    2: {CHECKS: SUMS_COURSE[CHECKS] + TWICE + PROGRAM, SETTINGS: f"{STYLE}[late]\n{LATE}"},
}


def handed_in(student, day, file="sums.py"):
    return f"Sums_{student}_attempt_2026-{day}-12-00-00_{file}"


DOUBTED = f"import not_installed_here\n{HALF}{MAIN}"
CLASS = {
    handed_in("ann", "10-30"): SUMS + MAIN,
    handed_in("bob", "11-02"): HALF + MAIN,
    handed_in("cy", "10-30"): DOUBTED,
    handed_in("di", "11-01"): DOUBTED,
    handed_in("eve", "10-30", "sums.docx"): b"\0no program",
    handed_in("flo", "10-30"): SUMS.replace("n / 2", "n / m") + MAIN.replace("+ 1", "+ 2"),
    handed_in("gus", "11-03"): "from helper import *\n" + MAIN,
    handed_in("gus", "11-03", "helper.py"): SUMS,
    handed_in("hal", "10-30"): SUMS.replace("n / 2", "n // 2 + 1") + MAIN,
}


def released(folder, dump, files=None):
    (office := Office(folder, files)).out.mkdir(parents=True)
    with contextlib.closing(sqlite3.connect(office.out / "gradebook.sqlite")) as connection:
        connection.executescript((GOLDEN / dump).read_text())
    return office


def test_the_first_released_gradebook_opens_with_its_history_and_undo(tmp_path):
    office, copy = (released(tmp_path / name, "gradebook-1.sql") for name in "ab")
    lines = office("history").splitlines()
    assert [line.endswith("(undone)") for line in lines] == [False, False, False, True]
    office("adjust", "ann", "--comment", "Later")
    assert office("history").splitlines()[:4] == lines
    assert history(office.out)[:4] == history(copy.out)
    assert (office.marks["di"], office.upload) == (
        ("missing", None),
        {"ann": 20, "bob": 12, "cy": 8},
    )
    for upload in ({"bob": 12, "cy": 8}, {"bob": 12}, {"bob": 8}):
        office("undo")
        assert office.upload == {"ann": 20} | upload
    assert "nothing to undo" in office("undo", status=2)


def test_adding_to_a_class_whose_files_were_not_kept(tmp_path):
    """In the dump, ann has one file, bob a helper too, and cy is in review."""
    bob = {"sums.py": "from helper import *\n", "helper.py": HALF}
    office = released(tmp_path, "gradebook-1-helper.sql", {"late/di.py": SUMS})
    office.write({"grades/sums/grades.csv": "edited", "grades/sums/feedback/ann.txt": "Dear Ann"})
    office.edit(CHECKS, "points=6", "points=16")
    assert "give their download once more" in office.run("late", "--add")
    held = {"ann": ("graded", 20), "bob": ("review", 4), "cy": ("review", 4), "di": ("graded", 20)}
    assert office.marks == held
    kept = {path.read_text() for path in office.out.glob("replaced/*/**/*.*")}
    assert kept == {"edited", "Dear Ann"}
    office.write({f"again/bob/{name}": text for name, text in bob.items()})
    office.run("again", "--add")
    assert office.marks == held | {"bob": ("graded", 4)}
    assert json.loads((office.out / "results.json").read_text())["format"] == 1


def class_of(version, folder):
    files = COURSES[version] | {"solution/sums.py": SUMS + MAIN}
    office = released(folder, f"gradebook-{version}-class.sql", files)
    then = json.loads((GOLDEN / f"gradebook-{version}-class.json").read_text())["students"]
    return office, {row["id"]: row for row in then}


def as_far_as(then, now):
    """Today's results.json has more fields."""
    if isinstance(then, dict):
        return {name: as_far_as(then[name], now[name]) for name in then}
    if isinstance(then, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


@pytest.mark.parametrize("version", COURSES)
def test_a_class_opens_with_the_same_marks_holds_notes_and_messages(version, tmp_path):
    office, then = class_of(version, tmp_path)
    office("adjust", "ann", "--comment", "Later")
    office("undo")
    assert as_far_as(then, office.rows) == then
    assert {row["status"] for row in then.values()} >= {"graded", "review"}
    with (
        contextlib.closing(sqlite3.connect(office.out / "gradebook.sqlite")) as connection,
        pytest.raises(sqlite3.IntegrityError, match="only appends"),
    ):
        connection.execute("DELETE FROM history")


@pytest.mark.parametrize("version", COURSES)
def test_decisions_outlast_grading_the_same_work_again(version, tmp_path):
    office, then = class_of(version, tmp_path)
    office.write({f"again/{name}": text for name, text in CLASS.items() if "hal_" not in name})
    office.run("again", "--add")
    assert office.marks == {id: (row["status"], row["score"]) for id, row in then.items()}


@pytest.mark.parametrize("version", COURSES)
def test_a_copy_that_was_never_upgraded_merges(version, tmp_path):
    (office, then), (copy, _) = (class_of(version, tmp_path / name) for name in "ab")
    office("adjust", "ann", "--comment", "Later")
    stored = (copy.out / "gradebook.sqlite").read_bytes()
    assert "Nothing new" in office("merge", copy.out)
    assert (copy.out / "gradebook.sqlite").read_bytes() == stored
    assert office.marks == {id: (row["status"], row["score"]) for id, row in then.items()}


def test_damage_is_found_before_the_upgrade_hides_it(tmp_path):
    office, _ = class_of(2, tmp_path)
    file = office.out / "gradebook.sqlite"
    file.write_bytes(damaged := file.read_bytes().replace(b'"8.25"', b'"3.25"'))
    assert "damaged" in office("undo", status=2)
    assert file.read_bytes() == damaged


def test_every_sentence_that_was_released_is_known_again():
    """If this fails after rewording a note, give the upgrade step its former sentence."""
    released = json.loads((GOLDEN / "notes-2.json").read_text())
    assert {text: list(note_in(text)) for text in released} == {
        text: [kind, tuple(particulars)] for text, (kind, particulars) in released.items()
    }


def test_every_kind_of_note_has_words():
    assert SENTENCES.keys() == set(NoteKind)
    assert sentence(note_in("Some {other} remark.")) == "Some {other} remark."
