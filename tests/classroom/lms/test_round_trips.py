"""From each download, to what the LMS takes back."""

import sqlite3
from contextlib import closing

import pytest
from lms_support import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    COURSE,
    HELPER,
    MOODLE_GRADEBOOK,
    RIGHT,
    USES_HELPER,
    WORKSHEET,
    WRONG,
    marks_in,
    metadata,
    receipt,
    unzipped,
)
from office import Office
from support import command, rows_in, write, zipped

from grader.classroom.hand_back import protect
from grader.errors import InputError

MARA_BB = "Lab_1_mquill3_attempt_2026-09-14-21-07-33"
ZOE_BB = "Lab_1_z_fable_attempt_2026-09-14-09-00-00"
MARA_D2L = "310552-77104 - Mara Quill - Sep 14, 2026 907 PM"
ZOE_D2L = "310553-77104 - Zoë Fable - Sep 14, 2026 105 PM"
CANVAS_FILES = {
    "quillmara_40217_9981234_task-1.py": USES_HELPER,
    "quillmara_40217_9981235_helper-2.py": HELPER,
    "fablezoë_LATE_40218_9981236_task.py": WRONG,
    "nobodyotto_40219_link.html": "<a>my work</a>",
}
MOODLE_FILES = {
    "Mara Quill_88412_assignsubmission_file/task.py": USES_HELPER,
    "Mara Quill_88412_assignsubmission_file/helper.py": HELPER,
    "Zoë Fable_88413_assignsubmission_file/task.py": WRONG,
}
MOODLE_FEEDBACK = [name.replace("task.py", "feedback.txt") for name in list(MOODLE_FILES)[::2]]
IN_CANVAS = ("upload.csv", "ID", "Doubling", {"40217": "10", "40218": "2.5"})

# The download, the export, the students' ids, what is uploaded, and Mara's and Zoë's feedback.
TRIPS = {
    "canvas": (
        CANVAS_FILES,
        CANVAS.encode(),
        ["40217", "40218", "40219"],
        IN_CANVAS,
        ["quillmara_40217_9981234_feedback.txt", "fablezoë_40218_9981236_feedback.txt"],
    ),
    "moodle": (
        MOODLE_FILES,
        WORKSHEET.encode("utf-8-sig"),
        ["88412", "88413"],
        (
            *("upload.csv", "Full name", "Grade"),
            {"Mara Quill": "10", "Zoë Fable": "2.5", "Otto Nobody": ""},
        ),
        MOODLE_FEEDBACK,
    ),
    "moodle, gradebook export": (
        MOODLE_FILES,
        MOODLE_GRADEBOOK.encode(),
        ["88412", "88413"],
        ("upload.csv", "First name", "Assignment", {"Mara": "4", "Zoë": "1"}),
        MOODLE_FEEDBACK,
    ),
    "blackboard": (
        {
            f"{MARA_BB}.txt": receipt("Mara Quill", "mquill3"),
            f"{MARA_BB}_task.py": USES_HELPER,
            f"{MARA_BB}_helper.py": HELPER,
            "Lab_1_mquill3_attempt_2026-09-13-10-00-00_task.py": WRONG,
            f"{ZOE_BB}.txt": receipt("Zoë Fable", "z_fable"),
            f"{ZOE_BB}_task.py": WRONG,
        },
        BLACKBOARD.replace('","', '"\t"').encode("utf-16"),
        ["mquill3", "z_fable"],
        (
            *("upload.xls", "Username", "Doubling"),
            {"mquill3": "10", "z_fable": "2.5"},
        ),
        [],
    ),
    "brightspace": (
        {
            "index.html": "<html>",
            f"{MARA_D2L}/task.py": RIGHT,
            "310552-77104 - Mara Quill - Sep 9, 2026 1130 PM/task.py": WRONG,
            f"{ZOE_D2L}/task.py": WRONG,
        },
        BRIGHTSPACE.encode("utf-8-sig"),
        ["310552", "310553"],
        (
            *("upload.csv", "Username", "Doubling"),
            {"#mquill3": "10", "#z_fable": "2.5"},
        ),
        [f"{MARA_D2L}/feedback.txt", f"{ZOE_D2L}/feedback.txt"],
    ),
    "gradescope": (
        {
            "assignment_5_export/submission_2/task.py": RIGHT,
            "assignment_5_export/submission_1/task.py": WRONG,
            "assignment_5_export/submission_metadata.yml": metadata(
                (2, "2026-09-14 21:07:33.120044000 Z", ("Mara Quill", "00451277", "m@example.edu")),
                (1, "2026-09-14 21:07:33.120044000 Z", ("Zoë Fable", "", "z_fable@example.edu")),
            ),
        },
        CANVAS.encode(),
        ["00451277", "z_fable@example.edu"],
        IN_CANVAS,
        [],
    ),
    "git clones": (
        {
            "lab-1-mquill3/.git/HEAD": "",
            "lab-1-mquill3/task.py": RIGHT,
            "lab-1-z_fable/.git/HEAD": "",
            "lab-1-z_fable/task.py": WRONG,
        },
        CANVAS.encode(),
        ["mquill3", "z_fable"],
        IN_CANVAS,
        [],
    ),
    "nbgrader": (
        {
            "nbgrader_config.py": "c = get_config()",
            "source/task/task.py": RIGHT,
            "submitted/mquill3/task/task.py": RIGHT,
            "submitted/mquill3/task/timestamp.txt": "2026-10-01 12:00:00.000000 UTC",
            "submitted/z_fable/task/task.py": WRONG,
            "submitted/z_fable/later/task.py": RIGHT,
        },
        CANVAS.encode(),
        ["mquill3", "z_fable"],
        IN_CANVAS,
        [],
    ),
    "plain": (
        {"00451277.py": RIGHT, "Zoe Fable/task.py": WRONG},
        CANVAS.encode(),
        ["00451277", "Zoe Fable"],
        IN_CANVAS,
        [],
    ),
}


def run(folder, *args, status=0):
    write(folder, COURSE)
    return Office(folder).run(*args, status=status)


@pytest.mark.parametrize(
    ("files", "export", "ids", "upload", "feedback"), TRIPS.values(), ids=TRIPS
)
def test_round_trip(tmp_path, files, export, ids, upload, feedback):
    write(tmp_path, {"download.zip": zipped(files), "export.csv": export})
    said = run(tmp_path, "download.zip", "--gradebook", "export.csv")
    students = list(rows_in(tmp_path / "grades/task").values())
    assert [row["id"] for row in students] == ids
    assert [(row["name"], row["status"], row["score"]) for row in students[:2]] == [
        ("Mara Quill", "graded", 4),
        ("Zoë Fable", "graded", 1),
    ]
    assert "Otto Nobody" in said

    out = tmp_path / "grades/task"
    name, key, heading, marks = upload
    assert marks_in((out / name).read_bytes(), key, heading) == marks
    assert (tmp_path / "export.csv").read_bytes() == export
    assert (out / "feedback.zip").exists() == bool(feedback)
    if feedback:
        reports = [(out / f"feedback/{id}.txt").read_text("utf-8") for id in ids[:2]]
        due = dict(zip(feedback, reports, strict=True))
        for text, id in zip(feedback, ids, strict=False):
            if "assignsubmission" in text or " - " in text:  # Moodle and Brightspace
                due[text.replace(".txt", ".html")] = (out / f"feedback/{id}.html").read_text(
                    "utf-8"
                )
        assert unzipped((out / "feedback.zip").read_bytes()) == due

    # Without download or export, everyone is graded again to the same end.
    uploaded = (out / name).read_bytes()
    for file in ("download.zip", "export.csv", out / name):
        (tmp_path / file).unlink()
    run(tmp_path, "--add", "--fresh")
    assert (list(rows_in(out).values()), (out / name).read_bytes()) == (students, uploaded)


def test_export_and_output_may_lie_among_the_submissions(tmp_path):
    write(tmp_path / "class", {"mquill3.py": RIGHT, "export.csv": CANVAS})
    args = ["class", "-o", "class/out", "--gradebook", "class/export.csv", "--column", "quiz"]
    for given in (args, args[:3]):
        said = run(tmp_path, *given)
        assert "1 student, 1 with a mark" in said
        assert "scaled from 4 to 5" in said
    assert (tmp_path / "class/export.csv").read_bytes() == CANVAS.encode()


@pytest.mark.parametrize(
    ("args", "says"),
    [
        (["--gradebook", "out/upload.csv"], "would overwrite"),
        (["--gradebook", "moodle.csv"], "from Canvas but the gradebook is from Moodle"),
    ],
)
def test_nobody_is_graded_for_an_unusable_export(tmp_path, args, says):
    write(tmp_path, {"c.zip": zipped(CANVAS_FILES), "out/upload.csv": CANVAS})
    write(tmp_path, {"moodle.csv": WORKSHEET})
    said = run(tmp_path, "c.zip", "-o", "out", *args, status=2)
    assert (says in said, said.count("\n")) == (True, 1)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["upload.csv"]
    assert (tmp_path / "out/upload.csv").read_bytes() == CANVAS.encode()


@pytest.mark.parametrize("name", ["grades.csv", "upload.xls", "feedback.zip", "feedback/a.txt"])
def test_no_output_takes_the_place_of_an_input(tmp_path, name):
    write(tmp_path, {f"out/{name}": CANVAS, "x/": ""})
    with pytest.raises(InputError, match="would overwrite"):
        protect(tmp_path / "out", tmp_path / "x/../out" / name)


@pytest.mark.parametrize(
    ("args", "says"),
    [
        ("class --column Quiz", "needs --gradebook"),
        ("class/ann.py --gradebook export.csv", "needs a class"),
        ("class --gradebook nowhere.csv", "Cannot read the gradebook"),
        ("class --gradebook other.db", "not nbgrader's"),
        ("class --gradebook later.csv", "seems to be for task_two"),
    ],
)
def test_options_that_make_no_sense(tmp_path, args, says):
    two = {name.replace("task", "task_two"): text for name, text in COURSE.items()}
    exports = {"export.csv": CANVAS, "later.csv": CANVAS.replace("Doubling", "Task two")}
    write(tmp_path, COURSE | two | exports | {"class/ann.py": RIGHT})
    with closing(sqlite3.connect(tmp_path / "other.db")) as database:
        database.execute("CREATE TABLE other (thing)")
    assert says in run(tmp_path, *args.split(), "-a", "task", status=2)


def test_an_export_of_another_system_is_left_out_and_its_upload_pointed_out(tmp_path):
    write(tmp_path, COURSE | {"a.zip": zipped(CANVAS_FILES), "b.zip": zipped(MOODLE_FILES)})
    write(tmp_path, {"export.csv": CANVAS})
    run(tmp_path, "a.zip", "--gradebook", "export.csv")
    said = command("b.zip", "-j", 1, cwd=tmp_path).stdout
    assert said.startswith("This run drops 3 students")
    assert "export.csv, was left out" in said
    assert "upload.csv is not from this run" in said
