"""Packs a Gradescope autograder: the grader itself, one assignment, and the two scripts."""

import importlib.metadata
from dataclasses import replace

from ...course.assignment import Assignment
from ...course.catalog import Course
from ...sandbox.program import Limits
from ...zips import zipped
from .kit import PACKAGE, Files, template

_SCRIPTS = ("setup.sh", "run_autograder")
GUEST_MEMORY_MB = 512  # the default container has 768, which the grader shares


def with_container_limits(assignment: Assignment) -> Assignment:
    """Lowers the default memory limit, so that a program reaches it before the container's."""
    if assignment.limits.memory_mb != Limits().memory_mb:
        return assignment
    return replace(assignment, limits=replace(assignment.limits, memory_mb=GUEST_MEMORY_MB))


def gradescope_files(course: Course, assignment: Assignment) -> Files:
    needs = importlib.metadata.requires("dice-grader") or []
    needs = [*(need for need in needs if "extra ==" not in need), *assignment.requires]
    if "gradescope_utils" in "".join(assignment.modules.values()):
        needs.append("gradescope-utils")
    files = {name: template(name) for name in _SCRIPTS}
    files["requirements.txt"] = "".join(f"{need}\n" for need in needs).encode()
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE)
        if path.is_file() and not {"bundled", "__pycache__"} & set(name.parts):
            files[f"grader/{name.as_posix()}"] = path.read_bytes()
    own = {
        "assignment.toml": (course.folder(assignment.name) / "assignment.toml").read_bytes(),
        **{f"{name}.py": text.encode() for name, text in assignment.modules.items()},
        **assignment.data,
    }
    files |= {f"assignments/{assignment.name}/{name}": data for name, data in own.items()}
    solutions = course.solutions(assignment.name)
    home = next(iter(solutions.values())).parent.relative_to(course.root / "solution")
    solution = {
        name: data for name, data in assignment.solution.files.items() if name not in solutions
    }
    solution |= {path.name: path.read_bytes() for path in solutions.values()}
    files |= {("solution" / home / name).as_posix(): data for name, data in solution.items()}
    files |= {("starter" / home / name).as_posix(): data for name, data in assignment.given.items()}
    return {"autograder.zip": zipped(files, executable=_SCRIPTS, compress=True)}
