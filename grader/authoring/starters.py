"""Works out the starter of each file that students write, a module beside the solution included."""

from pathlib import Path

from ..course.assignment import Assignment
from ..course.catalog import Course, code_in
from ..course.starter import has_markers
from ..intake.entry import stem
from ..intake.neighbours import imported_names


def written_files(course: Course, assignment: Assignment) -> dict[str, Path]:
    """Returns the solution's files that students write, by their names in a program."""
    own = course.solutions(assignment.name)
    folder, files = next(iter(own.values())).parent, assignment.solution.files
    modules = [name for name in files if name.endswith(".py") and name not in own]
    return own | {name: folder / name for name in modules if has_markers(files[name].decode())}


def starter_code(course: Course, assignment: Assignment) -> dict[str, bytes]:
    """Returns each starter as the Python that would be graded."""
    paths = written_files(course, assignment)
    return {n: code_in(course.starter_text(p), p).text.encode() for n, p in paths.items()}


def modules_left_out(course: Course, assignment: Assignment) -> list[str]:
    """Lists the solution's modules that a starter imports, but that students do not get."""
    starters = starter_code(course, assignment)
    imported = imported_names(b"\n".join(starters.values()).decode())
    others = assignment.solution.files.keys() - starters.keys() - assignment.given.keys()
    return sorted(name for name in others if name.endswith(".py") and stem(name) in imported)
