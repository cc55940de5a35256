"""How often a place is the line that is wrong, in real learners' programs.

    python benchmarks/real_bugs.py DATA [--part tuning] [--misses]

DATA is the unpacked data.zip of github.com/githubhuyang/refactory. A wrong program counts if a
program that the course accepted differs from it in one line, apart from layout and the names of
variables. That line is the wrong one; for a missing line, those on either side are.
"""

import argparse
import ast
import contextlib
import re
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from places import Bug, Finding, print_miss, print_table, timed, worker_for

PARTS = ["tuning", "tuning", "held-out", "held-out"]
CHECK = """
@check(points=1)
def {name}(student, solution):
    agree(student.{name}, solution.{name}, on=[{cases}])
"""


@dataclass(frozen=True)
class Row:
    """One statement, or the head of one, without comments and in a standard layout."""

    text: str
    line: int


def rows_of(block, depth=0):
    for node in block:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            continue
        yield Row(" " * depth + ast.unparse(node).split("\n")[0], node.lineno)
        yield from rows_of(getattr(node, "body", []), depth + 1)
        if others := getattr(node, "orelse", []):
            is_elif = isinstance(others[0], ast.If) and others[0].col_offset == node.col_offset
            if is_elif:
                first, *rest = rows_of(others, depth)
                yield from [Row(first.text.replace("if", "elif", 1), first.line), *rest]
            else:
                yield Row(" " * depth + "else:", others[0].lineno - 1)
                yield from rows_of(others, depth + 1)
        for handler in getattr(node, "handlers", []):
            yield from rows_of([handler], depth)


def forms_of(source):
    """Yields the program's rows, first as they are and then with its variables numbered."""
    with contextlib.suppress(SyntaxError):
        tree = ast.parse(source)
        yield list(rows_of(tree.body))
        for top in tree.body:
            nodes = [node for node in ast.walk(top) if isinstance(node, ast.Name | ast.arg)]
            nodes.sort(key=lambda node: (node.lineno, node.col_offset))
            own = [getattr(n, "arg", None) or n.id for n in nodes if not is_read(n)]
            numbers = {name: f"v{number}" for number, name in enumerate(dict.fromkeys(own))}
            for node in nodes:
                field = "arg" if isinstance(node, ast.arg) else "id"
                setattr(node, field, numbers.get(getattr(node, field), getattr(node, field)))
        yield list(rows_of(tree.body))


def is_read(node):
    return isinstance(getattr(node, "ctx", None), ast.Load)


def texts(rows, without=None):
    return tuple(row.text for at, row in enumerate(rows) if at != without)


def bugs_of(task):
    """Yields each different wrong program that is one line away from an accepted one."""
    whole, but_one = {}, defaultdict(dict)
    for path in sorted(task.glob("code/correct/*.py")):
        for rows in forms_of(source := path.read_text("utf-8")):
            whole.setdefault(texts(rows), source)
            for at in range(len(rows)):
                but_one[texts(rows, at)].setdefault(at, source)
    seen = set()
    for path in sorted(task.glob("code/wrong/*.py")):
        forms, fixes = list(forms_of(source := path.read_text("utf-8"))), {}
        for rows in forms:
            for at, row in enumerate(rows):
                rest = texts(rows, at)
                if right := whole.get(rest) or but_one.get(rest, {}).get(at):
                    fixes[row.line] = right
            for at, right in but_one.get(texts(rows), {}).items():
                fixes |= {row.line: right for row in rows[max(at - 1, 0) : at + 1]}
        if fixes and (form := texts(forms[-1])) not in seen:
            seen.add(form)
            yield Bug(fixes[min(fixes)], source, tuple(sorted(fixes)))


def part_of(bug):
    """Keeps the attempts that lead to one right program together, as they are much alike."""
    return PARTS[zlib.crc32("".join(texts([*forms_of(bug.right)][-1])).encode()) % len(PARTS)]


def checks_for(task, given):
    cases = defaultdict(list)
    for path in sorted(task.glob("ans/input_*.txt")):
        name, arguments = re.fullmatch(r"(\w+)\((.*)\)", path.read_text().strip()).groups()
        cases[name].append(f"({arguments},)")
    return given + "".join(CHECK.format(name=n, cases=", ".join(own)) for n, own in cases.items())


def findings_in(task, part):
    """The accepted program is the solution, since the course lets a function change its list."""
    given = "".join(path.read_text() + "\n" for path in task.glob("code/global.py"))
    by_right = defaultdict(list)
    for bug in (bug for bug in bugs_of(task) if part_of(bug) == part):
        by_right[bug.right].append(bug)
    for right, bugs in by_right.items():
        # What the course gave goes last, so that the lines keep their numbers.
        with worker_for(f"{right}\n{given}", checks_for(task, given)) as worker:
            for bug in bugs:
                lost, seconds = timed(worker, f"{bug.wrong}\n{given}", True)
                if lost and all(check.status != "missing" for check in lost):
                    yield Finding(task.name, bug, lost[0].places, seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=PARTS, default="held-out")
    parser.add_argument("--misses", action="store_true", help="show those not among the three")
    options = parser.parse_args()
    tasks = sorted(options.data.glob("question_*"))
    found = [finding for task in tasks for finding in findings_in(task, options.part)]
    for finding in found if options.misses else ():
        if not finding.is_within(3):
            print(f"\n{finding.bug.wrong.strip()}")
            print_miss(finding)
    print_table(found)


if __name__ == "__main__":
    main()
