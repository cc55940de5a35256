"""How often the first place, or one of the three, is the line that is wrong, and what that costs.

    python benchmarks/places.py [--misses] [TASK...]

A task is a text file like those in `wrong_lines/`. Its parts start with `=== checks`,
`=== solution` and `=== program`. The solution and each program are right. A line that starts with
`#!` gives a wrong version of the line above it; with nothing after it, that line is left out.
"""

import argparse
import ast
import contextlib
import re
import statistics
import time
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.course.catalog import Course
from grader.intake.submission import Submission
from grader.judging.running.session import Session
from grader.marking.locating.outline import Outline
from grader.marking.locating.search import edits_of
from grader.marking.worker import Job, Worker, graded
from grader.sandbox.program import Program

TASKS = sorted(Path(__file__).with_name("wrong_lines").glob("*.txt"))


@dataclass(frozen=True)
class Bug:
    right: str
    wrong: str
    lines: tuple[int, ...]  # for a line that is left out, those on either side


@dataclass(frozen=True)
class Finding:
    task: str
    bug: Bug
    places: list
    seconds: float  # for marking and places together
    among_edits: bool | None = None  # one of the edits that are tried gives the right program back

    def is_within(self, count):
        return any(place.line in self.bug.lines for place in self.places[:count])


def bugs_in(text):
    rows = text.split("\n")
    right = [row for row in rows if not row.startswith("#!")]
    number = 0
    for row in rows:
        if not row.startswith("#!"):
            number += 1
            continue
        own = right[number - 1]
        new = [own[: len(own) - len(own.lstrip())] + row[2:].strip()] if row[2:].strip() else []
        wrong = "\n".join([*right[: number - 1], *new, *right[number:]])
        yield Bug("\n".join(right), wrong, (number,) if new else (number - 1, number))


def program(text):
    return Program("task.py", {"task.py": text.encode()})


def is_among_edits(bug, worker):
    with Session(worker.sandbox, program(bug.wrong)) as session:
        outline = Outline(session)
    rows, right = bug.wrong.split("\n"), ast.dump(ast.parse(bug.right))
    for change in (edit.change for one in outline.statements for edit in edits_of(one, outline)):
        edited = "\n".join([*rows[: change.first - 1], change.text, *rows[change.last :]])
        with contextlib.suppress(SyntaxError):
            if ast.dump(ast.parse(edited)) == right:
                return True
    return False


def timed(worker, text, find_places):
    began = time.perf_counter()
    result = graded(Submission("a", "task.py", program(text)), worker.prepared.checker, find_places)
    assert not result.traceback, result.traceback
    return [c for c in result.checks if c.status != "passed"], time.perf_counter() - began


@contextlib.contextmanager
def worker_for(solution, checks):
    files = {
        "solution/task.py": solution,
        "assignments/task/checks.py": "from grader import *\n" + checks,
        "assignments/task/assignment.toml": 'title = "Task"\n',
    }
    with TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, "utf-8")
        assignment = Course(Path(folder)).load("task")
        limits = replace(assignment.limits, seconds=0.3)  # some of the bugs never end
        with Worker(Job(replace(assignment, limits=limits))) as worker:
            yield worker


def findings_in(path):
    parts = re.findall(r"^=== (\w+)\n(.*?)(?=^===|\Z)", path.read_text("utf-8"), re.M | re.S)
    solution = re.sub(r"(?m)^#!.*\n", "", dict(parts)["solution"])
    with worker_for(solution, dict(parts)["checks"]) as worker:
        for text in (text for kind, text in parts if kind != "checks"):
            bugs = list(bugs_in(text))
            for right in {bug.right for bug in bugs}:
                assert not timed(worker, right, False)[0], f"Not right:\n{right}"
            for bug in bugs:
                lost, seconds = timed(worker, bug.wrong, True)
                assert lost, f"Not wrong in line {bug.lines[0]}:\n{bug.wrong}"
                yield Finding(path.stem, bug, lost[0].places, seconds, is_among_edits(bug, worker))


def row(name, found):
    first, three = (sum(one.is_within(count) for one in found) for count in (1, 3))
    seconds = [one.seconds for one in found]
    return (
        f"| {name} | {len(found)} | {first / len(found):.0%} | {three / len(found):.0%} "
        f"| {statistics.median(seconds):.2f} s | {max(seconds):.2f} s |"
    )


def print_miss(finding):
    rows = finding.bug.wrong.split("\n")
    print(f"{finding.task}, line {finding.bug.lines[0]}: {rows[finding.bug.lines[0] - 1].strip()}")
    for place in finding.places:
        print(f"    {place.line}: {place.code}    ({place.why})")


def print_table(found):
    groups = {
        task: [f for f in found if f.task == task] for task in sorted({f.task for f in found})
    }
    groups["All"] = found
    groups["Those that no edit undoes"] = [one for one in found if one.among_edits is False]
    print("| Task | Bugs | First | Among three | Median time | Longest time |")
    print("|---|---|---|---|---|---|")
    print("\n".join(row(name, group) for name, group in groups.items() if group))
    sure = [one for one in found if one.places and "very likely" in one.places[0].why]
    print(f'\n"Very likely": {len(sure)}, of which {sum(one.is_within(1) for one in sure)} right.')


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("tasks", nargs="*", type=Path, default=TASKS)
    parser.add_argument("--misses", action="store_true", help="list the bugs that are not first")
    options = parser.parse_args()
    found = [finding for path in options.tasks for finding in findings_in(path)]
    for finding in found if options.misses else ():
        if not finding.is_within(1):
            print_miss(finding)
    print_table(found)


if __name__ == "__main__":
    main()
