"""Which file is graded as which exercise, and what a fault in one file costs."""

import pytest
from labs import (
    CAFE,
    INITIALS,
    LAB,
    LEAP,
    NO_CENTURIES,
    POSTAGE,
    PRICES,
    RIGHT,
    SETTINGS,
    TILL,
    inside,
    notebook,
    without,
)
from support import command, edited, rows_in, write, zipped

from grader.course.catalog import Course
from grader.errors import InputError
from grader.intake.lab_names import mentioned_in, named_as

# Each student's files, status and score, and a part of their notes or messages.
LABS = {
    "plain": (RIGHT, "graded", 10, ""),
    "copies": (
        {"Leap (1).py": LEAP, "POSTAGE - Copy.PY": POSTAGE, "initials-2.py": INITIALS},
        *("graded", 10, "Leap (1).py was graded as leap.py"),
    ),
    "zip": ({"week.zip": zipped(inside("a/b", RIGHT))}, "graded", 10, ""),
    "notebook": ({**without("leap.py"), "leap.ipynb": notebook("%ls", LEAP)}, "graded", 10, ""),
    "folders": (
        {"leap/main.py": LEAP, "postage/main.py": POSTAGE, "q3/main.py": INITIALS},
        *("graded", 10, ""),
    ),
    "own_helpers": (
        {
            "1/leap.py": "from helper import is_leap\n",
            "1/helper.py": LEAP,
            "2/initials.py": "from helper import initials\n",
            "2/helper.py": INITIALS,
        },
        *("graded", 7, "postage.py was not handed in"),
    ),
    "other_names": (
        {"a.py": INITIALS, "b.py": POSTAGE, "c.py": NO_CENTURIES},
        *("graded", 9.75, "b.py was graded as postage.py"),
    ),
    "skipped": (without("postage.py"), "graded", 7, "postage.py was not handed in"),
    "empty": ({**RIGHT, "postage.py": "\n"}, "graded", 7, "postage.py is empty"),
    "syntax": ({**RIGHT, "initials.py": "def initials(text)\n"}, "graded", 4, "cannot read"),
    "hang": ({**RIGHT, "postage.py": "while True: pass\n"}, "graded", 7, "still running"),
    "scrap": ({**RIGHT, "notes.py": "print(1)\n"}, "graded", 10, ""),
    "old_copy": ({**RIGHT, "old.py": NO_CENTURIES, "postage.py": "print(1)"}, "graded", 7, ""),
    "two_versions": ({**RIGHT, "leap (1).py": NO_CENTURIES}, "review", 10, "More than one file"),
    "unclear": ({**without("postage.py"), "q.py": "print(1)\n"}, "review", 7, "whether q.py"),
    "all_in_one": ({"week.py": LEAP + INITIALS}, "review", 0, "whether week.py"),
    "two_in_one": ({"leap.py": LEAP + INITIALS}, "review", 1, "functions of initials.py"),
    "swapped": ({**RIGHT, "leap.py": INITIALS, "initials.py": LEAP}, "review", 3, "functions of"),
    "text": ({"leap.txt": LEAP, "postage": POSTAGE, "initials.txt": "A B"}, "graded", 4, ""),
    "document": ({**without("leap.py"), "Leap.docx": b"\0"}, "review", 9, "cannot be graded"),
    "damaged": ({**without("leap.py"), "leap.ipynb": "{"}, "review", 9, "is damaged"),
    "starter_kept": ({**RIGHT, "postage.py": "# Here.\n", "q2.py": POSTAGE}, "graded", 10, "q2.py"),
    "better": ({**RIGHT, "postage.py": "print(1)", "postage_2nd.py": POSTAGE}, "review", 7, "more"),
    "like_another": ({**without("postage.py"), "leap_next.py": POSTAGE}, "graded", 10, "leap_next"),
    "like_a_test": ({**without("postage.py"), "test.py": POSTAGE}, "graded", 10, "test.py"),
    "real_test": ({**without("postage.py"), "test_leap.py": "import leap"}, "graded", 7, ""),
    "archive": ({"leap.py": LEAP, "rest.rar": b"\0"}, "review", 1, "rest.rar cannot be graded"),
    "with_a_script": ({"week.py": LEAP + POSTAGE}, "review", 1, "may hold postage.py"),
    "script_under_functions": ({"leap.py": LEAP + POSTAGE}, "review", 1, "would earn more"),
    "own_trial": ({"leap.py": f"{LEAP}print(is_leap(int(input())))"}, "graded", 1, ""),
    "misplaced": ({"leap.py": LEAP, "initials.py": POSTAGE}, "review", 1, "would earn more"),
    "nothing": ({"essay.docx": b"\0"}, "missing", None, "No Python program"),
}
OWN_TILL = 'print("Total", price_of(int(input("How many? "))))\n'
PROJECTS = {
    "plain": ({"till.py": TILL, "prices.py": PRICES}, "graded", 12, ""),
    "star": (
        {"till.py": f"from prices import *\n{OWN_TILL}", "prices.py": PRICES},
        "graded",
        12,
        "",
    ),
    "copies": ({"Till (1).py": TILL, "Prices (1).py": PRICES}, "graded", 12, ""),
    "own_name": (
        {"till.py": f"from costs import price_of\n{OWN_TILL}", "costs.py": PRICES},
        *("graded", 12, "costs.py was graded as prices.py"),
    ),
    "package": (
        {"till.py": f"from lib.prices import price_of\n{OWN_TILL}", "lib/prices.py": PRICES},
        *("graded", 12, ""),
    ),
    "by_name": (
        {
            "till.py": TILL.replace("import prices", 'prices = __import__("prices")'),
            "prices.py": PRICES,
        },
        *("graded", 12, ""),
    ),
    "relative": (
        {"shop/till.py": f"from .prices import *\n{OWN_TILL}", "shop/prices.py": PRICES},
        "graded",
        12,
        "",
    ),
    "by_folder": (
        {"shop/till.py": f"from shop.prices import *\n{OWN_TILL}", "shop/prices.py": PRICES},
        "graded",
        12,
        "",
    ),
    "capital": (
        {"till.py": f"from Prices import *\n{OWN_TILL}", "Prices (1).py": PRICES},
        "graded",
        12,
        "",
    ),
    "no_module": ({"till.py": TILL}, "graded", 0, "did you hand it in"),
    "no_till": ({"prices.py": PRICES}, "graded", 4, "until bill passes"),
    "wrong_module": (
        {"till.py": TILL, "prices.py": edited(" - count // 5", "", PRICES)},
        *("graded", 2, "2 of 4 cases"),
    ),
}
CLASSES = {"lab": LABS, "cafe": PROJECTS}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    write(folder := tmp_path_factory.mktemp("labs"), LAB | CAFE)
    for name, students in CLASSES.items():
        for student, (files, *_) in students.items():
            write(folder, inside(f"{name}_class/{student}", files))
        command(f"{name}_class", "-j", 1, cwd=folder)
    return {name: rows_in(folder / "grades" / name) for name in CLASSES}


def test_each_student_gets_the_mark_of_the_files_that_they_meant(rows):
    def seen(row, says):
        said = " ".join([*row["notes"], *(check["message"] for check in row["checks"])])
        return row["status"], row["score"], says if says in said else said

    for name, students in CLASSES.items():
        found = {id: seen(rows[name][id], due[-1]) for id, due in students.items()}
        assert found == {id: due[1:] for id, due in students.items()}
    skipped = rows["lab"]["skipped"]
    assert [(check["file"], check["status"]) for check in skipped["checks"]] == [
        ("leap.py", "passed"),
        ("postage.py", "missing"),
        ("initials.py", "passed"),
    ]
    assert skipped["files"]["postage.py"] is None


@pytest.mark.parametrize(
    ("file", "named", "mentioned"),
    [
        ("EX_01 (2).py", "ex1.py", "ex1.py"),
        ("ex1-1.py", "ex1.py", "ex1.py"),
        ("ex11.ipynb", "ex11.py", "ex11.py"),
        ("ex (11).py", None, None),
        ("ex12.py", None, None),
        ("CircleArea.py", "circle_area.py", "circle_area.py"),
        ("ann_circle_area.py", None, "circle_area.py"),
        ("areas.py", None, None),
        ("ex1_and_area.py", None, None),
    ],
)
def test_names_that_are_alike_are_kept_apart(file, named, mentioned):
    lab = ["ex1.py", "ex11.py", "area.py", "circle_area.py"]
    assert (named_as(file, lab), mentioned_in(file, lab)) == (named, mentioned)


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        (f"files = {[f'ex{n}.py' for n in range(51)]}", "1 to 50 files, and this one has 51"),
        ("files = []", "1 to 50 files"),
        ('files = "leap.py"', "files is a list"),
        ('files = ["leap.py", "Leap.ipynb"]', "named twice"),
        ('files = ["check.py"]', "needs the name check.py"),
        ('files = ["leap.py"]\nfile = "leap.py"', "either file or files"),
        ('files = ["leap.py", "diary.py"]', "diary.py: No such file"),
    ],
)
def test_a_faulty_list_of_files_is_named(tmp_path, setting, says):
    write(tmp_path, LAB | {"assignments/lab/assignment.toml": f'title = "Lab"\n{setting}\n'})
    with pytest.raises(InputError, match=says):
        Course(tmp_path).load("lab")


def test_a_suite_loses_only_the_tests_of_a_broken_or_missing_file(tmp_path):
    suite = """
from initials import initials
from leap import is_leap

def test_leap(): assert not is_leap(1900)
def test_initials(): assert initials("a b") == "AB"
"""
    settings = f'suite = "test_lab.py"\n{SETTINGS}'.replace("0.4", "2")
    write(
        tmp_path,
        LAB | inside("assignments/lab", {"assignment.toml": settings, "test_lab.py": suite}),
    )
    write(tmp_path, inside("class/ann", without("leap.py")))
    write(tmp_path, inside("class/bob", {"Leap (1).py": LEAP, "initials.py": "def initials(t)"}))
    command("class", "-j", 1, cwd=tmp_path)
    passed = {
        id: (row["status"], [check["id"] for check in row["checks"] if check["score"]])
        for id, row in rows_in(tmp_path / "grades/lab").items()
    }
    assert passed == {
        "ann": ("graded", ["postage", "initials", "test_initials"]),
        "bob": ("graded", ["leap", "test_leap"]),
    }
