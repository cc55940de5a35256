"""Finds out which of a course's data files the solution needs, by running the checks on it."""

from collections.abc import Mapping
from dataclasses import replace

from ..course.assignment import Assignment
from ..errors import GraderError, InputError
from ..sandbox.box import Sandbox
from ..sandbox.file_uses import FileUses
from ..sandbox.program import MEGABYTE
from ..text import listed
from .opened import Look
from .preparation import PreparedAssignment

MAX_GIVEN_BYTES = 64 * MEGABYTE
_SMALL = 100_000  # bytes; a larger file is offered empty until the solution reads it


def with_needed_files(
    assignment: Assignment, sandbox: Sandbox, seed: int, opened: set[Look]
) -> Assignment:
    """Returns the assignment with the data that it needs, and with nothing on offer any more."""
    if not (offered := assignment.offered):
        return assignment

    def with_data(files: Mapping[str, bytes]) -> Assignment:
        _refuse_too_much(files)
        solution = replace(assignment.solution, files={**files, **assignment.solution.files})
        given = {n: data for n, data in assignment.given.items() if n in files or n not in offered}
        return replace(assignment, solution=solution, given=given, offered={})

    def passes(files: Mapping[str, bytes], uses: FileUses) -> bool:
        try:
            PreparedAssignment(with_data(files), sandbox, seed, uses=uses, opened=opened)
        except GraderError:
            return False
        return True

    code = "\n".join([assignment.solution.source, *assignment.modules.values()])
    files = {name: data if len(data) <= _SMALL else b"" for name, data in offered.items()}
    while True:
        has_passed = passes(files, uses := FileUses())
        filled = {name: offered[name] for name in files if name in uses.read}
        # What an earlier run left may also have kept this one from going on.
        left = {name for name in files if _is_output(name, uses) and name not in uses.read}
        if uses.listed:  # It would read whatever is on offer, so only a name can choose a file.
            left |= {name for name in files if name.partition("/")[0] not in code}
        others = {name: data for name, data in (files | filled).items() if name not in left}
        is_whole = has_passed and not uses.listed and filled.items() <= files.items()
        is_settled = others == files or is_whole
        files = others
        if is_settled:
            break
    needed = {n: offered[n] for n in files if n in uses.read or n in assignment.given}
    for name in sorted(needed):
        is_own_output = name in uses.written and name not in assignment.given
        if is_own_output or name in uses.supplied:
            without = {other: data for other, data in needed.items() if other != name}
            if name not in uses.read or passes(without, FileUses()):
                needed = without
    samples = {n: offered[n] for n in assignment.given if n in uses.supplied and n not in needed}
    return replace(with_data(needed), samples=samples)


def _is_output(name: str, uses: FileUses) -> bool:
    return any(name == path or name.startswith(f"{path}/") for path in uses.written)


def _refuse_too_much(files: Mapping[str, bytes]) -> None:
    if (size := sum(map(len, files.values()))) > MAX_GIVEN_BYTES:
        largest = sorted(files, key=lambda name: -len(files[name]))
        raise InputError(
            f"A program can be given {MAX_GIVEN_BYTES // MEGABYTE} MB of files, but the solution "
            f"needs {size / MEGABYTE:.1f} MB: {listed(largest, most=3)}."
        )
