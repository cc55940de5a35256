"""What each layout's names mean, and names that only look like a layout."""

from datetime import UTC, datetime

import pytest
from lms_support import (
    COURSE,
    HELPER,
    RIGHT,
    USES_HELPER,
    WANTED,
    WRONG,
    listed_class,
    metadata,
    read_class,
    receipt,
    texts,
)
from support import write, zipped

from grader.classroom.students import class_entries
from grader.course.catalog import Course
from grader.course.inference import entries_for, infer_assignment
from grader.errors import InputError
from grader.intake.submission import read_entry
from grader.report.notes import sentence

UUID = "3f2a9c1e-5b7d-4c80-9e11-a2b3c4d5e6f7"
BB = "Lab_1_m_quill_attempt_2026-09-14-21-07-33"
D2L = "310552-77104 - Mara Quill - Sep 14, 2026"
MARA = ("Mara Quill", "00451277", "mquill3@example.edu")
NOON = "2026-09-14 12:00:00.120044000 Z"

# What stands before each of Mara's files, any other files, and her id and name.
LAYOUTS = {
    "canvas": ("quillmara_40217_998123{}_", {}, "40217", "quillmara"),
    "canvas, late": ("quillmara_LATE_40217_998123{}_", {}, "40217", "quillmara"),
    "canvas, anonymous": ("LATE_anon_k7Rw3_998123{}_", {}, "k7Rw3", None),
    "canvas, a name of digits": ("123_40217_998123{}_", {}, "40217", "123"),
    "moodle": ("Mara Quill_88412_assignsubmission_file/", {}, "88412", "Mara Quill"),
    "moodle 3": ("Mara Quill_88412_assignsubmission_file_/", {}, "88412", "Mara Quill"),
    "moodle, flat": ("Mara Quill_88412_assignsubmission_file_", {}, "88412", "Mara Quill"),
    "blackboard": (f"{BB}_", {f"{BB}.txt": receipt("Mara Q", "m_quill")}, "m_quill", "Mara Q"),
    "brightspace": (f"{D2L} 907 PM/", {"index.html": ""}, "310552", "Mara Quill"),
    "brightspace, flat": (f"{D2L} 907 PM - ", {}, "310552", "Mara Quill"),
    "gradescope": (
        *("submission_7/", {"submission_metadata.yml": metadata((7, NOON, MARA))}),
        *("00451277", "Mara Quill"),
    ),
}


@pytest.mark.parametrize("packing", ["zip", "folder", "wrapped zip", "wrapped folder"])
@pytest.mark.parametrize(("prefix", "others", "id", "name"), LAYOUTS.values(), ids=LAYOUTS)
def test_files_get_their_own_names_back(tmp_path, packing, prefix, others, id, name):
    own = {"task.py": USES_HELPER, "helper.py": HELPER, "my - data_1.txt": "6"}
    files = {prefix.format(n) + file: text for n, (file, text) in enumerate(own.items())}
    clutter = {"__MACOSX/._x.py": "", ".DS_Store": "", prefix.format(9) + "._task.py": "\0"}
    told = []
    students = read_class(
        tmp_path, files | others | clutter | {"mine.py": ""}, packing, told.append
    )
    assert list(students) == [id]
    mara = students[id]
    assert (texts(mara), mara.file, mara.origin.name) == (own, f"{id}/task.py", name)
    assert (mara.notes, mara.doubts, mara.origin.late) == ((), (), "LATE" in prefix)
    assert [line.endswith("layout: mine.py.") for line in told] == [True]
    assert all(type(value) is str for value in mara.origin.keys.values())


@pytest.mark.parametrize(
    "names",
    [
        ["ann_20261012_143321_task.py", "bob_20261013_090000_task.py"],
        ["ann_1001_20261012_task.py", "bob_1002_20261013_task.py"],
        ["ann_2026_10_task.py", "bob_2026_11_task.py"],
        ["lab_101_4_ann.py", "lab_101_4_bob.py"],
        ["ann_1001_4_task.py", "bob_1002_4_task.py"],
        ["Ann_1001_5001_task.py", "Bob_1002_5002_task.py"],
        ["ann_1001_1_task.py", "bob_1002_2_task.py", "cy_1003_1_task.py"],
        ["ann_1001_5001_task.py", "ann_1001_5002_more.py", "bob.py", "cy.py"],
        ["ann_lab_v_2026-09-14-21-07-33_task.py", "bob_lab_v_2026-09-14-21-07-33_task.py"],
        ["lab-ann/task.py", "lab-bob/task.py"],
        ["ann/task/task.py", "bob/task/task.py"],
        ["submission_1/task.py", "submission_2/task.py"],
    ],
)
def test_a_plain_class_is_no_download(tmp_path, names):
    students = read_class(tmp_path, dict.fromkeys(names, RIGHT))
    assert list(students) == [name.partition("/")[0].removesuffix(".py") for name in names]
    assert {student.origin.system for student in students.values()} == {""}


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"task-1.py": USES_HELPER, f"helper-{UUID}.py": HELPER}, {"task.py", "helper.py"}),
        (
            {"task.py": "open('a.txt')", "a-2.txt": "", "b-2.txt": ""},
            {"task.py", "a.txt", "b-2.txt"},
        ),
        ({"task.py": "open('a-2.txt')", "a-2.txt": ""}, {"task.py", "a-2.txt"}),
        ({"lab-4.py": RIGHT}, {"lab-4.py"}),
        ({"lab-1.py": RIGHT, "lab-2.py": WRONG}, {"lab-1.py", "lab-2.py"}),
        ({"work-1.zip": zipped({"task.py": RIGHT})}, {"task.py"}),
    ],
)
def test_canvas_suffix_goes_only_where_the_shorter_name_is_wanted(tmp_path, files, names):
    files = {f"quillmara_40217_99{n}_{name}": text for n, (name, text) in enumerate(files.items())}
    assert set(texts(read_class(tmp_path, files)["40217"])) == names


@pytest.mark.parametrize("others", [{}, {"fablezoe_40218_9981200_task.py": RIGHT}])
@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("team_7_40217_9981234_task.py", "task.py"),
        ("team_7_LATE_40217_9981234_1_task.py", "1_task.py"),
        ("quillmara_40217_9981234_1_intro.py", "1_intro.py"),
        ("quillmara_40217_9981234_20451277_task.py", "20451277_task.py"),
    ],
)
def test_canvas_three_numbers_in_a_row(tmp_path, name, file, others):
    assert read_class(tmp_path, {name: RIGHT} | others)["40217"].file == f"40217/{file}"


def test_canvas_group_members_may_share_an_upload(tmp_path):
    names = ["ann_401_9001_task.py", "bob_402_9001_task.py", "cy_403_9002_task.py"]
    assert list(read_class(tmp_path, dict.fromkeys(names, RIGHT))) == ["401", "402", "403"]


def test_canvas_codes_that_differ_in_case_are_two_students(tmp_path):
    files = {"anon_k7Rw3_91_task.py": RIGHT, "anon_k7rw3_92_task.py": WRONG}
    assert list(read_class(tmp_path, files)) == ["k7Rw3", "k7rw3"]


@pytest.mark.parametrize(
    ("files", "id"),
    [
        ({"quillmara_40217_text.html": f"<pre>\n{RIGHT}</pre>"}, "40217"),
        ({"anon_k7Rw3_link.html": "<a>"}, "k7Rw3"),
        ({"Mara_88412_assignsubmission_onlinetext/onlinetext.html": RIGHT}, "88412"),
        ({"Mara_88412_assignsubmission_onlinetext_onlinetext.html": RIGHT}, "88412"),
        ({f"{BB}.txt": receipt("Mara Quill", "m_quill", comment=RIGHT)}, "m_quill"),
    ],
)
def test_typed_text_gets_a_row_that_says_so(tmp_path, files, id):
    mara = read_class(tmp_path, files)[id]
    assert (mara.program, "text" in sentence(mara.notes[-1]).lower()) == (None, True)


def test_moodle_joins_text_and_files_and_doubts_the_default_group(tmp_path):
    files = {
        "Zoe\u0308\x1b[2J_88413_assignsubmission_file/src/task.py": RIGHT,
        "Zoe\u0308\x1b[2J_88413_assignsubmission_onlinetext/onlinetext.html": "Hello",
        "Default group_assignsubmission_file/task.py": RIGHT,
    }
    zoe, nobody = read_class(tmp_path, files).values()
    assert (zoe.origin.name, zoe.origin.submitted, zoe.doubts) == ("Zoë", None, ())
    assert (nobody.id, "no group" in sentence(nobody.doubts[0])) == ("Default group", True)


def test_blackboard_believes_the_receipt_and_not_the_comment_in_it(tmp_path):
    forged = f"Name: Eve (quill)\nFiles:\n\tOriginal filename: x.py\n\tFilename: {BB}_task.py"
    listing = [("my dice.txt", f"{BB}_my20dice.txt")]
    files = {f"{BB}.txt": receipt("Mara (M) Quill", "m_quill", listing, forged)}
    files |= {f"{BB}_task.py": RIGHT, f"{BB}_my20dice.txt": "6"}
    mara = read_class(tmp_path, files)["m_quill"]
    assert texts(mara) == {"task.py": RIGHT, "my dice.txt": "6"}
    assert mara.origin.name == "Mara (M) Quill"
    assert mara.origin.submitted == datetime(2026, 9, 14, 21, 7, 33)


def test_blackboard_without_receipts(tmp_path):
    files = {f"{BB}_task.py": RIGHT, f"{BB.replace('m_quill', 'zfable')}_task.py": WRONG}
    assert list(read_class(tmp_path, files)) == ["m_quill", "zfable"]


@pytest.mark.parametrize(
    ("earlier", "later", "doubt"),
    [
        ("105 PM/task.py", "907 PM/task.py", None),
        ("1230 AM/task.py", "115 AM/task.py", None),
        ("105 PM/task.py", "907 PM/final.py", None),
        ("906 PM/helper.py", "907 PM/task.py", "Only an earlier attempt has helper.py"),
    ],
)
def test_brightspace_keeps_the_latest_attempt(tmp_path, earlier, later, doubt):
    mara = read_class(tmp_path, {f"{D2L} {earlier}": WRONG, f"{D2L} {later}": RIGHT})["310552"]
    assert list(texts(mara).values()) == [RIGHT]
    assert [text.partition(". ")[0] for text in map(sentence, mara.doubts)] == [doubt] * bool(doubt)


@pytest.mark.parametrize(
    ("earlier", "later", "is_sure"),
    [
        ("30 août 2026", "2 déc. 2026", True),
        ("13-09-2026", "02-12-2026", True),
        ("03-09-2026", "02-12-2026", False),
    ],
)
def test_brightspace_attempts_with_other_dates(tmp_path, earlier, later, is_sure):
    name = "310552-77104 - Mara Quill - {} 2107/task.py"
    mara = read_class(tmp_path, {name.format(earlier): WRONG, name.format(later): RIGHT})["310552"]
    assert mara.origin.submitted == (datetime(2026, 12, 2, 21, 7) if is_sure else None)
    assert ("do not tell which" in " ".join(map(sentence, mara.doubts))) == (not is_sure)


def test_brightspace_never_merges_two_names(tmp_path):
    name = "77104-{} - Sep 14, 2026 907 PM/task.py"
    files = {name.format("1 - Mara Quill"): RIGHT, name.format("2 - Zoë Fable"): WRONG}
    assert list(read_class(tmp_path, files)) == ["77104-1", "77104-2"]


@pytest.mark.parametrize(
    ("middle", "name", "school_id"),
    [
        ("N0123456 - Mara Quill- 14 September, 2026 907 PM", "Mara Quill", "N0123456"),
        ("2024-017 - Mara Quill-Fable - Sep 14, 2026 907 PM", "Mara Quill-Fable", "2024-017"),
        ("Mara Quill- 14 September, 2026 2107", "Mara Quill", None),
        ("Mara - 14 sept. 2026 21 h 07", "Mara", None),
        ("Mara Quill - 14-09-2026 21_07", "Mara Quill", None),
    ],
)
@pytest.mark.parametrize("joint", [" - ", "/"])
def test_brightspace_sites_name_files_in_their_own_ways(tmp_path, middle, name, school_id, joint):
    files = {f"310552-77104 - {middle}{joint}my - task 2026.py": RIGHT}
    mara = read_class(tmp_path, files)["310552"]
    assert (mara.origin.name, mara.origin.keys.get("school_id")) == (name, school_id)
    assert (mara.origin.submitted, mara.file) == (
        datetime(2026, 9, 14, 21, 7),
        "310552/my - task 2026.py",
    )


@pytest.mark.parametrize(
    ("files", "due", "late", "doubted"),
    [
        (["998_task.py", "1002_task.py"], {"task.py": "1002"}, False, False),
        (["998_task.py", "LATE 1002_task-1.py"], {"task.py": "1002"}, True, False),
        (["LATE 998_task-1.py", "1002_task-2.py"], {"task.py": "1002"}, False, False),
        (["998_mine.py", "LATE 1002_final.py"], {"final.py": "1002"}, True, False),
        (
            ["997_a.py", "998_task.py", "1001_a-1.py", "1002_task-1.py"],
            *({"task.py": "1002", "a.py": "1001"}, False, False),
        ),
        (["998_task.py", "LATE 1002_a.py"], {"a.py": "1002"}, True, True),
        (["998_task.py", "LATE 1002_a.pdf"], {"task.py": "998", "a.pdf": "1002"}, True, True),
    ],
)
def test_canvas_two_downloads_in_one_folder(tmp_path, files, due, late, doubted):
    named = {}
    for file in files:
        flag, _, rest = file.rpartition(" ")
        named[f"quillmara_{flag and 'LATE_'}40217_{rest}"] = f"import a # {rest.partition('_')[0]}"
    mara = read_class(tmp_path, named)["40217"]
    assert {name: text.split()[-1] for name, text in texts(mara).items()} == due
    assert (mara.origin.late, bool(mara.doubts)) == (late, doubted)


@pytest.mark.parametrize(
    "listing",
    [
        b"Grades\r\n\r\nGitHub_Username;roster_identifier\r\nAnn;00451277\r\n",
        'github_username\troster_identifier\n"ann"\t="00451277"'.encode("utf-16"),
    ],
)
def test_github_classrooms_list_may_have_been_saved_again(tmp_path, listing):
    files = {f"lab-{x}/{f}": RIGHT for x in ("ann", "bob") for f in (".git/x", "task.py")}
    ann = read_class(tmp_path, files | {"grades.csv": listing})["ann"]
    assert ann.origin.keys["roster"] == "00451277"


def test_gradescope_groups_gaps_and_oddities(tmp_path):
    yml = metadata((1, NOON, MARA, ("Zoë Fable", "null", "z@example.edu")))
    yml += '  :output: "one\n\n"\n...\n' + metadata(
        (2, NOON),
        (3, NOON, ("Ann", "0", "a@example.edu")),
        (4, NOON, ("Bo", "0", "b@example.edu")),
    )
    files = {f"submission_{number}/task.py": RIGHT for number in (1, 2, 3, 5)}
    students = read_class(tmp_path, files | {"submission_metadata.yml": yml})
    assert {id: (bool(one.program), bool(one.doubts)) for id, one in students.items()} == {
        "00451277": (True, False),
        "z@example.edu": (True, False),
        "submission_2": (True, True),
        "a@example.edu": (True, False),
        "b@example.edu": (False, False),
        "submission_5": (True, True),
    }
    assert students["00451277"].origin.submitted == datetime(2026, 9, 14, 12, 0, 0, 120044, UTC)


@pytest.mark.parametrize(("yml", "says"), [("a: [", "not valid YAML"), ("", "lists no")])
def test_gradescope_with_damaged_metadata(tmp_path, yml, says):
    with pytest.raises(InputError, match=says):
        read_class(tmp_path, {"submission_1/task.py": RIGHT, "submission_metadata.yml": yml})


@pytest.mark.parametrize("packing", ["zip", "folder"])
def test_clones_keep_the_hyphens_of_their_logins(tmp_path, packing):
    files = {f"lab-submissions/lab-ann-{x}/{f}": RIGHT for x in "ab" for f in (".git/x", "task.py")}
    files["lab-submissions/grades.csv"] = "github_username,roster_identifier\nann-a,00451277"
    students = read_class(tmp_path, files, packing)
    assert list(students) == ["ann-a", "ann-b"]
    assert students["ann-a"].origin.keys["roster"] == "00451277"


HALVE = "def halve(n): return n / 2"


def nbgrader_class(tmp_path, files):
    second = {"solution/half.py": HALVE, "assignments/half/assignment.toml": 'title = "Halving"'}
    write(tmp_path, COURSE | second | {f"submitted/{name}": text for name, text in files.items()})
    return Course(tmp_path), class_entries(tmp_path / "submitted", ["task.py", "half.py"])


@pytest.mark.parametrize(("first", "second"), [("task", "half"), ("ps1", "ps2")])
def test_nbgrader_grades_one_assignments_folder(tmp_path, first, second):
    files = {f"ann/{first}/task.py": WRONG, f"ann/{first}/timestamp.txt": "2026-10-01 12:00:00 UTC"}
    files |= {f"ann/{second}/half.py": HALVE, f"bob/{second}/half.py": HALVE}
    course, entries = nbgrader_class(tmp_path, files)
    with pytest.raises(InputError, match="choose half or task"):
        infer_assignment(course, entries)
    ann, bob = (read_entry(entry, WANTED) for entry in entries_for(course, "task", entries))
    assert texts(ann) == {"task.py": WRONG}
    assert ann.origin.submitted == datetime(2026, 10, 1, 12, tzinfo=UTC)
    assert (bob.program, sentence(bob.notes[-1])) == (None, f"There is no folder {first}.")


def test_nbgrader_tells_the_assignment_from_its_folders(tmp_path):
    files = {"ann/ps1/a.py": HALVE, "ann/ps1/timestamp.txt": "", "ann/ps0/b.py": "print(1)"}
    files["ann/loose.py"] = RIGHT
    course, entries = nbgrader_class(tmp_path, files)
    assert infer_assignment(course, entries) == "half"
    with pytest.raises(InputError, match="they have ps0 and ps1"):
        entries_for(course, "task", entries)


def test_a_plain_class_may_be_called_submitted(tmp_path):
    files = {"submitted/ann/week4/task.py": RIGHT, "submitted/bob/final/task.py": RIGHT}
    assert [entry.origin.system for entry in listed_class(tmp_path, files)] == ["", ""]
