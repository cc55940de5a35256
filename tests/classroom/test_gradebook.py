"""Marks that last: reuse, resuming, adjustments, history and undo."""

import contextlib
import ctypes
import shutil
import sqlite3
import subprocess
import sys

import pytest
from office import CHECKS, DOUBTFUL, HALF, Office, canvas_export
from support import ROOT, SUMS, SUMS_COURSE, command, edited, eventually, rows_in, spawned, write

from grader.classroom.history import history

CLASS = {"class/ann.py": SUMS, "class/bob.py": HALF, "class/cy.py": DOUBTFUL, "class/di/": ""}


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    Office(folder := tmp_path_factory.mktemp("graded"), CLASS | {"export.csv": canvas_export()})
    Office(folder).run("class", "--gradebook", "export.csv")
    return folder


@pytest.fixture
def office(graded_once, tmp_path):
    return Office(shutil.copytree(graded_once, tmp_path / "copy"))


def test_a_rerun_grades_only_what_changed_and_says_who_moved(office):
    (office.out / "feedback/ann.html").unlink()
    write(office.folder, {"class/bob.py": SUMS})
    assert "(bob): 4 -> 10 (double +6)" in office.run("class")
    assert office.reused == 3
    assert "10 of 10" in (office.out / "feedback/bob.txt").read_text()
    assert (office.out / "feedback/ann.html").exists()
    assert "No mark moved." in office.run("class", "--fresh")
    assert office.reused == 0


@pytest.mark.parametrize("change", ["assignments/sums/checks.py", "solution/sums.py", "--seed"])
def test_any_change_to_the_job_grades_everyone_again(office, change):
    if change != "--seed":
        write(office.folder, {change: f"{SUMS_COURSE[change]}# changed\n"})
    office.run("class", *[change, 1] * (change == "--seed"))
    assert office.reused == 0


def test_a_change_to_the_grader_grades_everyone_again(office):
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "grader", office.folder / "grader", ignore=ignored)
    spawned("class", "-j", 1, cwd=office.folder)
    assert office.reused == 4
    write(office.folder, {"grader/checking/new.py": "# changed"})
    spawned("class", "-j", 1, cwd=office.folder)
    assert office.reused == 0


def test_adjustments_reach_every_output_and_outlast_a_fresh_run(office):
    assert office.upload == {"ann": 20, "bob": 8}
    (office.folder / "export.csv").rename(office.folder / "moved.csv")
    assert "4 -> 6.5 (double +2.5)" in office("adjust", "BOB", "--check", "double", "--score", 2.5)
    office("adjust", "cy", "--accept", "--comment", "<b>Seen</b>")
    office("adjust", "di", "--score", 7)
    due = {"ann": 10, "bob": 6.5, "cy": 4, "di": 7}
    for _ in range(2):
        assert office.marks == {id: ("graded", score) for id, score in due.items()}
        assert office.upload == {id: 2 * score for id, score in due.items()}
        assert "<b>Seen</b>" in (office.out / "feedback/cy.txt").read_text()
        assert "&lt;b&gt;Seen" in (office.out / "feedback/cy.html").read_text()
        assert "return n + 1" not in (office.out / "results.json").read_text()
        office.run("class", "--fresh", "--gradebook", "moved.csv")
    office("adjust", "bob", "--clear")
    assert office.marks["bob"] == ("graded", 4)


def test_changed_work_sends_an_adjusted_mark_to_review(office):
    office("adjust", "bob", "--score", 9)
    office("adjust", "cy", "--accept")
    office("adjust", "ann", "--due", "2027-01-01")
    write(office.folder, {name: f"{text}# new\n" for name, text in CLASS.items() if text})
    office.run("class", "--gradebook", "export.csv")
    assert (office.marks["bob"], office.marks["cy"]) == (("review", 9), ("review", 4))
    assert office.upload == {"ann": 20}
    office("adjust", "bob", "--accept")
    assert office.upload == {"ann": 20, "bob": 18}


def test_an_adjustment_is_doubted_when_the_checks_no_longer_give_what_it_replaced(office):
    office("adjust", "ann", "--score", 9)
    office("adjust", "bob", "--check", "double", "--score", 3)
    office("adjust", "cy", "--check", "halve", "--score", 1, "--accept")
    office.edit(CHECKS, "points=6", "points=60")
    office.run("class")
    due = {"ann": ("review", 9), "bob": ("review", 7), "cy": ("graded", 1), "di": ("missing", None)}
    assert office.marks == due
    assert "gave 10 of 10. Now they give 64 of 64" in rows_in(office.out)["ann"]["notes"][0]


def test_other_unusable_work_is_changed_work_and_lost_adjustments_are_named(office):
    office("adjust", "di", "--score", 0)
    office("adjust", "bob", "--score", 9)
    write(office.folder, {"class/di/sums.rar": b"Rar!"})
    (office.folder / "class/bob.py").rename(office.folder / "class/robert.py")
    assert "Adjustments for bob fit nobody" in office.run("class", "--gradebook", "export.csv")
    assert office.marks["di"] == ("review", 0)
    assert "so without a mark in it (1):\n  robert" in (office.out / "report.html").read_text()


def test_files_that_are_not_ours_are_not_overwritten(office):
    write(office.folder, {"mine/feedback/ann.txt": "Dear Ann"})
    assert "ann.txt is not from `grade`" in office.run("class", "-o", "mine", status=2)


def test_a_file_that_cannot_be_written_holds_up_no_other(office):
    (office.out / "grades.csv").unlink()
    (office.out / "grades.csv").mkdir()
    assert "The marks are stored" in office("adjust", "bob", "--score", 10, status=2)
    assert office.upload == {"ann": 20, "bob": 20}


def test_undo_takes_back_one_step_at_a_time(office):
    first = office.outputs()
    write(office.folder, {"class/bob.py": SUMS, "class/ed.py": SUMS})
    assert "New: ed." in office.run("class", "--gradebook", "export.csv")
    second = office.outputs()
    office("adjust", "ann", "--score", 1, "-o", "grades/sums")
    assert "Took back: adjust ann: total set to 1" in office("undo")
    assert office.outputs() == second
    office("undo")
    assert (office.outputs(), office.upload) == (first, {"ann": 20, "bob": 8})
    assert "nothing to undo" in office("undo", status=2)
    lines = office("history").splitlines()
    assert [line.endswith("(undone)") for line in lines] == [False, True, True]


def test_a_score_by_hand_stops_at_the_points_that_are_left(office):
    office("adjust", "bob", "--check", "double", "--score", 5)
    office("adjust", "ann", "--score", 10)
    office.edit(CHECKS, "points=6", "points=2")
    office.run("class")
    assert office.marks["bob"] == ("review", 6)
    office("adjust", "bob", "--accept")
    assert "too high now" in office("adjust", "ann", "--accept", status=2)
    assert office.upload == {"bob": 20}


def test_the_gradebook_only_appends_and_knows_each_event(office, monkeypatch):
    def tables():
        with contextlib.closing(sqlite3.connect(office.out / "gradebook.sqlite")) as database:
            with pytest.raises(sqlite3.IntegrityError, match="only appends"):
                database.execute("DELETE FROM history")
            return set(database.iterdump())

    before = tables()
    monkeypatch.setenv("LOGNAME", "marker")
    for _ in range(2):
        office("adjust", "bob", "--score", 9)
    office("undo")
    office.run("class/ann.py", "--add")
    assert before < tables()
    events = history(office.out)
    assert len({event.id for event in events}) == 4
    assert [event.author for event in events[1:]] == ["marker"] * 3
    assert "total set to 9, by marker (undone)" in office("history")


def without_roots_right_to_write():
    drop_from_bounding_set, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's permissions")
def test_an_archived_folder_can_be_read_but_not_changed(office):
    office.run("class")
    office("adjust", "ann", "--score", 1)
    before = office("history")
    for path in [*office.out.rglob("*"), office.out]:
        path.chmod(0o555)
    options = {"cwd": office.folder, "preexec_fn": without_roots_right_to_write}
    assert spawned("history", **options).stdout == before
    assert "output folder" in spawned("undo", status=2, **options).stderr


@pytest.mark.parametrize(
    ("args", "says"),
    [
        ("bobb --score 1", "did you mean bob"),
        ("bob", "Say what to change"),
        ("bob --check triple --score 1", "choose double or halve"),
        ("bob --check double --score 7", "from 0 to 6"),
        ("bob --score nan", "from 0 to 12.5"),
        ("di --accept", "no mark to accept"),
        ("bob --due friday", "such as 2026-11-02T20:00"),
        ("bob --submitted 01/02/2026", "such as 2026-11-02T20:00"),
        ("bob --excuse --score 1", "give --excuse or --score"),
        ("bob --from grades.csv", "either a student"),
        ("--score 1", "either a student"),
        ("eve --check double --score 1", "only the total"),
        ("zed --score 1", "Neither the class nor the export"),
        ("bob --score 1 -o nowhere", "nowhere has no gradebook.sqlite"),
    ],
)
def test_a_bad_adjustment_changes_nothing(office, args, says):
    before = office.outputs()
    assert says in office("adjust", *args.split(), status=2)
    assert office.outputs() == before


def test_a_folder_that_holds_something_else_is_left_alone(office):
    before, database = office.outputs(), office.out / "gradebook.sqlite"
    other = ["--course", ROOT, "-a", "yahtzee", "-o", office.out]
    assert "holds the marks of sums" in office.run("class", *other, status=2)
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 99")
    assert "newer Dice Grader" in office.run("class", status=2)
    database.write_text("no database, and long enough to tell " * 9)
    assert "Cannot use" in office.run("class", status=2)
    assert (office.outputs(), database.read_text()[:11]) == (before, "no database")


def started(folder):
    words = [sys.executable, "-m", "grader", "class", "-j", "1"]
    return subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def results_stored(folder):
    address = f"{(folder / 'grades/sums/gradebook.sqlite').as_uri()}?mode=ro"
    try:
        with contextlib.closing(sqlite3.connect(address, uri=True)) as stored:
            return stored.execute("SELECT count() FROM results").fetchone()[0]
    except sqlite3.OperationalError:  # It has not been made yet.
        return 0


def test_a_killed_run_resumes(tmp_path):
    slow = edited("2 * n", "__import__('threading').Event().wait(0.3) + 2 * n", SUMS)
    write(tmp_path, SUMS_COURSE | CLASS | {"class/ed.py": slow})
    with started(tmp_path) as process:
        eventually(lambda: results_stored(tmp_path) >= 4)
        process.kill()
    (office := Office(tmp_path)).run("class")
    # The two with lost checks are graded again, as their places were still to be found.
    assert (office.reused, office.marks["ed"]) == (2, ("graded", 10))


def test_two_runs_at_once_take_turns(tmp_path):
    write(tmp_path, SUMS_COURSE | {f"class/s{n}.py": SUMS for n in range(20)})
    with started(tmp_path) as first, started(tmp_path) as second:
        first.communicate(), second.communicate()
    assert (first.returncode, second.returncode) == (0, 0)
    office = Office(tmp_path)
    assert (office.reused, set(office.marks.values())) == (20, {("graded", 10)})


def test_a_student_who_hangs_holds_up_one_worker_and_not_the_queue(tmp_path):
    stuck = edited("2 * n", "__import__('threading').Event().wait()", SUMS)
    others = {f"class/s{n:02}.py": SUMS for n in range(12)}
    write(tmp_path, SUMS_COURSE | others | {"class/first.py": stuck})
    command("class", "-j", 2, cwd=tmp_path)
    with contextlib.closing(sqlite3.connect(tmp_path / "grades/sums/gradebook.sqlite")) as stored:
        arrivals = [text for (text,) in stored.execute("SELECT result FROM results ORDER BY id")]
    # More have passed it than were ever queued beside it.
    assert ['"first"' in text for text in arrivals].index(True) > 4
