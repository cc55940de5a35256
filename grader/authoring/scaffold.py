"""Writes a new assignment: a small working one, or a copy of another."""

import keyword
import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..course.catalog import Course, bundled_course
from ..course.settings import read_text
from ..course.starter import starter_for
from ..errors import InputError
from ..text import listed

_TEMPLATE = Course(Path(__file__).with_name("template")), "example"


def scaffold(root: Path, name: str, source: str | None) -> list[str]:
    """Writes the assignment and returns its paths. If any of them exists, it writes nothing."""
    refuse_name(name)
    course, original = _TEMPLATE
    if source is not None:
        course, original = _course_with(source, Course(root)), source
    files = _files_of_copy(course, original, name)
    refuse_taken(root, name, files)
    write_files(root, files)
    return list(files)


def refuse_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z][\w-]{0,60}", name, re.ASCII) or keyword.iskeyword(name):
        raise InputError(f"{name!r} cannot name an assignment: use letters, digits, _ and -.")
    if name in sys.stdlib_module_names:
        raise InputError(f"A file called {name}.py would hide Python's own {name}; choose another.")


def refuse_taken(root: Path, name: str, paths: Iterable[str]) -> None:
    for taken in [f"assignments/{name}", *paths]:
        if os.path.lexists(root / taken):
            raise InputError(f"{root / taken} exists already, so nothing was written.")


def write_files(root: Path, files: Mapping[str, bytes]) -> None:
    try:
        for path, data in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            with (root / path).open("xb") as file:
                file.write(data)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from None


def _course_with(name: str, own: Course) -> Course:
    bundled = bundled_course()
    courses = [own, bundled, Course(bundled.root / "examples" / "semester")]
    for course in courses:
        if name in course.names():
            return course
    names = sorted({name for course in courses for name in course.names()})
    raise InputError(f"There is no assignment {name!r} to copy; choose {listed(names, 'or')}.")


def _files_of_copy(course: Course, original: str, name: str) -> dict[str, bytes]:
    """Returns the files of an assignment's copy under another name, by their paths."""
    folder, files = course.folder(original), {}
    solutions, is_lab = list(course.solutions(original).values()), course.settings(original).files
    for solution in solutions:
        copy = f"{name}/{solution.name}" if is_lab else f"{name}{solution.suffix}"
        files[f"solution/{copy}"] = read_text(solution).encode()
        if (starter := starter_for(solution, str(solution))) is not None:
            files[f"starter/{copy}"] = starter.encode()
    for module, code in course.load(original).solution.files.items() if is_lab else ():
        if Path(module).stem not in (one.stem for one in solutions):  # such as one to be tested
            files[f"solution/{name}/{module}"] = code
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            data = path.read_bytes()
            if path.name in ("README.md", "assignment.toml") and not is_lab:
                data = re.sub(rf"\b{re.escape(solution.name)}", copy, read_text(path)).encode()
            files[f"assignments/{name}/{path.relative_to(folder).as_posix()}"] = data
    return files
