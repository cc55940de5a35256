"""The examples in the manual are real."""

import json
import re
import shlex
import shutil

import pytest
import typer
from support import ROOT, command, spawned, write

import grader
from grader.cli.commands import app
from grader.course.settings import read_settings

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(text):
    return re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)


def follow(text, folder, status=0):
    """Writes each file and runs each command in the page's order. A text must then be found."""
    said = ""
    for kind, block in blocks(text):
        if kind == "sh":
            for line in block.splitlines():
                program, *args = shlex.split(line, comments=True)
                if program == "grade":
                    said += command(*args, cwd=folder).stdout
                    continue
                if program == "python":
                    program, args = args[0].removesuffix(".py").replace("/", "."), []
                said += spawned(*args, cwd=folder, module=program, status=status).stdout
        elif kind == "text":
            assert block in said + "".join(p.read_text() for p in folder.glob("**/feedback/*.txt"))
        elif block.startswith("# "):
            name, _, content = block.removeprefix("# ").partition("\n")
            write(folder, {name: content})


def results_in(folder):
    [path] = folder.glob("grades/*/results.json")
    return json.loads(path.read_text())


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        (page("authors.md").partition("\n## Kinds of homework")[0], [0, 10]),
        (page("integrations/suites.md"), [1]),
        (page("programs.md"), [10, 0]),
    ],
    ids=["authors", "suites", "programs"],
)
def test_a_walk_through_leads_to_a_graded_class(tmp_path, text, scores):
    follow(text, tmp_path)
    assert [row["score"] for row in results_in(tmp_path)["students"]] == scores


def test_the_kinds_of_homework_are_the_example_courses():
    section = page("authors.md").partition("## Kinds of homework")[2].partition("\n## ")[0]
    quoted = dict(block.removeprefix("# ").split("\n", 1) for _, block in blocks(section))
    course = ROOT / "examples/semester"
    assert quoted == {
        path.relative_to(course).as_posix(): path.read_text().replace("\n\n\n", "\n\n")
        for path in course.glob("assignments/*/checks.py")
    }


def test_the_labs_page(tmp_path):
    shutil.copytree(ROOT / "examples/semester", tmp_path, dirs_exist_ok=True)
    follow(page("labs.md"), tmp_path)
    assert (tmp_path / "grades/week3/upload.csv").exists()


def test_the_tutorial_leads_to_an_upload(tmp_path):
    example = ROOT / "examples/semester"
    shutil.copytree(example / "solution/week3", tmp_path / "solutions")
    shutil.copytree(example / "submissions/week3", tmp_path / "download")
    shutil.copy(example / "exports/week3.csv", tmp_path / "export.csv")
    follow(page("tutorial.md"), tmp_path)
    ada, bo, _ = results_in(tmp_path)["students"]
    assert (ada["score"], bo["comment"]) == (100, "Half for your sketch.")
    assert {"century", "ticket"} <= {one["id"] for one in bo["checks"] if not one["score"]}
    assert '"Allright, Ada",5101,,ada,CS1,30' in (tmp_path / "grades/week3/upload.csv").read_text()


def test_the_students_page(tmp_path):
    follow(page("students.md"), tmp_path, status=1)
    assert 'name="full_house"' in (tmp_path / "report.xml").read_text()


def test_the_instructors_page(tmp_path):
    for name in ("di_nearmiss", "jo_package", "kit_wrongfile"):
        [example] = ROOT.glob(f"examples/submissions/{name}*")
        (tmp_path / "submissions").mkdir(exist_ok=True)
        copy = shutil.copytree if example.is_dir() else shutil.copy
        copy(example, tmp_path / "submissions" / example.name)
    follow(text := page("instructors.md"), tmp_path)
    results = results_in(tmp_path)
    marks = [(row["status"], row["score"]) for row in results["students"]]
    assert marks == [("graded", 87), ("graded", 70), ("missing", None)]
    assert read_settings(tmp_path / "assignments/yahtzee/assignment.toml").late

    def fields(document):
        student = document["students"][0]
        return set(document), set(student), set(student["checks"][0])

    assert fields(json.loads(dict(blocks(text))["json"])) == fields(results)


def test_the_manual_has_every_option_and_no_other():
    commands = typer.main.get_command(app).commands
    options = {name: {o for p in c.params for o in p.opts} for name, c in commands.items()}
    for name, own in options.items():
        assert f"grade {name}" in page("instructors.md")
        assert [o for o in own if o[0] == "-" and o not in page("instructors.md")] == []
    for path in PAGES:
        for line in re.findall(r"(?:^|`)grade ([^`#\n]+)", path.read_text("utf-8"), re.MULTILINE):
            used = {word for word in line.split() if word[0] == "-"} - {"--help"}
            assert used <= options.get(line.split()[0], options["run"]), (path, line)


def test_every_link_leads_somewhere():
    for path in PAGES:
        for file, heading in re.findall(r"\]\(([^#)]*)#?([^)]*)\)", path.read_text("utf-8")):
            target = path.parent / file if file else path
            assert target.exists(), (path, file)
            if heading:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert heading in [re.sub(r"\W+", "-", h.lower()).strip("-") for h in headings]


def test_every_public_name_is_documented():
    for name in grader.__all__:
        assert callable(getattr(grader, name))
        assert (f"{name}(" in page("authors.md"), f"`{name}`" in page("architecture.md")) == (1, 1)


def test_the_readme_quotes_a_real_report():
    [quoted] = re.findall(r"```text\n1\. (.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    assert quoted in (ROOT / "tests/golden/feedback/di_nearmiss.txt").read_text()
