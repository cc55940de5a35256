"""Makes an assignment in which students write tests, from a test file and the module it tests."""

import ast
import itertools
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ...course.catalog import bundled_course
from ...errors import InputError
from ...judging.running.own_tests import OwnTests, Report
from ...judging.running.session import Session
from ...sandbox.box import Sandbox
from ...sandbox.isolation import Isolation
from ...sandbox.program import Limits, Program
from ..mutants import Mutant, mutants
from ..scaffold import refuse_name, refuse_taken, write_files
from .solution import read_solution

_MOST_MISTAKES = 8
_MOST_TRIED = 24
_TEST_FILE = re.compile(r"test_.*\.py|.*_test\.py")  # as pytest knows one
_CHECKS = '''from grader import check, expect_tests


@check(points=100, partial=True)
def tests(student):
    """Your tests pass on a right {module}, and catch the faulty ones."""
    expect_tests(student, of="{module}")
'''


def tests_to_be_written(name: str, paths: Sequence[Path]) -> Path | None:
    """Returns the test file if it is the only file, or the only one that has markers."""
    files = read_solution(name, paths).files
    own = [file for file in files if file.has_markers] or files
    return own[0].path if len(own) == 1 and _TEST_FILE.fullmatch(own[0].path.name) else None


def make_test_assignment(root: Path, name: str, path: Path, isolation: Isolation) -> list[str]:
    """Writes an assignment whose mistakes are planted bugs that these tests catch.

    Returns the paths that it has written.
    """
    refuse_name(name)
    solution = read_solution(name, [path])
    if len(solution.modules) != 1:
        raise InputError(f"{path} must import exactly one module that lies beside it.")
    [(module, code)], tests = solution.modules.items(), solution.files[0].text.encode()
    settings = f"title = {json.dumps(name)}\nfiles = {json.dumps([path.name])}\n"
    files = {f"solution/{name}/{path.name}": tests, f"solution/{name}/{module}": code}
    files = {
        new: data
        for new, data in files.items()
        if (root / new).resolve().parent != path.resolve().parent
    }
    refuse_taken(root, name, files)
    with (
        Sandbox(
            isolation, Limits(), [root.absolute(), path.absolute().parent, bundled_course().root]
        ) as sandbox,
        closing(Session(sandbox, Program(path.name, {path.name: tests}))) as session,
    ):
        own, right = OwnTests(session, module), Program(module, {module: code})
        if (report := own.run_on(right)).has_failed or not report.passed:
            raise InputError(f"The tests in {path} must pass on {module}, and there must be some.")
        # Good tests try each expression, but not in every way, so it gets one mistake at most.
        caught: set[tuple[str, str]] = set()
        mistakes: list[tuple[str, ast.FunctionDef]] = []
        for target, function, bug in itertools.islice(_bugs_by_turns(code.decode()), _MOST_TRIED):
            if (target, bug.code) in caught or len(mistakes) == _MOST_MISTAKES:
                continue
            report = own.run_on(replace(right, files={module: bug.source.encode()}))
            if report.has_failed:
                caught.add((target, bug.code))
            if _fails_an_assertion(report):
                mistakes.append((target, function))
    if not mistakes:
        raise InputError(f"The tests in {path} catch none of the bugs that were planted.")
    texts = {
        "assignment.toml": settings,
        "checks.py": _CHECKS.format(module=module),
        "mistakes.py": _mistakes_file(mistakes, module),
    }
    files |= {f"assignments/{name}/{file}": text.encode() for file, text in texts.items()}
    write_files(root, files)
    return sorted(files)


def _fails_an_assertion(report: Report) -> bool:
    """Says whether an assertion caught the bug. A crash would reward tests that assert nothing."""
    return report.crash is not None and report.crash.kind in ("AssertionError", "Failed")


def _plain_functions(source: str) -> dict[str, ast.FunctionDef]:
    """Returns the functions and the methods, such as Account.withdraw, that have no decorator."""
    tree = ast.parse(source)
    owners = [("", tree.body)]
    owners += [(f"{top.name}.", top.body) for top in tree.body if isinstance(top, ast.ClassDef)]
    return {
        owner + one.name: one
        for owner, body in owners
        for one in body
        if isinstance(one, ast.FunctionDef) and not one.decorator_list
    }


def _bugs_by_turns(source: str) -> Iterator[tuple[str, ast.FunctionDef, Mutant]]:
    """Yields each changed function with its bug. Each line has a turn before any has another."""
    right = {name: ast.unparse(one) for name, one in _plain_functions(source).items()}
    by_line: dict[int, list[tuple[str, ast.FunctionDef, Mutant]]] = {}
    for mutant in mutants(source):
        for name, function in _plain_functions(mutant.source).items():
            # A function that has lost a `return` gives None, which a test for False lets pass.
            code = ast.unparse(function)
            if name != "main" and code != right[name] and _returns(code) == _returns(right[name]):
                by_line.setdefault(mutant.line, []).append((name, function, mutant))
    for turn in itertools.zip_longest(*by_line.values()):
        yield from filter(None, turn)


def _returns(code: str) -> int:
    return len(re.findall(r"(?m)^ *return\b", code))


def _mistakes_file(mistakes: list[tuple[str, ast.FunctionDef]], module: str) -> str:
    """Returns the text of mistakes.py, with each faulty function as a known mistake."""
    parts = ["from __future__ import annotations\n\nfrom grader import mistake"]
    for number, (target, function) in enumerate(mistakes, 1):
        function.name = f"{function.name.strip('_')}_bug_{number}"
        hint = f"Do your tests try all that the handout says of {target}?"
        declared = f'@mistake("{target}", hint="{hint}", file="{module}")'
        parts.append(f"{declared}\n{ast.unparse(function)}")
    return "\n\n\n".join(parts) + "\n"
