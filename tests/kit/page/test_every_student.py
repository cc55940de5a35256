"""Every solution and made-up student gets from the page what the kit gives them.

This takes many minutes, so it runs only in `make test-wasm`.
"""

import contextlib
import json
import re
import shutil
import zipfile

import pytest
from firefox import firefox
from pages import released_page, served
from support import NAMES, ROOT, command, eventually, write

from grader.course.catalog import Course
from grader.kit.check import report
from grader.kit.kit import Kit

SEMESTER = ROOT / "examples/semester"
CLASSES = {name: (ROOT, ROOT / "examples" / name) for name in NAMES}
CLASSES["yahtzee"] = ROOT, ROOT / "examples/submissions"
CLASSES |= {name: (SEMESTER, SEMESTER / "submissions" / name) for name in Course(SEMESTER).names()}


@pytest.fixture(autouse=True)
def only_in_the_long_run(isolation):
    if isolation != "wasm":
        pytest.skip("runs in make test-wasm")


def works_in(folder, names):
    """Yields each student's texts by the assignment's names. The page takes no other modules."""
    for student in sorted(folder.iterdir()):
        paths = [student] if student.suffix == ".py" else sorted(student.rglob("*.py"))
        texts = {path.name: path.read_text(errors="replace") for path in paths}
        if len(names) > 1:
            yield student.name, {name: texts.get(name, "") for name in names}
        elif texts:
            yield student.name, {names[0]: texts.get(names[0]) or next(iter(texts.values()))}


def comparable(text):
    """Leaves out the text of an exception, which Python rewords from version to version."""
    return re.sub(r"(?m)^( *\w+Error):.*", r"\1", text)


@contextlib.contextmanager
def opened(kind, address, request, tmp_path):
    """Gives a function that evaluates JavaScript in the page."""
    if kind == "chromium":
        with request.getfixturevalue("browser").new_context() as context:
            (tab := context.new_page()).goto(address)
            yield lambda expression: tab.evaluate(f"() => {expression}")
        return
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("needs Firefox")
    with firefox(program, tmp_path / "profile", tmp_path) as driver:
        driver.open(address)
        yield driver.value_of


def feedback_on(texts, value_of):
    ask = f"python.check({json.dumps(texts)}).then(reply => reply.text, String)"
    value_of(f"!(window.got = null, {ask}.then(text => window.got = text))")
    eventually(lambda: value_of("window.got"), seconds=800)
    return value_of("window.got")


@pytest.mark.parametrize("kind", ["chromium", "firefox"])
@pytest.mark.parametrize("name", CLASSES)
def test_the_page_gives_the_kits_words(name, kind, request, tmp_path):
    root, folder = CLASSES[name]
    page = released_page(root, name, tmp_path / "page")
    command("release", name, "--course", root, "-o", "kit", cwd=tmp_path)
    zipfile.ZipFile(tmp_path / "kit/checker.pyz").extractall(tmp_path / "unpacked")
    kit = Kit.read(tmp_path / "unpacked")
    solution = {file: path.read_text() for file, path in Course(root).solutions(name).items()}
    works = {"solution": solution, **dict(works_in(folder, kit.assignment.program_names))}
    # Each assignment is opened from a file in one browser, and from a server in the other.
    is_served = list(CLASSES).index(name) % 2 == (kind == "firefox")
    given, due = {}, {}
    with served(page.parent) as (server, _):
        address = server + page.name if is_served else page.as_uri()
        with opened(kind, address, request, tmp_path) as value_of:
            for student, texts in works.items():
                write(home := tmp_path / student / "student", texts)
                due[student] = comparable(report(kit, kit.grade(home)))
                given[student] = comparable(feedback_on(texts, value_of))
    for student in works:
        assert given[student] == due[student], student


SUITE = {
    "solution/two.py": "def one(): return 1\ndef two(): return 2\n",
    "assignments/two/assignment.toml": 'title = "Two"\nkit_suite = "test_two.py"\n'
    "[limits]\nseconds = 1",
    "assignments/two/test_two.py": "from two import *\n"
    "def test_one(): assert one() == 1\ndef test_two(): assert two() == 2\n",
}


def test_a_hang_inside_one_step_costs_only_its_own_test(request, tmp_path):
    write(tmp_path, SUITE)
    page = released_page(tmp_path, "two", tmp_path / "page")
    texts = {"two.py": "def one(): return 1\ndef two(): return sum(range(10**15))\n"}
    with opened("chromium", page.as_uri(), request, tmp_path) as value_of:
        text = feedback_on(texts, value_of)
    assert "Score: 1 of 2\n" in text
    assert "still running" in text
