"""A class that grows: several downloads, --add, and a look at one student."""

import shutil

import pytest
from lms_support import marks_in, unzipped
from office import CHECKS, HALF, NONE, Office, canvas_export, canvas_file
from support import SUMS, zipped

from grader.classroom.gradebook.marks import ClassMarks
from grader.classroom.opening import read_folder

FIRST = {f"a/{canvas_file('ann', 9001)}": SUMS, f"a/{canvas_file('bob', 9002)}": HALF}
LATER = {canvas_file("bob", 10003, True, "sums-1.py"): SUMS, canvas_file("cy", 10004, True): NONE}
PLAIN = {"s/ann/sums.py": SUMS, "s/bob/sums.py": HALF, "s/cy/mine.py": SUMS}


@pytest.fixture
def canvas(tmp_path):
    office = Office(tmp_path, FIRST | {"b.zip": zipped(LATER), "e.csv": canvas_export()})
    office.run("a", "--gradebook", "e.csv")
    return office


@pytest.fixture
def plain(tmp_path):
    (office := Office(tmp_path, PLAIN)).run("s")
    return office


def test_late_work_joins_the_class_and_the_later_attempt_wins(canvas):
    canvas("adjust", "ann", "--score", 9)
    assert "takes the place of the earlier for 402" in canvas.run("b.zip", "--add")
    assert canvas.upload == {"ann": 18, "bob": 20, "cy": 0}
    assert "later attempt, which stays, for 402" in canvas.run("a", "--add")
    assert canvas.upload == {"ann": 18, "bob": 20, "cy": 0}
    assert "examplebob_402_10003_feedback.txt" in unzipped(
        (canvas.out / "feedback.zip").read_bytes()
    )
    assert "goes back to an earlier attempt of bob Example (402)" in canvas.run("a")


@pytest.mark.parametrize("paths", [["a", "b.zip"], ["b.zip", "a"]])
def test_several_downloads_are_one_class_in_any_order(tmp_path, paths):
    (office := Office(tmp_path, FIRST | {"b.zip": zipped(LATER)})).run(*paths)
    assert office.scores == {"401": 10, "402": 10, "403": 0}


@pytest.mark.parametrize(
    "name",
    [
        "Lab_bob_attempt_2026-11-0{}-10-00-00_sums.py",
        "7-1 - Bob Example - Nov {}, 2026 907 PM - sums.py",
    ],
)
def test_times_tell_which_is_later(tmp_path, name):
    office = Office(tmp_path, {f"a/{name.format(1)}": HALF, f"b/{name.format(2)}": SUMS})
    office.run("b")
    office.run("a", "--add")
    assert list(office.scores.values()) == [10]


def test_without_an_order_what_is_added_wins_but_one_command_asks(plain):
    plain.write({"late/Bob.py": SUMS, "late/ann/": ""})
    for path in ("late", "s"):  # the first download, given again, brings nothing new
        plain.run(path, "--add")
        assert plain.scores == {"ann": 10, "bob": 10, "cy": 10}
    assert plain.run("s").startswith("This run goes back to an earlier attempt of bob.")
    plain.run("s", "late")
    assert (plain.marks["ann"], plain.marks["bob"]) == (("graded", 10), ("review", 10))


def test_brightspace_ids_that_depend_on_the_download_mix_nobody_up(tmp_path):
    name = "{}/77-{} - Nov {}, 2026 907 PM - sums.py".format
    files = {name("a", "1 - Ann", 1): HALF, name("a", "2 - Bob", 1): HALF}
    files |= {name("b", "1 - Ann", 2): SUMS, name("c", "3 - Cy", 2): SUMS}
    office = Office(tmp_path, files | {name("d", "4 - Di", 3): NONE})
    office.run("a", "b", "c")
    assert office.scores == {"77": 10, "77-1": 10, "77-2": 4}
    office.run("d", "--add")
    assert (office.marks["77"][0], "another name, Cy" in office.rows["77"]["notes"][0]) == (
        "review",
        True,
    )


def test_a_later_attempt_without_a_program_loses_no_mark(canvas):
    canvas.write({f"c/{canvas_file('ann', 9500, file='notes.pdf')}": b"%PDF"})
    canvas.run("c", "--add")
    canvas.run("--add")
    assert canvas.marks["401"] == ("review", 10)


def test_a_changed_check_reaches_those_whose_download_is_gone(tmp_path):
    files = {
        "s/ann/sums.py": "from parts.twice import double\ndef halve(n): return n / 2",
        "s/ann/parts/twice.py": "def double(n): return n * int(open('two.txt').read())",
        "s/ann/two.txt": "2",
        "s/ann/report.pdf": b"%PDF\xff",
        "s/bob.py": HALF.encode("utf-16"),
    }
    (office := Office(tmp_path, files | {"late/cy.py": SUMS})).run("s", "--seed", 7)
    shutil.rmtree(tmp_path / "s")
    office.edit(CHECKS, "points=6", "points=16")
    office.run("late", "--add")
    assert office.scores == {"ann": 20, "bob": 4, "cy": 20}
    with read_folder(office.out) as store:
        marks = ClassMarks.current(store)
        kept = {
            n: c for r in marks.rows[:2] for n, c in store.kept.handed_in(r.attempt.kept).items()
        }
    assert kept == {n[2:]: c if isinstance(c, bytes) else c.encode() for n, c in files.items()}
    assert marks.run.seed == 7


def test_a_run_that_drops_students_says_so_first(canvas):
    before = canvas.outputs()
    first, second, *_ = canvas.run("b.zip").splitlines()
    assert first == "This run drops 1 student from the class: ann Example (401)."
    assert ("--add" in second, "grade undo" in second) == (True, True)
    canvas("undo")
    assert canvas.outputs() == before


def test_one_student_is_shown_and_the_class_left_alone(plain):
    plain("adjust", "bob", "--score", 7)
    plain.write({"s/di/main.py": NONE, "copy/cy/cy.py": HALF, "s/ann/src/x.py": "1"})
    before = plain.outputs(), plain("history")
    for path, says, status in [
        ("s/bob", "Sums: bob\nScore: 7 of 10", 0),
        ("s/bob/sums.py", "Sums: bob\nScore: 7 of 10", 1),
        ("s/ann/src", "Sums: ann\nScore: 10 of 10", 0),
        ("s/di", "Sums: di\nScore: 0 of 10", 0),
        ("copy/cy", "Sums: cy\nScore: 4 of 10", 0),
    ]:
        assert says in plain.run(path, "-o", plain.out, status=status)
    assert (plain.outputs(), plain("history")) == before
    plain.run("s/di", "--add")
    assert "left as it is" in plain.run("s/di")
    assert plain.scores == {"ann": 10, "bob": 7, "cy": 10, "di": 0}


@pytest.mark.parametrize(
    ("folder", "id"),
    [
        ("s/{0}_8{1}_assignsubmission_file", "81"),
        ("submitted/{0}/sums", "bob"),
        ("s/lab-{0}", "bob"),
    ],
)
def test_one_student_of_a_download(tmp_path, folder, id):
    ann, bob = folder.format("ann", 0), folder.format("bob", 1)
    git = {f"{one}/.git/HEAD": "" for one in (ann, bob) if "lab" in one}
    office = Office(tmp_path, {f"{ann}/sums.py": SUMS, f"{bob}/sums.py": HALF} | git)
    office.run(folder.partition("/")[0])
    office.write({f"{bob}/sums.py": NONE})
    assert "Score: 0 of 10" in office.run(bob)
    assert office.scores[id] == 4
    office.run(bob, "--add")
    assert (office.scores[id], len(office.scores)) == (0, 2)


def test_students_may_be_given_one_by_one_and_a_wrong_level_can_be_mended(tmp_path):
    office = Office(tmp_path, {f"all/{name}": text for name, text in PLAIN.items()})
    office.run("all")
    assert list(office.rows) == ["s"]
    for paths in (["all/s"], ["all/s/ann", "all/s/bob", "all/s/cy"]):
        office.run(*paths)
        assert office.scores == {"ann": 10, "bob": 4, "cy": 10}
    office.write({"sums.py": SUMS})
    assert "Whose is sums.py?" in office.run("sums.py", "--add", status=2)


def test_file_after_file_into_one_folder_gives_each_result(tmp_path):
    office = Office(tmp_path, {"a/ann.py": SUMS, "b/ann.py": HALF, "b/bob.py": SUMS})
    for file, score in (("a/ann", 10), ("b/ann", 4), ("b/bob", 10)):
        office.run(f"{file}.py", "-o", office.out, status=int(score < 10))
        assert office.scores == {file[2:]: score}


def test_work_by_email_is_the_same_students(canvas):
    canvas.write({"mail/bob.py": SUMS, "mail/403.py": HALF})
    canvas.run("mail/bob.py", "--add")
    canvas.run("mail/403.py", "--add")
    canvas.run("a", "--add")
    assert (list(canvas.rows), canvas.upload) == (
        ["401", "402", "403"],
        {"ann": 20, "bob": 20, "cy": 8},
    )


def test_those_who_handed_in_nothing_can_be_marked_or_excused(canvas):
    assert "di Example (404): missing -> 7" in canvas("adjust", "di Example", "--score", 7)
    canvas("adjust", "eve", "--excuse")
    canvas("adjust", "403", "--score", "EX")
    canvas.run("a")
    assert canvas.upload == {"ann": 20, "bob": 8, "cy": "EX", "di": 14, "eve": "EX"}
    assert canvas.marks["405"] == ("excused", None)

    canvas.write({"mail/di.py": SUMS})
    canvas.run("b.zip", "mail", "--add")
    assert (canvas.marks["403"], canvas.marks["di"]) == (("review", 0), ("review", 7))
    canvas("adjust", "di", "--clear")
    canvas("adjust", "eve", "--clear")
    canvas("adjust", "cy", "--accept")
    assert canvas.upload == {"ann": 20, "bob": 20, "cy": "EX", "di": 20}


def test_the_export_and_its_column_are_remembered(tmp_path):
    office = Office(tmp_path, FIRST | {"e.csv": canvas_export(Sums=[], Lab=[])})
    office.run("a", "--gradebook", "e.csv", "--column", "lab")
    office.write({"e.csv": canvas_export(Sums=[], Lab=["3"])})
    said = office.run("a")
    assert ("That file has changed since" in said, "3 by 20" in said) == (True, False)
    assert office.upload == {"ann": 20, "bob": 8}
    said = office.run("--add", "--gradebook", "e.csv")
    assert ("'Lab (8)'" in said, "3 by 20" in said) == (True, True)
    office.run("--add", "--column", "sums")
    assert marks_in((office.out / "upload.csv").read_bytes(), "ID", "Sums") == {
        "401": "20",
        "402": "8",
    }


def test_a_column_that_half_fits_and_has_others_marks_is_asked_about(tmp_path):
    office = Office(tmp_path, FIRST)

    def run(marks, status):
        office.write({"e.csv": canvas_export(Homework=[], Sums_quiz=marks)})
        return office.run("a", "--gradebook", "e.csv", status=status)

    assert "choose 'Homework (7)' or 'Sums quiz (8)' with --column" in run([17, 3], 2)
    assert not office.out.exists()
    run(["", "", "EX"], 0)
    office("adjust", "bob", "--score", 5)
    run([20, 8], 0)
    run([17, 3], 2)
    office.write({"e.csv": canvas_export(Exam=[17, 3])})
    assert "'Sums quiz (8)' is gone" in office.run("a", "--gradebook", "e.csv", status=2)


@pytest.mark.parametrize("path", ["sums.py", "hw1.py", "hw1/", "hw1.zip"])
def test_work_named_after_nobody_is_asked_about(canvas, path):
    files = {"sums.py": SUMS, "hw1.py": SUMS, "hw1/sums.py": SUMS}
    canvas.write(files | {"hw1.zip": zipped({"sums.py": SUMS})})
    assert "--student ID" in canvas.run(path, "--add", status=2)
    for student in ("bob", "di Example"):
        canvas.run(path, "--add", "--student", student)
    assert (canvas.upload["bob"], canvas.upload["di"], len(canvas.rows)) == (20, 20, 3)


def test_student_can_name_somebody_new_but_only_for_one_added_path(plain):
    plain.write({"hw1.py": HALF})
    for args in (["hw1.py"], ["hw1.py", "s", "--add"]):
        assert "needs --add and one path" in plain.run(*args, "--student", "zed", status=2)
    plain.run("hw1.py", "--add", "--student", "zed")
    assert plain.scores["zed"] == 4


def test_adding_remembers_the_course_of_each_class(tmp_path):
    office = Office(tmp_path, PLAIN | {"bob.py": SUMS})
    Office(tmp_path / "other", {}).edit(CHECKS, "points=6", "points=16")
    office.run("s", "--course", "other")
    office.run("--add")
    office.run("s", "-o", "grades/here")
    office.run("bob.py", "--add")
    assert office.scores == {"ann": 20, "bob": 20, "cy": 20}


def test_a_course_that_was_copied_with_its_grades_is_the_copys_course(plain, tmp_path_factory):
    copy = plain.copied_to(tmp_path_factory.mktemp("next_term"))
    copy.edit(CHECKS, "points=6", "points=16")
    copy.run("--add")
    assert copy.scores["ann"] == 20
