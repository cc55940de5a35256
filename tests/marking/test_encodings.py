"""A file that was not UTF-8 is held if, and only if, that may have cost it a check."""

import json

import pytest
from support import command, edited, rows_in, write

WORDS = """def greet(name):
    return "Привет, " + name


def is_long(word):
    return len(word) > 3
"""
COURSE = {
    "solution/words.py": WORDS,
    "assignments/words/assignment.toml": 'title = "Words"',
    "assignments/words/checks.py": """
from grader import agree, check

@check(points=6)
def greet(student, solution):
    agree(student.greet, solution.greet, on=[("Ann",), ("Bo",)])

@check(points=4)
def is_long(student, solution):
    agree(student.is_long, solution.is_long, on=[("abc",), ("abcd",)])
""",
}
DECLARED = f"# coding: cp1251\n{WORDS}"
HELPED = {"words.py": "from own import greet, is_long\n", "own.py": WORDS.encode("cp1251")}
STUDENTS = {
    "misread": ({"words.py": WORDS.encode("cp1251")}, "review", 4),
    "misread_module": (HELPED, "review", 4),
    "declared": ({"words.py": DECLARED.encode("cp1251")}, "graded", 10),
    "wrong_elsewhere": ({"words.py": edited("> 3", "> 4", DECLARED).encode("cp1251")}, "graded", 6),
    "wrong_in_utf_8": ({"words.py": edited("Привет", "Пока", WORDS)}, "graded", 4),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    write(folder, COURSE)
    for student, (files, *_) in STUDENTS.items():
        write(folder / "class" / student, files)
    command("class", "-j", 1, cwd=folder)
    return folder


@pytest.mark.parametrize("student", STUDENTS)
def test_alone_or_in_a_class_only_a_possible_misreading_is_held(course, student):
    files, status, score = STUDENTS[student]
    alone = command(f"class/{student}/words.py", "--json", cwd=course, status=None).stdout
    for row in (rows_in(course / "grades/words")[student], *json.loads(alone)["students"]):
        assert (row["status"], row["score"]) == (status, score)
        cause = f"in {[*files][-1]} may have been misread, as it does not seem to be saved as UTF-8"
        assert (cause in " ".join(row["notes"])) == (status == "review")
