"""What a kit says of packages, suites and points that it cannot judge."""

import subprocess
import sys

import pytest
from kits import all_files
from support import SUMS, SUMS_COURSE, command, compiled, write

SETTINGS = "assignments/sums/assignment.toml"
COURSE = SUMS_COURSE | {
    "starter/sums.py": "",
    SETTINGS: 'title = "Sums"\nsuite = "test_all.py"\nkit_suite = "test_open.py"\n',
    "assignments/sums/hidden.py": "from grader import *\n@check(points=2)\n"
    "def large(student): expect(student.double(77), 154)",
    "assignments/sums/test_all.py": "import sums\n"
    "def test_secret(): assert sums.double(4321) == 8642",
    "assignments/sums/test_open.py": "from sums import halve\n"
    "def test_open(): assert halve(int(open('eight.txt').read())) == 4",
    "assignments/sums/eight.txt": "8",
}


def python(kit, *words):
    return subprocess.run([sys.executable, *words], cwd=kit, capture_output=True, text=True)


@pytest.fixture
def release(tmp_path):
    def release(files):
        write(tmp_path, files)
        command("release", "sums", "-o", "kit", cwd=tmp_path)
        write(tmp_path, {"kit/sums.py": SUMS + "print(double(int(input())))\n"})
        return tmp_path / "kit"

    return release


def test_a_kit_carries_its_own_suite_and_names_the_points_it_lacks(release):
    kit = release(COURSE)
    checks = [data for name, data in all_files(kit).items() if name.startswith("checker/checks/")]
    assert checks and not any(b"4321" in data for data in checks)
    withheld = "Not judged here: 2 points for 1 hidden check and 1 point for 1 hidden test."
    said = python(compiled(kit), "check.py").stdout
    assert ("Score: 11 of 11" in said, withheld in said, "Every check passed" in said) == (1, 1, 0)
    said = python(kit, "-m", "pytest", "-q").stdout
    assert ("3 passed" in said, withheld in said) == (True, True)
    said = " ".join(python(kit, "-S", "check.py").stdout.split())
    assert "1 point for 1 test. To run the tests of test_open.py: python -m pip install" in said


def test_a_kit_says_what_to_install(release):
    kit = release(COURSE | {SETTINGS: 'title = "Sums"\nrequires = ["pytest>=8"]'})
    done = python(kit, "-S", "check.py")
    assert (done.returncode, 'pip install "pytest>=8"' in done.stdout) == (1, True)


def test_the_author_is_told_of_packages(tmp_path):
    write(tmp_path, SUMS_COURSE | {"solution/sums.py": f"import yaml\n{SUMS}"})
    assert 'requires = ["PyYAML"]' in command("verify", cwd=tmp_path, status=1).stdout
    write(tmp_path, {SETTINGS: 'title = "Sums"\nrequires = ["not-there"]'})
    assert "pip install not-there" in command("solution/sums.py", cwd=tmp_path, status=2).stderr
