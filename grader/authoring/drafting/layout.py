"""Lays out the files of a new assignment, apart from its checks."""

from pathlib import Path

from ...course.starter import has_markers, make_starter, starter_for
from ...intake.notebook import is_notebook
from .markers import with_markers
from .solution import Solution
from .tasks import is_program


def laid_out(root: Path, name: str, solution: Solution) -> dict[str, bytes]:
    """Returns the files by their paths in the course. A solution in its place stays as it is."""
    inside = f"{name}/" if solution.is_lab else ""
    texts = {f"assignments/{name}/assignment.toml": solution.settings(name)}
    for file in solution.files:
        path, marked = f"solution/{inside}{file.name}", file.text
        if is_notebook(file.path):
            starter = starter_for(file.path, str(file.path))
        else:
            marked = marked if has_markers(marked) else with_markers(marked, is_program(file.tree))
            starter = make_starter(marked, str(file.path)) if has_markers(marked) else None
        texts[path] = file.text if solution.includes(root / path) else marked
        texts |= {f"starter/{inside}{file.name}": starter} if starter else {}
    files = {path: text.encode() for path, text in texts.items()}
    files |= {f"solution/{inside}{module}": code for module, code in solution.modules.items()}
    given = solution.modules | solution.data
    return files | {f"starter/{inside}{file}": content for file, content in given.items()}


def to_be_written(root: Path, files: dict[str, bytes], solution: Solution) -> dict[str, bytes]:
    """Leaves out what the course already has, such as a module that another assignment shares."""

    def is_there(path: Path, data: bytes) -> bool:
        return solution.includes(path) or (path.is_file() and path.read_bytes() == data)

    return {name: data for name, data in files.items() if not is_there(root / name, data)}
