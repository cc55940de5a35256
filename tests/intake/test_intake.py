"""Files as students hand them in, and archives that must be refused."""

import os
import stat
import sys
import zipfile

import pytest
from support import RIGHT, edited, write, zipped

from grader.classroom.students import class_entries
from grader.intake import tree
from grader.intake.choosing import Wanted, defined_functions
from grader.intake.decoding import decode
from grader.intake.submission import read_entry, read_file
from grader.report.notes import sentence

WANTED = Wanted("yahtzee.py", defined_functions(RIGHT))
OTHER = edited("return 50", "return 40")


def read(path):
    return {entry.id: read_entry(entry, WANTED) for entry in class_entries(path, ["yahtzee.py"])}


def main_text(submission):
    return submission.program.files[submission.program.main].decode()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_any_encoding_gives_the_same_text(encoding, newline):
    text = "# Zoë\u2019s dice\n" + RIGHT
    assert decode(text.replace("\n", newline).encode(encoding)) == text


def test_a_declared_encoding_is_honoured():
    text = "# coding: cp1251\nprint('кости')\n"
    assert decode(text.encode("cp1251")) == text


FOUND = {
    "loose": {"ann.py": RIGHT},
    "loose, by Notepad": {"ann.py.txt": RIGHT},
    "numbered": {"ann/Yahtzee (1).PY": RIGHT},
    "by Notepad": {"ann/yahtzee.py.txt": RIGHT},
    "no ending": {"ann/homework": RIGHT, "ann/notes.txt": "hello"},
    "another name": {
        "ann/lab4.py": RIGHT,
        "ann/hello.py": "print(1)",
        "ann/test_lab.py": "import lab4",
    },
    "long numbers": {"ann/ann_20261012_143321_900123456789_yahtzee.py": RIGHT},
    "inside the environment": {"ann/venv/yahtzee.py": RIGHT, "ann/venv/bin/activate.py": OTHER},
    "nested": {"ann/week 4/final/yahtzee.py": RIGHT},
    "zip in the folder": {"ann/work.zip": zipped({"work/yahtzee.py": RIGHT})},
    "loose zip": {"ann.zip": zipped({"yahtzee.py": RIGHT, "__MACOSX/._yahtzee.py": b"\0\5"})},
    "clutter": {
        "ann/yahtzee.py": RIGHT,
        "ann/venv/lib/yahtzee.py": OTHER,
        "ann/.ipynb_checkpoints/yahtzee.py": OTHER,
        "__MACOSX/ann/._yahtzee.py": b"\0\5",
        ".DS_Store": b"\0",
    },
    "the same file twice": {"ann/yahtzee.py": RIGHT, "ann/yahtzee (1).py": RIGHT},
    "clone of the course": {
        "ann/starter/yahtzee.py": RIGHT,
        "ann/solution/yahtzee.py": OTHER,
        "ann/examples/submissions/x/yahtzee.py": OTHER,
    },
}


@pytest.mark.parametrize("packing", ["folder", "zip", "zip of the folder"])
@pytest.mark.parametrize("files", FOUND.values(), ids=FOUND)
def test_the_one_plausible_file_is_found(tmp_path, files, packing):
    prefix = "class/" * (packing == "zip of the folder")
    files = {prefix + name: content for name, content in (files | {"bob.py": OTHER}).items()}
    write(tmp_path, files if packing == "folder" else {"class.zip": zipped(files)})
    students = read(tmp_path if packing == "folder" else tmp_path / "class.zip")
    assert list(students) == ["ann", "bob"]
    ann = students["ann"]
    assert (main_text(ann), ann.doubts, ann.doubts_unless_right) == (RIGHT, (), ())
    assert OTHER.encode() not in ann.program.files.values()


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["hw/ann.py", "hw/bob.py", "hw/yahtzee.py"], ["ann", "bob", "yahtzee"]),
        (["hw/ann/yahtzee.py", "hw/bob/yahtzee.py", "index.html"], ["ann", "bob"]),
        (["hw/hw/ann.py", "hw/hw/bob.py"], ["ann", "bob"]),
        (["hw/ann/yahtzee.py"], ["ann"]),
        (["ann/yahtzee.py", "ann/helper.py"], ["ann"]),
    ],
)
def test_folders_around_a_zipped_class_are_no_students(tmp_path, names, students):
    write(tmp_path, {"class.zip": zipped(dict.fromkeys(names, RIGHT))})
    assert list(read(tmp_path / "class.zip")) == students


def test_helpers_and_data_come_along(tmp_path):
    files = {"main.py": "from rules import *", "rules.py": RIGHT, "data/logo.txt": "hi"}
    write(tmp_path / "ann", files)
    ann = read(tmp_path)["ann"]
    assert (ann.program.main, set(ann.program.files), ann.doubts) == ("main.py", set(files), ())


def test_a_file_alone_gets_only_the_neighbours_that_it_imports(tmp_path):
    write(tmp_path, {"a.py": "import os, b", "b.py": "from c.d import e", "c/d.py": "", "z.py": ""})
    submission = read_file(tmp_path / "a.py")
    assert set(submission.program.files) == {"a.py", "b.py", "c/d.py"}
    assert "b.py and c/d.py" in sentence(submission.notes[0])


def test_nobody_vanishes(grade_class):
    rows = grade_class(
        {
            "two/first.py": RIGHT,
            "two/second.py": OTHER,
            "draft/yahtzee.py": RIGHT,
            "draft/old.py": OTHER,
            "mixup/yahtzee.py": OTHER,
            "mixup/final.py": RIGHT,
            "word/yahtzee.docx": zipped({"word/document.xml": "<w/>"}),
            "renamed/yahtzee.py": zipped({"word/document.xml": "<w/>"}),
            "empty/": "",
            "blank.py": "\n",
            "broken.zip": "not a zip",
            "ann.py": RIGHT,
            "Ann/yahtzee.py": RIGHT,
            "needs_neighbour.py": "from ann import *",
        }
    )
    said = {name: (row["status"], " ".join(row["notes"])) for name, row in rows.items()}
    due = {
        "Ann": ("review", "same id"),
        "blank": ("missing", "is empty"),
        "broken": ("missing", "not a readable zip"),
        "draft": ("graded", "old.py"),
        "empty": ("missing", "No file"),
        "mixup": ("review", "final.py"),
        "needs_neighbour": ("review", "imports ann"),
        "renamed": ("missing", ".py or .ipynb"),
        "two": ("review", "More than one file"),
        "word": ("missing", "yahtzee.docx"),
    }
    assert said.keys() == due.keys()
    for name, (status, words) in due.items():
        assert (said[name][0], words in said[name][1]) == (status, True), name
        assert (rows[name]["score"] is None) == (status == "missing")


def nested_zips(depth):
    return zipped({"inner.zip": nested_zips(depth - 1)} if depth else {"yahtzee.py": RIGHT})


def link_member():
    member = zipfile.ZipInfo("yahtzee.py")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


REFUSED = {
    "escaping path": (lambda: {"ann.zip": zipped({"../../yahtzee.py": RIGHT})}, "leads out"),
    "absolute path": (lambda: {"ann.zip": zipped({"C:\\yahtzee.py": RIGHT})}, "leads out"),
    "link in a zip": (lambda: {"ann.zip": zipped({link_member(): "../bob.py"})}, "symbolic link"),
    "large source": (lambda: {"ann.py": "#" * (tree.MAX_SOURCE_BYTES + 1)}, "larger than 1 MB"),
    "bomb": (
        lambda: {"ann.zip": zipped(dict.fromkeys(map(str, range(21)), bytes(10 * 2**20)))},
        "unpacks to more than",
    ),
    "many files": (
        lambda: {"ann.zip": zipped(dict.fromkeys(map(str, range(tree.MAX_FILES + 1)), ""))},
        "more than 2,000 files",
    ),
    "deep folders": (lambda: {"ann/" + "d/" * 25 + "yahtzee.py": RIGHT}, "folders are nested"),
    "deep zips": (lambda: {"ann.zip": nested_zips(4)}, "zips are nested"),
    "damaged member": (
        lambda: {"ann.zip": (data := zipped({"yahtzee.py": RIGHT}))[:60] + bytes(40) + data[100:]},
        "damaged",
    ),
}


@pytest.mark.parametrize(("files", "says"), REFUSED.values(), ids=REFUSED)
def test_refused_for_that_student_alone(tmp_path, files, says):
    write(tmp_path, files() | {"bob.py": RIGHT})
    students = read(tmp_path)
    assert students["ann"].program is None
    assert says in " ".join(map(sentence, students["ann"].notes))
    assert main_text(students["bob"]) == RIGHT


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and named pipes")
def test_links_and_pipes_are_not_followed(tmp_path):
    write(tmp_path, {"bob/yahtzee.py": RIGHT, "ann/": "", "di/": ""})
    (tmp_path / "ann/yahtzee.py").symlink_to(tmp_path / "bob/yahtzee.py")
    (tmp_path / "cy").symlink_to(tmp_path / "bob")
    os.mkfifo(tmp_path / "di/yahtzee.py")
    graded = {name: bool(student.program) for name, student in read(tmp_path).items()}
    assert graded == {"ann": False, "bob": True, "cy": False, "di": False}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("odd", ["€", "é", "\u2019", "Søren", "“Hi” …", "½ ±"])
def test_one_odd_character_in_a_short_file_is_read_rightly(encoding, odd):
    text = f"print('{odd}')\n"
    assert decode(text.encode(encoding)) == text


def test_an_encoding_that_the_code_only_mentions_is_not_its_own():
    text = "file = open('é.txt', encoding='latin-1')\nprint('⚀⚁⚂ ──────')\n"
    assert decode(text.encode()) == text


@pytest.mark.parametrize("mentioned", ["cp437", "cp1252"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_only_a_comment_declares_an_encoding(mentioned, encoding):
    text = f'menu = open("café.txt", encoding="{mentioned}")\n{RIGHT}'
    assert decode(text.encode(encoding)) == text


def test_a_file_that_was_converted_to_utf_8_may_keep_its_coding_line():
    text = f"# coding: latin-1\nprint('café')\n{RIGHT}"
    assert decode(text.encode()) == text


def test_a_file_in_an_unknown_encoding_is_named(tmp_path):
    unknown = f"# François Lefèvre\n{RIGHT}".encode("mac_roman")
    write(tmp_path, {"ann.py": unknown, "bob/yahtzee.py": RIGHT, "bob/rules.py": unknown})
    ann, bob = read(tmp_path).values()
    advice = "is not text in a known encoding. It must be a .py or .ipynb file in UTF-8."
    assert (ann.program, [*map(sentence, ann.notes)]) == (None, [f"ann.py {advice}"])
    assert [*map(sentence, bob.doubts_unless_right)] == [f"bob/rules.py {advice}"]
