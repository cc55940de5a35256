"""The package as users get it: from a wheel or a git URL, and used outside the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support import RIGHT, ROOT, write

PACKAGED = [
    "pyproject.toml",
    "README.md",
    "grader",
    "assignments",
    "solution",
    "starter",
    "examples",
]
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


def run(*command, **options):
    installed_only = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, env=installed_only, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def as_git_url(folder):
    """A repository of the files as they are now, committed or not."""
    folder.mkdir()
    git = ["git", "--git-dir", folder / ".git", "-c", "user.name=Test", "-c", "user.email=t@t.test"]
    run("git", "init", folder)
    run(*git, "--work-tree", ROOT, "add", *PACKAGED, cwd=ROOT)
    run(*git, "--work-tree", ROOT, "commit", "--no-gpg-sign", "-m", "Snapshot")
    return f"git+{folder.as_uri()}"


def installed(folder, *args):
    """Gives the new environment's Python, and the bundled solution there."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    python = shutil.which("python", path=folder / SCRIPTS)
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *args)
    [bundled] = folder.glob("**/grader/bundled/solution/yahtzee.py")
    return python, bundled


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_git_it_has_the_course_and_the_pages(tmp_path):
    _, bundled = installed(tmp_path / "venv", "--no-deps", as_git_url(tmp_path / "source"))
    assert bundled.read_bytes() == (ROOT / "solution/yahtzee.py").read_bytes()
    for page in ("web/templates/home.html", "web/static/keys.js"):
        assert (bundled.parents[2] / page).exists()


@pytest.mark.timeout(600)  # pip fetches and unpacks every dependency.
def test_installed_it_grades_with_no_options_and_hides_its_solutions(tmp_path):
    python, bundled = installed(tmp_path / "venv", as_wheel(tmp_path / "source"))
    copier = f"exec(open({str(bundled)!r}).read())"
    write(tmp_path / "work/submissions", {"ann.py": RIGHT, "copier.py": copier})
    said = run(
        os.path.join(os.path.dirname(python), "grade"), "submissions/", cwd=tmp_path / "work"
    )
    assert str(bundled.parents[1]) in said
    rows = json.loads((tmp_path / "work/grades/yahtzee/results.json").read_text())["students"]
    assert [row["score"] for row in rows] == [100, 0]
    assert "PermissionError" in rows[1]["checks"][-1]["message"]

    grade = os.path.join(os.path.dirname(python), "grade")
    run(grade, "new", "loans", "--from", "library", cwd=tmp_path / "work")
    assert "class Card" in (tmp_path / "work/starter/loans.py").read_text()
