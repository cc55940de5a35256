"""Reads the solution that the instructor names, with the modules and data beside it."""

import ast
import importlib.metadata
import json
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...course.catalog import code_in
from ...course.settings import read_text
from ...course.starter import has_markers
from ...errors import InputError
from ...intake.decoding import decode
from ...intake.neighbours import with_neighbours
from ...intake.notebook import is_notebook
from ...sandbox.scopes import imported_modules
from ...text import one_line

_DATA_ENDINGS = (".csv", ".txt", ".json", ".tsv", ".dat")
# Code that reads a file of such a kind has these signs.
_SIGNS_OF_ENDINGS = {".json": "json", ".csv": r"csv|'[,;]'", ".tsv": r"csv|\\t"}
_LARGEST_SAMPLE = 5_000  # bytes; a larger file is data that is given, and no mere example
_LONGEST_TITLE = 60


@dataclass(frozen=True)
class SolutionFile:
    """Holds one of the files that students are to write."""

    path: Path
    text: str
    tree: ast.Module
    name: str  # in the course

    @property
    def has_markers(self) -> bool:
        return has_markers(self.text)


@dataclass(frozen=True)
class Solution:
    """Holds the files that the instructor named, and those that they need."""

    files: list[SolutionFile]
    modules: dict[str, bytes]
    data: dict[str, bytes]

    @property
    def is_lab(self) -> bool:
        return len(self.files) > 1

    @property
    def samples(self) -> dict[str, str]:
        """Returns the data files that are small enough for each script to have one like it."""
        small = (
            n
            for n in self.data
            if n.endswith(_DATA_ENDINGS) and len(self.data[n]) <= _LARGEST_SAMPLE
        )
        return {name: text for name in small if (text := decode(self.data[name]))}

    def includes(self, path: Path) -> bool:
        return any(path.resolve() == file.path.resolve() for file in self.files)

    def settings(self, name: str) -> str:
        """Returns the text of assignment.toml."""
        about = (
            "" if self.is_lab else (ast.get_docstring(self.files[0].tree) or "").partition("\n")[0]
        )
        title = one_line(about).rstrip(". ") if 0 < len(about) <= _LONGEST_TITLE else ""
        settings: dict[str, object] = {"title": title or name}
        if self.is_lab:
            settings["files"] = [file.name for file in self.files]
        elif is_notebook(self.files[0].path):
            settings["file"] = self.files[0].name
        if packages := self._required_packages():
            settings["requires"] = packages
        return "".join(
            f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in settings.items()
        )

    def _required_packages(self) -> list[str]:
        """Lists the packages that the solution imports and that Python does not come with."""
        own = {
            Path(name).parts[0].partition(".")[0]
            for name in [*self.modules, *(f.name for f in self.files)]
        }
        imports = (name for file in self.files for name in imported_modules(file.tree.body))
        names = {name.partition(".")[0] for name in imports} - own - sys.stdlib_module_names - {""}
        packages = importlib.metadata.packages_distributions() if names else {}
        return sorted({packages.get(name, [name])[0] for name in names})


def read_solution(name: str, paths: Sequence[Path]) -> Solution:
    paths = [one for path in paths for one in _programs_at(path)]
    paths = list({path.resolve(): path for path in paths}.values())
    files = [_read_solution_file(path, path.stem if paths[1:] else name) for path in paths]
    modules: dict[str, bytes] = {}
    data: dict[str, bytes] = {}
    for file in files:
        modules |= with_neighbours(file.path, code_in(file.text, file.path).text).files
        data |= _data_beside(file)
    own = {path.with_suffix(".py").name for path in paths} | {
        f"{p.name.partition('.')[0]}.py" for p in paths
    }
    return Solution(files, {n: code for n, code in modules.items() if n not in own}, data)


def _programs_at(path: Path) -> list[Path]:
    """Returns the path itself or, for a folder, the Python files in it."""
    found = sorted(path.glob("[!._]*.py")) if path.is_dir() else [path]
    if not found:
        raise InputError(f"There is no .py file in {path}.")
    return found


def _read_solution_file(path: Path, stem: str) -> SolutionFile:
    """Reads and parses one file. In the course, it is to have the name `stem`."""
    text = re.sub(r"\r\n?", "\n", read_text(path))
    try:
        tree = ast.parse(code_in(text, path).text)
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}.") from None
    return SolutionFile(path, text, tree, stem + (".ipynb" if is_notebook(path) else ".py"))


def _data_beside(file: SolutionFile) -> dict[str, bytes]:
    """Returns the files that the code names, in a comment too, unless it only writes them."""
    folder, code, found = file.path.parent, ast.unparse(file.tree), {}
    quoted = [
        n.value
        for n in ast.walk(file.tree)
        if isinstance(n, ast.Constant) and isinstance(n.value, str)
    ]
    # If it is given the name of a file to open, one beside it is such a file if it is the only
    # one, or if the code has the start of its name, as in `student_file` for students1.csv.
    endings = [one for one in _DATA_ENDINGS if re.search(_SIGNS_OF_ENDINGS.get(one, ""), code)]
    beside = sorted(path.name for path in folder.iterdir() if path.suffix in endings)
    spare = [name for name in beside if len(beside) == 1 or name[:6].lower() in code.lower()]
    spare = spare if re.search(r"\bopen\((?!'|[A-Z_]+\b)", code) else []
    for name in dict.fromkeys([*quoted, *spare, *re.findall(r"[\w/-]+\.\w{2,6}\b", file.text)]):
        is_inside = re.fullmatch(r"(\w[\w .-]{0,80}/){0,3}\w[\w .-]{0,80}", name)
        is_output = re.search(rf"(to_\w+|save\w*)\({re.escape(repr(name))}", code) or (
            f"{name!r}, 'w" in code and code.count(repr(name)) == 1
        )
        is_data = is_inside and not is_output and not name.endswith((".py", ".ipynb", ".md"))
        if is_data and (folder / name).is_file() and (folder / name).stat().st_size:
            try:
                found[name] = (folder / name).read_bytes()
            except OSError as error:
                raise InputError(f"Cannot read {folder / name}: {error.strerror}.") from None
    return found
