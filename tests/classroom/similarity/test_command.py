"""`grade similar`, and its page in a real browser."""

import json
import shutil

import pytest
from lms_support import metadata
from programs import HONEST
from support import SUMS_COURSE, command, write, zipped

HOSTILE = "# </li></ol><script>alert(1)</script> is a rare thing to say\n"


def notebook(text):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "source": text}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    programs = {f"{name}.py": text for name, text in list(HONEST.items())[:12]}
    programs["s01.py"] = programs["twin.py"] = HOSTILE + HONEST["s01"]
    programs["jupyter.ipynb"] = notebook(HONEST["s02"])
    programs |= {"split/sums.py": "import game\n", "split/game.py": HONEST["s03"]}
    write(root, SUMS_COURSE | {f"class/{name}": text for name, text in programs.items()})
    command("run", "class", cwd=root)
    return root


def flagged(course, *args):
    pairs = json.loads(command("similar", "--json", *args, cwd=course).stdout)["pairs"]
    assert len(pairs) >= 20
    assert [p["score"] for p in pairs] == sorted((p["score"] for p in pairs), reverse=True)
    return {" ".join(sorted(pair["students"])) for pair in pairs if pair["flagged"]}


COPIES = {"s01 twin", "jupyter s02", "s03 split"}


def test_copies_are_found_in_notebooks_and_modules_and_no_other_file_changes(course):
    def files():
        paths = (course / "grades").rglob("*.*")
        return {path: path.read_bytes() for path in paths if path.name != "similar.html"}

    before = files()
    assert flagged(course) == COPIES
    assert files() == before


def test_against_files_folders_and_zips(course):
    write(
        course,
        {
            "online.py": HONEST["s04"],
            "old.zip": zipped({"a/sums.py": HONEST["s05"], "b/sums.py": "print(1)"}),
            "project/main.py": "import game\n",
            "project/game.py": HONEST["s06"],
        },
    )
    paths = ["online.py", "old.zip", "project", "./online.py"]
    assert flagged(course, *(f"--against={path}" for path in paths)) - COPIES == {
        "online.py s04",
        "old.zip/a/sums.py s05",
        "project/main.py s06",
    }


def test_against_an_earlier_output_folder(course, tmp_path):
    shutil.copytree(course / "grades/sums", tmp_path / "earlier")
    assert f"{tmp_path.as_posix()}/earlier/s04 s04" in flagged(
        course, "--against", tmp_path / "earlier"
    )


@pytest.mark.parametrize(
    ("path", "cause"),
    [("nowhere", "There is no nowhere"), ("class", "this class itself"), ("empty", "--against")],
)
def test_a_useless_path_is_refused(course, path, cause):
    write(course, {"empty/": ""})
    assert cause in command("similar", "--against", path, cwd=course, status=2).stderr


def test_the_page_links_twins_and_keeps_code_as_text(course, browser):
    assert "s01 and twin, with identical code" in command("similar", cwd=course).stdout
    page, trouble = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("dialog", trouble.append)
    page.on("request", lambda asked: asked.is_navigation_request() or trouble.append(asked))
    page.goto((course / "grades/sums/similar.html").as_uri())
    assert "Likeness is not proof" in page.inner_text("main")
    pair = page.locator(".pair", has_text="s01 and twin")
    pair.evaluate("pair => pair.open = true")
    assert HOSTILE.strip() in pair.inner_text()
    pair.locator(".part a").first.click()
    assert pair.locator("figure").last.locator(":target").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert trouble == []


def flagged_among(tmp_path, files, *options):
    write(tmp_path, SUMS_COURSE | files)
    command("run", "class", "-j", 1, *options, cwd=tmp_path)
    return flagged(tmp_path)


EIGHT = dict(enumerate(list(HONEST.values())[:8], 1))


def test_a_gradescope_group_is_one_program(tmp_path):
    people = {n: [(f"S {n}", f"s{n}", f"s{n}@example.edu")] for n in range(1, 10)}
    people[1].append(("Partner", "partner", "partner@example.edu"))
    files = {f"class/submission_{n}/sums.py": text for n, text in (EIGHT | {9: EIGHT[2]}).items()}
    records = ((n, "2026-10-01 12:00:00 Z", *own) for n, own in people.items())
    assert flagged_among(
        tmp_path, files | {"class/submission_metadata.yml": metadata(*records)}
    ) == {"s2 s9"}


def test_a_canvas_group_is_one_program(tmp_path):
    files = {f"class/s{n}x_40{n}_900{n}_sums.py": text for n, text in EIGHT.items()}
    files |= {"class/partner_410_9001_sums.py": EIGHT[1], "class/copier_411_9011_sums.py": EIGHT[2]}
    assert flagged_among(tmp_path, files) == {"402 411"}


def test_an_older_moodles_group_is_one_program(tmp_path):
    members = [(n, f"Team {n}", text) for n, text in EIGHT.items()]
    members += [(9, "Team 1", EIGHT[1]), (10, "Team 10", EIGHT[2])]
    sheet, files = "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)\n", {}
    for n, team, text in members:
        sheet += f"Participant {n},Name {n},{team},,10,-\n"
        files[f"class/{team}-Name {n}_{n}_assignsubmission_file_/sums.py"] = text
    assert flagged_among(tmp_path, files | {"w.csv": sheet}, "--gradebook", "w.csv") == {"10 2"}


def test_a_copy_is_still_found_once_both_have_resubmitted(tmp_path):
    name = "{}/Lab_{}_attempt_2026-10-0{}-10-00-00_sums.py".format
    files = {name("class", f"s{n}", 1): text for n, text in EIGHT.items()}
    files |= {name("class", "copier", 1): EIGHT[2], name("class", "copier", 2): HONEST["s20"]}
    assert flagged_among(tmp_path, files | {name("late", "s2", 3): HONEST["s21"]}) == {"copier s2"}
    command("run", "late", "--add", "-j", 1, cwd=tmp_path)
    done = command("similar", "--json", cwd=tmp_path)
    [pair] = [pair for pair in json.loads(done.stdout)["pairs"] if pair["flagged"]]
    assert pair["students"] == pair["earlier"] == ["copier", "s2"]
    assert "copier [earlier attempt] and s2 [earlier attempt]" in done.stderr
