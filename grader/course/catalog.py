"""Finds and loads a course: the instructor's folder that holds assignments/ and solution/."""

import contextlib
import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import InputError
from ..intake.choosing import Wanted, defined_functions
from ..intake.neighbours import with_neighbours
from ..intake.notebook import Notebook, is_notebook, read_notebook
from ..intake.tree import is_clutter
from ..sandbox.program import Limits, Program
from ..text import listed
from .assignment import Assignment
from .by_hand import hand_items
from .settings import Settings, read_settings, read_text
from .starter import empty_starter, starter_for
from .today import today_for

_PACKAGE = Path(__file__).resolve().parents[1]
_NOT_DATA = ("README.md", "assignment.toml")


@dataclass(frozen=True)
class Course:
    """Gives access to one course's assignments. It reads a file only when asked for it."""

    root: Path

    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self.root.glob("assignments/*/assignment.toml"))

    def folder(self, name: str) -> Path:
        return self.root / "assignments" / name

    def settings(self, name: str) -> Settings:
        """Reads the assignment's assignment.toml, or raises with the names to choose from."""
        if name not in self.names():
            choices = f"choose {listed(self.names(), 'or')}" if self.names() else "it has none"
            raise InputError(f"The course {self.root} has no assignment {name!r}; {choices}.")
        return read_settings(self.folder(name) / "assignment.toml")

    def solutions(self, name: str) -> dict[str, Path]:
        """Returns the solution's files, by the names of the programs that students hand in."""
        settings, found = self.settings(name), {}
        folder = self.root / "solution" / (name if settings.files else "")
        for file in settings.files or [settings.file or f"{name}.py"]:
            path, notebook = folder / file, (folder / file).with_suffix(".ipynb")
            only_as_notebook = notebook.exists() and not path.exists()
            found[path.with_suffix(".py").name] = notebook if only_as_notebook else path
        return found

    def starter(self, solution: Path) -> Path:
        """Returns where the starter of one of the solution's files lies."""
        return self.root / "starter" / solution.relative_to(self.root / "solution")

    def starter_text(self, solution: Path) -> str:
        """Returns the starter that the markers give, or else a written one, or an empty one."""
        derived = starter_for(solution, solution.relative_to(self.root).as_posix())
        if derived is None and self.starter(solution).exists():
            return read_text(self.starter(solution))
        return empty_starter(solution) if derived is None else derived

    def file_names(self) -> list[str]:
        """Returns the lower-case names of all programs, skipping assignments that are faulty."""
        found = []
        for name in self.names():
            with contextlib.suppress(InputError):
                found += [file.lower() for file in self.solutions(name)]
        return found

    def private_paths(self, *others: Path) -> tuple[Path, ...]:
        """Returns the folders that no student's program may read."""
        return self.root, bundled_course().root, *(path.absolute() for path in others)

    def wanted(self, name: str) -> Wanted:
        files = tuple(self._wanted(file, path) for file, path in self.solutions(name).items())
        return replace(files[0], lab=files if self.settings(name).files else ())

    def _wanted(self, file: str, solution: Path) -> Wanted:
        """Describes the file that students should hand in, from its solution and starter."""
        code, starter = read_code(solution).text, ""
        with contextlib.suppress(InputError):  # Faulty markers are no reason not to grade.
            starter = code_in(self.starter_text(solution), solution).text
        return Wanted(file, defined_functions(code), starter=starter, prompts=code.count("input("))

    def load(self, name: str) -> Assignment:
        """Reads one assignment's settings, checks, solution and data files."""
        settings, folder, solutions = self.settings(name), self.folder(name), self.solutions(name)
        named = [name for name in (settings.suite, settings.kit_suite) if name]
        named = named or ([] if settings.by_hand else ["checks.py"])
        paths = sorted({*map(folder.joinpath, named), *folder.glob("[!.]*.py")})
        solution, program = next(iter(solutions.values())), _whole_solution(solutions)
        starter, code = self.starter(solution).parent, b"\n".join(program.files.values()).decode()
        # A module beside the solution is given to students only if starter/ has it too.
        modules = [n for n in program.files if n not in solutions and (starter / n).is_file()]
        own, in_starter = _data_files(folder), _data_files(starter)
        found = own | _data_files(solution.parent) | in_starter
        offered = {n: content for n, content in found.items() if not n.endswith((".py", ".ipynb"))}
        # Students may need one of these for a part of the program that no check runs.
        named = [n for n in in_starter if re.search(rf"""["']{re.escape(n)}["']""", code)]
        given = {name: offered[name] for name in named if name in offered}
        return Assignment(
            name=name,
            title=settings.title,
            limits=Limits(**settings.limits.model_dump()),
            solution=replace(program, given=tuple(modules)),
            folder=folder,
            modules={path.stem: read_text(path) for path in paths},
            data=own,
            suite=settings.suite,
            given=given | {name: read_text(starter / name).encode() for name in modules},
            kit_suite=settings.kit_suite,
            requires=tuple(settings.requires),
            by_hand=hand_items(settings.by_hand),
            offered=offered,
            today=today_for(settings, code),
            files=tuple(solutions) if settings.files else (),
        )


def read_code(path: Path) -> Notebook:
    return code_in(read_text(path), path)


def code_in(text: str, path: Path) -> Notebook:
    """Returns the code in one of the instructor's programs. A plain file has no cells."""
    code = read_notebook(text) if is_notebook(path) else Notebook(text, ())
    if code is None:
        raise InputError(f"{path} is damaged, and cannot be read as a notebook.")
    return code


def _whole_solution(solutions: Mapping[str, Path]) -> Program:
    """Returns the solution's files and the modules that they import. The first file is run."""
    codes = {file: read_code(path) for file, path in solutions.items()}
    files: dict[str, bytes] = {}
    for file, path in solutions.items():
        files |= with_neighbours(path.with_name(file), codes[file].text).files
    first = next(iter(solutions))
    files |= {file: code.text.encode() for file, code in codes.items()}
    return Program(first, files, codes[first].cells)


def _data_files(folder: Path) -> dict[str, bytes]:
    """Reads a folder's files, except the modules, settings and handout at its top."""
    found = {}
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        own = path.parent == folder and (path.suffix == ".py" or path.name in _NOT_DATA)
        if path.is_file() and not own and not any(map(is_clutter, relative.parts)):
            try:
                found[unicodedata.normalize("NFC", relative.as_posix())] = path.read_bytes()
            except OSError as error:
                raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    return found


def is_course(folder: Path) -> bool:
    return os.path.isdir(folder / "assignments") and os.path.isdir(folder / "solution")


def bundled_course() -> Course:
    """Returns the course that comes with the grader, from a wheel or from a checkout."""
    inside = _PACKAGE / "bundled"
    return Course(inside if inside.is_dir() else _PACKAGE.parent)


def find_course(course_folder: Path | None) -> Course:
    """Returns the course in that folder, or else the nearest one, or else the bundled one."""
    if course_folder is not None:
        if not is_course(course_folder):
            raise InputError(
                f"{course_folder} is not a course: it needs assignments/ and solution/."
            )
        return Course(course_folder.resolve())
    nearest = nearest_course()
    return Course(nearest) if nearest else bundled_course()


def nearest_course() -> Path | None:
    here = Path.cwd()
    return next(filter(is_course, [here, *here.parents]), None)
