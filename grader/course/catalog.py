"""Finds and loads a course: the instructor's folder that holds assignments/ and solution/."""

import contextlib
import os
import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import InputError
from ..intake.choosing import Wanted, defined_functions
from ..intake.neighbours import with_neighbours
from ..intake.tree import is_clutter
from ..sandbox.program import Limits
from ..text import listed
from .assignment import Assignment
from .by_hand import hand_items
from .settings import Settings, read_settings, read_text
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
        if name not in self.names():
            choices = f"choose {listed(self.names(), 'or')}" if self.names() else "it has none"
            raise InputError(f"The course {self.root} has no assignment {name!r}; {choices}.")
        return read_settings(self.folder(name) / "assignment.toml")

    def solution(self, name: str) -> Path:
        return self.root / "solution" / (self.settings(name).file or f"{name}.py")

    def file_names(self) -> list[str]:
        """Returns the name of each assignment's program, skipping those with faulty settings."""
        found = []
        for name in self.names():
            with contextlib.suppress(InputError):
                found.append(self.solution(name).name)
        return found

    def private_paths(self, *others: Path) -> tuple[Path, ...]:
        """Returns the folders that no student's program may read."""
        return self.root, bundled_course().root, *(path.absolute() for path in others)

    def wanted(self, name: str) -> Wanted:
        solution = self.solution(name)
        return Wanted(solution.name, defined_functions(read_text(solution)))

    def load(self, name: str) -> Assignment:
        settings, folder, solution = self.settings(name), self.folder(name), self.solution(name)
        named = [name for name in (settings.suite, settings.kit_suite) if name] or ["checks.py"]
        paths = sorted({*map(folder.joinpath, named), *folder.glob("[!.]*.py")})
        program = with_neighbours(solution, read_text(solution))
        starter, code = self.root / "starter", b"\n".join(program.files.values()).decode()
        # A module beside the solution is given to students only if starter/ has it too.
        modules = [n for n in program.files if n != program.main and (starter / n).is_file()]
        own, in_starter = _data_files(folder), _data_files(starter)
        found = own | _data_files(solution.parent) | in_starter
        offered = {name: content for name, content in found.items() if not name.endswith(".py")}
        # Students may need one of these for a part of the program that no check runs.
        named = [n for n in in_starter if re.search(rf"""["']{re.escape(n)}["']""", code)]
        given = {name: offered[name] for name in named if name in offered}
        return Assignment(
            name,
            settings.title,
            Limits(**settings.limits.model_dump()),
            replace(program, given=tuple(modules)),
            folder,
            {path.stem: read_text(path) for path in paths},
            own,
            settings.suite,
            given | {name: read_text(starter / name).encode() for name in modules},
            settings.kit_suite,
            tuple(settings.requires),
            hand_items(settings.by_hand),
            offered,
            today=today_for(settings, code),
        )


def _data_files(folder: Path) -> dict[str, bytes]:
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


def find_course(chosen: Path | None) -> Course:
    if chosen is not None:
        if not is_course(chosen):
            raise InputError(f"{chosen} is not a course: it needs assignments/ and solution/.")
        return Course(chosen.resolve())
    nearest = nearest_course()
    return Course(nearest) if nearest else bundled_course()


def nearest_course() -> Path | None:
    here = Path.cwd()
    return next(filter(is_course, [here, *here.parents]), None)
