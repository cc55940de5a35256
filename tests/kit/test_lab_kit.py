"""What students get of a lab, a project and a notebook, and what `verify` says of those."""

import json
import subprocess
import sys

from kits import all_files
from labs import CAFE, LAB, LEAP, NO_CENTURIES, PRICES, RIGHT, TILL, inside, notebook
from support import command, compiled, edited, spawned, write


def check_py(kit, *words):
    done = subprocess.run(
        [sys.executable, "-E", "-S", compiled(kit) / "check.py", *words],
        capture_output=True,
        encoding="utf-8",
    )
    return done.returncode, done.stdout + done.stderr


def test_a_lab_without_markers_has_empty_starters_and_one_file_can_be_checked(tmp_path):
    write(tmp_path, LAB)
    command("release", "lab", "-o", kit := tmp_path / "kit", cwd=tmp_path)
    assert {path.name for path in kit.iterdir()} == {
        *RIGHT,
        "check.py",
        "conftest.py",
        "checker.pyz",
    }
    assert not any((kit / name).read_text() for name in RIGHT)
    assert b"year % 400" not in b"".join(all_files(kit).values())
    write(kit, {"leap.py": LEAP})
    status, said = check_py(kit, "leap")
    assert (status, "Score: 1 of 1" in said, "postage.py: " in said) == (0, True, False)
    assert "Choose leap.py, postage.py or initials.py" in check_py(kit, "diary")[1]
    write(kit, {"leap.py": NO_CENTURIES, "initials.py": RIGHT["initials.py"]})
    instructors = command(kit / "leap.py", cwd=tmp_path, status=1).stdout
    assert check_py(kit)[1].partition("\n")[2] in instructors
    assert "2 failed, 1 passed" in spawned(cwd=kit, status=1, module="pytest").stdout


def test_verify_proves_every_module_and_its_known_mistakes(tmp_path):
    mistakes = """
from grader import mistake

@mistake("price_of", hint="Is the fifth free?", file="prices.py")
def none_free(count):
    return 3 * count
"""
    write(tmp_path, CAFE | {"assignments/cafe/mistakes.py": mistakes})
    said = command("verify", "--update", cwd=tmp_path).stdout
    assert " in till.py, " in said and " in prices.py, " in said
    assert "count // 5" not in (tmp_path / "starter/cafe/prices.py").read_text()
    write(
        tmp_path, inside("ann", {"till.py": TILL, "prices.py": edited(" - count // 5", "", PRICES)})
    )
    assert command("ann/till.py", cwd=tmp_path, status=1).stdout.count("Is the fifth free?") == 2


def test_a_marked_module_beside_a_single_program_is_not_left_out(tmp_path):
    checks = "from grader import *\n@check(points=1)\ndef it(student, solution):\n"
    checks += '    agree(student, solution, on=[script("4"), script("5"), script("11")])\n'
    files = {"assignment.toml": 'title = "Till"', "checks.py": checks}
    write(
        tmp_path,
        inside("assignments/till", files)
        | inside("solution", {"till.py": TILL, "prices.py": PRICES}),
    )
    command("release", "till", "-o", "kit", cwd=tmp_path)
    assert "Your code goes here" in (tmp_path / "kit/prices.py").read_text()
    assert "starter/prices.py does not match" in command("verify", cwd=tmp_path, status=1).stdout


def test_a_notebook_can_be_the_solution_and_its_variables_can_be_checked(tmp_path):
    answer = (
        "%matplotlib inline\n### BEGIN SOLUTION\nmean = sum(rain) / len(rain)\n### END SOLUTION"
    )
    solution = notebook("# Find the mean.", "rain = [3, 4, 8]", answer)
    checks = "from grader import *\n@check(points=2)\ndef mean(student, solution):\n"
    checks += "    expect(student.mean, solution.mean)\n"
    files = {"assignment.toml": 'title = "Rain"', "checks.py": checks}
    write(tmp_path, inside("assignments/rain", files) | {"solution/rain.ipynb": solution})
    command("release", "rain", "-o", kit := tmp_path / "kit", cwd=tmp_path)
    starter = (kit / "rain.ipynb").read_text()
    assert "Find the mean" in starter and "sum(rain)" not in starter and "SHOWN" not in starter
    assert len(json.loads(starter)["cells"]) == 3
    assert "Score: 0 of 2" in check_py(kit)[1]
    write(kit, {"rain.ipynb": notebook("rain = [3, 4, 8]", "mean = 15 / 3")})
    assert check_py(kit)[0] == 0
