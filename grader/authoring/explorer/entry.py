"""Carries out the grader's request to find cases for some tasks of one solution.

The request and the reply are plain data, which `cases/exploring.py` describes.
"""

import ast
import json

from .explorer import Explorer, Message
from .running.redirecting import redirecting_io
from .running.runner import Runner
from .selection import Selection


def explore(request_file: str) -> list[Message]:
    """Searches for each task's cases, tries the planted bugs on them, and returns the reply."""
    with open(request_file, encoding="utf-8") as file:
        request = json.load(file)
    with redirecting_io(request["source"]):
        explorer = Explorer(request["source"], request["examples"], request["samples"])
        selections = []
        for task in request["tasks"]:
            pool = explorer.search(task)
            if not task["name"] and not request["checks_program"]:
                pool.cases = {}
            selections.append(Selection(pool, explorer.example_cases(pool)))
        first_lines = _first_lines_of_statements(ast.parse(request["source"]))
        for number, (line, source) in enumerate(request["bugs"]):
            # What a bug does to a picture cannot be seen here.
            bug = None if explorer.makes_pictures else Runner(source, is_traced=False)
            if request["offers"]:
                for selection in selections:
                    selection.offer_cases_for(number, bug, first_lines.get(line, 0))
            elif bug:
                _add_case_unless_caught(selections, bug, first_lines.get(line, 0))
        return [selection.as_message(request["others"]) for selection in selections]


def _first_lines_of_statements(tree: ast.Module) -> dict[int, int]:
    """Returns for each line the first line of its statement, where a `Trace` reports that."""
    classes = [top for top in tree.body if isinstance(top, ast.ClassDef)]
    untraced = [*tree.body, *(node for owner in classes for node in owner.body)]
    return {
        line: node.lineno
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt) and node not in untraced
        for line in range(node.lineno, (node.end_lineno or 0) + 1)
    }


def _add_case_unless_caught(selections: list[Selection], bug: Runner, line: int) -> None:
    """Adds a case that catches the bug, if none does. A function gets it before its callers."""
    if not any(selection.catches(bug, line) for selection in reversed(selections)):
        for selection in reversed(selections):
            if selection.add_case_for(bug, line):
                return
        for selection in selections:
            selection.add_guess_for(bug, line)
