"""Makes a course whose one check has ten scripts, and a class of distinct programs for it."""

import itertools
import random
from pathlib import Path

from peers import Lost

PROGRAM = """{opening}
bill = float(input("Bill: "))
tip = bill * float(input("Percent: ")) / 100
print(f"{label} ${{tip:.2f}}")
print(f"Total: ${{{total}:.2f}}")
"""
CHECKS = """from grader import agree, check, script

@check(points=10)
def tip(student, solution):
    agree(student, solution, on=[script(19.99 + 7 * n, 10 + n) for n in range(10)])
"""
OPENINGS = ["", "print('Tip calculator')", "input('Press Enter to start')"]


def write_course(folder: Path, size: int) -> Lost:
    """A third of the programs pause, and three in ten are wrong. Gives what each should lose."""
    files = {
        "solution/tip.py": PROGRAM.format(opening="", label="Tip:", total="bill + tip"),
        "assignments/tip/assignment.toml": 'title = "Tip"',
        "assignments/tip/checks.py": CHECKS,
    }
    due: Lost = {}
    chance = random.Random(0)
    for number, opening in zip(range(size), itertools.cycle(OPENINGS)):
        name, is_wrong = f"s{number:05}", number % 10 < 3
        files[f"class/{name}/tip.py"] = PROGRAM.format(
            opening=f"{opening}\nstudent = {number}",
            label=chance.choice(["Tip:", "Your tip is", "For the waiter ="]),
            total="bill - tip" if is_wrong else "tip + bill",
        )
        due[name] = {"tip"} if is_wrong else set()
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return due
