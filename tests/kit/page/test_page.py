"""A student does a lab in the page, in Chromium. Most tests share one tab."""

import base64
import gzip
import io
import re
import zipfile

import pytest
from pages import released_page, served
from support import command, write

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright").expect
expect.set_options(timeout=120_000)

TOTAL = """def total(numbers):
    result = 0
    for n in numbers:
        result += n
    return result
"""
GREET = """name = input("Name? ")
with open("guests.txt", "a") as file:
    file.write(name + "\\n")
print(open("hello.txt").read().strip(), name)
"""
COURSE = {
    "solution/lab/total.py": f"NOTE = 'SECRET_OF_THE_SOLUTION'\n{TOTAL}",
    "solution/lab/greet.py": GREET,
    "starter/lab/total.py": "def total(numbers):\n    pass\n",
    "starter/lab/greet.py": "# Greet the guest.\n",
    "solution/lab/hello.txt": "Welcome\n",
    "assignments/lab/README.md": "# Two tasks\n\n<!-- a note -->\nAdd <img src=x> up.\n",
    "assignments/lab/assignment.toml": 'title = "Lab <1>"\nfiles = ["total.py", "greet.py"]\n'
    "[limits]\nseconds = 1",
    "assignments/lab/checks.py": """
from grader import *

@check(points=6)
def total(student, solution):
    agree(student.total, solution.total, on=[([],), ([4, 5],)])

@check(points=4, file="greet.py")
def greet(student, solution):
    agree(student, solution, on=[script("Ann"), script("Bo")])
""",
    "assignments/lab/hidden.py": """
from grader import *

@check(points=2)
def large(student, solution):
    agree(student.total, solution.total, on=[([987654321, 1],)])
""",
}


@pytest.fixture(scope="module")
def page_file(tmp_path_factory):
    write(course := tmp_path_factory.mktemp("course"), COURSE)
    return released_page(course, "lab", course / "out")


class Student:
    def __init__(self, tab):
        self.tab, self.editor = tab, tab.get_by_role("textbox", name="Your program")
        self.console, self.results = tab.locator("#scrolled"), tab.locator("#results")

    def press(self, name):
        self.tab.get_by_role("button", name=name).first.click()

    def write(self, file, text):
        self.tab.get_by_role("tab", name=file).click()
        self.editor.press("Control+a")
        self.tab.keyboard.insert_text(text)

    def wait(self, status="Ready"):
        expect(self.tab.locator("#status")).to_have_text(status)

    def run(self, text):
        self.write("greet.py", text)
        self.press("Run")

    def check(self, total, greet=GREET):
        self.write("greet.py", greet)
        self.write("total.py", total)
        self.press("Check")
        self.wait()
        return self.tab.locator("#score").inner_text()


@pytest.fixture(scope="module")
def student(browser, page_file):
    tab, errors = browser.new_context(offline=True).new_page(), []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.goto(page_file.as_uri())
    yield Student(tab)
    assert errors == []


def test_the_page_has_nothing_of_the_solution_or_the_hidden_checks(page_file):
    page = page_file.read_bytes()
    parts = dict(re.findall(rb'data-part="([^"]+)">([^<]+)', page))
    unpacked = {name: gzip.decompress(base64.b64decode(text)) for name, text in parts.items()}
    answers = zipfile.ZipFile(io.BytesIO(unpacked[b"engine /kit"])).read("answers.json.gz")
    everything = b"".join([page, *unpacked.values(), gzip.decompress(answers)])
    assert b"SECRET_OF_THE_SOLUTION" not in everything
    assert b"987654321, 1" not in everything
    assert len(page) < 15_000_000


def test_the_handout_and_the_title_are_drawn_without_their_html(student):
    assert student.tab.title() == "Lab <1>"
    assert student.tab.locator("#handout").inner_text().split("\n\n") == [
        "Two tasks",
        "Add <img src=x> up.",
    ]


def test_run_waits_for_typing_and_keeps_written_files_for_the_next_run(student):
    for name in ("<b>Ann</b>", "Bo"):
        student.run(GREET)
        student.tab.get_by_role("textbox", name="Your answer").press_sequentially(f"{name}\n")
        expect(student.console).to_contain_text(f"Name? {name}\nWelcome {name}\n")
        student.wait()
    assert "<b>Ann</b>\nBo\n" in student.tab.locator("#files").text_content()
    assert student.tab.locator("#screen b, #files b").count() == 0


def test_random_draws_stay_the_same_from_prompt_to_prompt(student):
    student.run("import random\nn = random.random()\nprint(n)\ninput()\ninput()\nprint(n)")
    for _ in range(2):
        student.wait("Your program waits for an answer.")
        student.tab.keyboard.press("Enter")
    student.wait()
    first, last = student.tab.locator("#screen").inner_text().split()
    assert first == last


def test_a_crash_is_explained_and_its_line_is_marked(student):
    student.run("rolls = [1, 2]\nprint(rolls[2])\n")
    expect(student.console).to_contain_text("A list of n items has positions 0 to n - 1.")
    expect(student.tab.locator(".at-fault")).to_have_text("print(rolls[2])")


def test_a_program_reaches_no_server(student, tmp_path):
    student.tab.context.set_offline(False)
    with served(tmp_path) as (address, asked):
        send = f"r = js.XMLHttpRequest.new()\nr.open('GET', '{address}', False)\nr.send()"
        student.run(f"import js\n{send}")
        expect(student.console).to_contain_text("crashed on line 4")
    student.tab.context.set_offline(True)
    assert asked == []


def test_a_lost_case_is_marked_and_can_be_run_and_stepped_through(student):
    assert student.check(TOTAL.replace("+=", "=")) == "Score: 4 of 10"
    expect(student.results).to_contain_text("total([4, 5]) returned 5, but 9 was due.")
    expect(student.results).to_contain_text("Not judged here: 2 points for 1 hidden check.")
    expect(student.tab.locator(".at-fault")).to_contain_text("result = n")
    student.press("Try this case")
    expect(student.tab.locator("#screen")).to_have_text(">>> total([4, 5])\n5")
    student.press("Step through it")
    for name in ["Forward"] * 5 + ["Back"]:
        student.press(name)
    assert student.tab.locator(".at-step").inner_text().strip() == "result = n"
    shown = student.tab.locator(".variables span").all_inner_texts()
    assert shown == ["numbers = [4, 5]", "result = 4", "n = 5"]
    student.editor.press_sequentially(" ")
    expect(student.tab.get_by_role("button", name="Try this case")).to_be_disabled()
    expect(student.tab.locator("#stepper")).to_be_hidden()


def test_stop_ends_one_endless_step_and_a_right_lab_is_then_checked_and_handed_in(
    student, tmp_path
):
    student.run("print('started')\nsum(range(10**15))")
    expect(student.tab.locator("#screen")).to_have_text("started")
    student.press("Stop")
    assert student.check(TOTAL) == "Score: 10 of 10"
    with student.tab.expect_download() as download:
        student.press("Download")
    assert download.value.suggested_filename == "lab.zip"
    with zipfile.ZipFile(download.value.path()) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert files == {"total.py": TOTAL, "greet.py": GREET}


def test_open_puts_a_file_in_its_tab_and_can_be_undone(student):
    student.write("total.py", "# mine")
    for name, data in (("Total (1).py", "# café\r\n".encode("cp1252")), ("essay.docx", b"\0")):
        chosen = {"name": name, "mimeType": "text/plain", "buffer": data}
        student.tab.set_input_files("#chooser", chosen)
        expect(student.tab.locator("#status")).to_contain_text(name)
        expect(student.editor).to_have_text("# café")
    student.editor.press("Control+z")
    expect(student.editor).to_have_text("# mine")


def without_python(page_file, folder):
    """Copies the page without the parts that take seconds to start."""
    (folder / "lab.html").write_bytes(page_file.read_bytes().partition(b"<!-- Python is")[0])
    return folder / "lab.html"


def test_work_reaches_a_second_tab_and_survives_a_reload(browser, page_file, tmp_path):
    without_python(page_file, tmp_path)
    with served(tmp_path) as (address, _), browser.new_context() as context:
        first, second = (Student(context.new_page()) for _ in range(2))
        for one in (first, second):
            one.tab.goto(f"{address}lab.html")
        first.write("total.py", "#")
        first.editor.press_sequentially(" kept")
        expect(second.editor).to_have_text("# kept")
        first.tab.reload()
        expect(first.editor).to_have_text("# kept")
        expect(first.tab.locator("#not-kept")).to_be_hidden()


# This gives each word that lies on more than one line.
BROKEN_WORDS = r"""() => {
  const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\w+/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  }
  return broken;
}"""


@pytest.mark.parametrize("width", [320, 375])
def test_no_word_is_broken_on_a_phone(browser, page_file, tmp_path, width):
    with browser.new_context(viewport={"width": width, "height": 700}) as context:
        (tab := context.new_page()).goto(without_python(page_file, tmp_path).as_uri())
        assert tab.evaluate(BROKEN_WORDS) == []
        assert tab.evaluate("document.documentElement.scrollWidth") == width


def test_a_browser_that_keeps_nothing_is_named(browser, page_file, tmp_path):
    with browser.new_context() as context:
        context.add_init_script(
            "Object.defineProperty(window, 'localStorage', {get() { throw 1 }})"
        )
        (tab := context.new_page()).goto(without_python(page_file, tmp_path).as_uri())
        expect(tab.get_by_role("alert")).to_contain_text("will not keep your work")
        expect(Student(tab).editor).to_contain_text("def total")


def test_a_package_that_pyodide_lacks_is_the_reason_for_no_page(tmp_path):
    settings = 'title = "Lab"\nfiles = ["total.py", "greet.py"]\nrequires = ["psutil"]'
    write(tmp_path, COURSE | {"assignments/lab/assignment.toml": settings})
    said = command("release", "lab", "--format", "page", "-o", "out", cwd=tmp_path, status=2).stderr
    assert "needs psutil" in said
    assert not (tmp_path / "out").exists()
