"""An instructor's folder, with the commands that are run in it and the files that they write."""

import json
import shutil
from pathlib import Path

from lms_support import rows_of
from support import SUMS, SUMS_COURSE, command, edited, rows_in, write

HALF = edited("2 * n", "n + 1", SUMS)  # 4 of 10
NONE = edited("n / 2", "n + 1", HALF)
DOUBTFUL = f"import not_installed_here\n{HALF}"
NAMES = ["ann", "bob", "cy", "di", "eve"]  # in Canvas they are 401 to 405
CHECKS = "assignments/sums/checks.py"
LATE = 'due = 2026-10-31T20:00:00\nzone = "America/New_York"\npercent_per_day = 10\n'
STYLE = """title = "Sums"
[by_hand.style]
points = 10
goal = "Clear names"
deductions = { "Unclear names" = 2, "No docstrings" = 3 }
"""
SETTINGS = "assignments/sums/assignment.toml"


def canvas_export(**columns):
    """Each column is a title with the first students' marks. It is out of 20."""
    columns = columns or {"Sums": []}
    headings = "".join(f",{t.replace('_', ' ')} ({n})" for n, t in enumerate(columns, 7))
    lines = [f"Student,ID,SIS User ID,SIS Login ID,Section{headings}"]
    lines += [f"    Points Possible,,,,{',20' * len(columns)}"]
    for n, name in enumerate(NAMES):
        marks = "".join(f",{[*marks, *[''] * 5][n]}" for marks in columns.values())
        lines += [f'"Example, {name}",{401 + n},,{name},A{marks}']
    return "\n".join(lines)


def canvas_file(name, attachment, late=False, file="sums.py"):
    return f"example{name}_{'LATE_' * late}{401 + NAMES.index(name)}_{attachment}_{file}"


class Office:
    def __init__(self, folder, files=None):
        self.folder, self.out = Path(folder), Path(folder, "grades/sums")
        if files is not None:
            self.write(SUMS_COURSE | files)

    def copied_to(self, folder):
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        return Office(folder)

    def write(self, files):
        write(self.folder, files)

    def edit(self, name, old, new):
        self.write({name: edited(old, new, (self.folder / name).read_bytes().decode())})

    def late_rule(self, table=LATE):
        self.write({"assignments/sums/assignment.toml": f'title = "Sums"\n[late]\n{table}'})

    def __call__(self, *args, status=0):
        """Gives all that the command printed."""
        done = command(*args, cwd=self.folder, status=status)
        return done.stdout + done.stderr

    def run(self, *args, status=0):
        return self("run", *args, "-j", 1, status=status)

    @property
    def rows(self):
        return rows_in(self.out)

    @property
    def marks(self):
        return {id: (row["status"], row["score"]) for id, row in self.rows.items()}

    @property
    def scores(self):
        """Of a class in which nobody is held."""
        assert {status for status, _ in self.marks.values()} == {"graded"}, self.rows
        return {id: score for id, (_, score) in self.marks.items()}

    @property
    def reused(self):
        return json.loads((self.out / "results.json").read_text())["reused"]

    @property
    def upload(self):
        """From a Canvas export, by login."""
        rows = rows_of((self.out / "upload.csv").read_bytes())[2:]
        return {row[3]: row[-1] if row[-1].isalpha() else float(row[-1]) for row in rows}

    def outputs(self):
        paths = [*self.out.glob("feedback/*"), *self.out.glob("*.csv")]
        return {path.name: path.read_bytes() for path in paths}
