"""Decides which of a student's files is the program."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..notes import Note, NoteKind
from ..sandbox.names import plain
from ..sandbox.program import MEGABYTE
from ..text import listed
from .decoding import decode, is_recoded
from .entry import PYTHON_ENDING, Entry, stem
from .neighbours import imported_names
from .notebook import MAX_NOTEBOOK_BYTES, is_notebook, read_notebook
from .tree import MAX_SOURCE_BYTES, File, RefusedError

CHECKER = "checker.pyz"
KIT_SIGNS = (CHECKER, "checker/kit.json")  # Every student kit, of any release, has one of these.
KIT_TOOLS = ("check.py", "conftest.py", "checker.py")
_DEF = re.compile(r"^[ \t]*def[ \t]+(\w+)", re.MULTILINE)
_COPY_MARKS = re.compile(r"[ \d()-]|copy")
_MAX_SOURCES_BYTES = 10 * MEGABYTE
_MAX_NOTEBOOKS = 100
_NEVER_CODE = (".ipynb", ".md", ".html", ".htm", ".json")


@dataclass(frozen=True)
class Wanted:
    """Says what a submission to one assignment looks like: its file name and its functions."""

    file: str
    functions: frozenset[str]
    lab: tuple["Wanted", ...] = ()  # each file of a lab
    starter: str = ""  # the code that students are given to fill in
    prompts: int = 0  # how many calls of `input` the solution has


@dataclass(frozen=True, eq=False)
class Candidate:
    """Holds the text of a file that could be the program."""

    file: File
    text: str
    cells: tuple[tuple[int, int], ...] = ()
    is_recoded: bool = False  # it has text outside ASCII, and was not UTF-8

    @property
    def stem(self) -> str:
        return stem(self.file.path.name)

    def name_match(self, wanted: Wanted) -> int:
        """Returns 2 for exactly the wanted name, 1 for a name like "Yahtzee (1).PY", and else 0."""
        if self.file.path.name == wanted.file:
            return 2
        own, due = plain(self.stem), plain(stem(wanted.file))
        return int(own.startswith(due) and not _COPY_MARKS.sub("", own[len(due) :]))

    def share(self, wanted: Wanted) -> float:
        """Returns the fraction of the assignment's functions that this file defines."""
        return len(defined_functions(self.text) & wanted.functions) / max(1, len(wanted.functions))


def defined_functions(text: str) -> frozenset[str]:
    return frozenset(map(plain, _DEF.findall(text))) - {"main"}


def students_part(files: list[File]) -> list[File]:
    """Keeps only starter/ from a clone of a course, since the rest holds the answers."""
    folders = {folder for file in files for folder in file.path.parents}
    beside = {folder.parent for folder in folders if folder.name in ("starter", "assignments")}
    clones = [folder for folder in beside if folder / "solution" in folders]
    return [
        file
        for file in files
        if all(file.path.is_relative_to(c / "starter") for c in clones if c in file.path.parents)
    ]


def without_kit(files: list[File]) -> list[File]:
    """Leaves out the files of a student kit, which many students hand in whole."""
    homes = [
        file.path.parents[sign.count("/")]
        for file in files
        for sign in KIT_SIGNS
        if file.path.match(sign)
    ]
    tools = [home / name for home in homes for name in (*KIT_TOOLS, CHECKER, "checker")]
    return [file for file in files if not any(map(file.path.is_relative_to, tools))]


def candidates(files: list[File], wanted: Wanted | None = None) -> list[Candidate]:
    """Reads the Python files and notebooks, or else any text that defines a wanted function."""
    python = [file for file in files if PYTHON_ENDING.search(file.path.name)]
    for file in python:
        if file.size > MAX_SOURCE_BYTES:
            limit = MAX_SOURCE_BYTES // MEGABYTE
            raise RefusedError(NoteKind.SOURCE_TOO_LARGE.of(file.path, limit))
    if found := read_texts(python) + _notebook_candidates(files):
        return found
    if wanted is None:
        return []
    others = [f for f in files if f.size <= MAX_SOURCE_BYTES and f.path.suffix not in _NEVER_CODE]
    return [other for other in read_texts(others[:10]) if other.share(wanted)]


def _notebook_candidates(files: list[File]) -> list[Candidate]:
    found = []
    for file in [file for file in files if is_notebook(file.path)][:_MAX_NOTEBOOKS]:
        if file.size <= MAX_NOTEBOOK_BYTES:
            notebook = read_notebook(decode(file.read()) or "")
            if notebook and len(notebook.text) <= MAX_SOURCE_BYTES:
                found.append(Candidate(file, notebook.text, notebook.cells))
    return found


def read_texts(files: list[File]) -> list[Candidate]:
    """Decodes the files, leaving out those that are not text. Too much in all is refused."""
    if sum(file.size for file in files) > _MAX_SOURCES_BYTES:
        limit = _MAX_SOURCES_BYTES // MEGABYTE
        raise RefusedError(NoteKind.TOO_MUCH_PYTHON.of(limit))
    return [
        Candidate(file, text, is_recoded=is_recoded(data, text))
        for file in files
        if (text := decode(data := file.read())) is not None
    ]


def choose(found: list[Candidate], wanted: Wanted) -> tuple[Candidate, list[Candidate]]:
    """Returns the likeliest program, and the other files that could be it just as well."""
    if len(found) == 1:
        return found[0], []
    imports = {c: imported_names(c.text) - {c.stem} for c in found if not is_test(c)}
    helpers = set().union(*imports.values())
    shares = {c: c.share(wanted) for c in found}
    by_stem = {c.stem: share for c, share in sorted(shares.items(), key=lambda pair: pair[1])}
    # A file gets credit for the functions that it imports, since it is the one that runs them.
    credit = {c: max([shares[c], *(by_stem.get(n, 0) for n in imports.get(c, ()))]) for c in found}

    def rank(c: Candidate) -> tuple[object, ...]:
        named = c.name_match(wanted)
        return named, not is_test(c), credit[c], c.stem not in helpers, -len(c.file.path.parts)

    best = max(found, key=rank)

    def is_rival(c: Candidate) -> bool:
        if c.text == best.text or c.stem in helpers - {best.stem} or is_test(c):
            return False
        as_likely = not best.name_match(wanted) and credit[c] == credit[best]
        return bool(c.name_match(wanted)) or credit[c] >= 0.4 or as_likely

    return best, list(filter(is_rival, found))


def several_programs(main: Candidate, rivals: Sequence[Candidate]) -> Note:
    others = listed([str(rival.file.path) for rival in rivals[:5]])
    return NoteKind.SEVERAL_PROGRAMS.of(main.file.path, others)


def is_test(candidate: Candidate) -> bool:
    """Returns whether a file's name is that of a test or a tool, and not of a program."""
    name = candidate.stem.lower()
    tool = name in ("check", "conftest", "setup", "__init__", "test", "tests")
    return tool or name.startswith("test_") or name.endswith(("_test", "_tests"))


def resemblance(entry: Entry, wanted: Mapping[str, Wanted]) -> dict[str, float]:
    """Scores how much the entry looks like a submission to each assignment."""
    found: list[Candidate] = []
    with contextlib.suppress(RefusedError):
        found = candidates(students_part(without_kit(entry.tree().files)))

    def likeness(candidate: Candidate, one: Wanted) -> float:
        # Dividing by the union keeps an assignment apart from a later one that extends it.
        own = defined_functions(candidate.text)
        overlap = len(own & one.functions) / max(1, len(own | one.functions))
        return overlap + bool(candidate.name_match(one)) / 4

    return {
        name: sum(max((likeness(c, file) for c in found), default=0) for file in one.lab or [one])
        for name, one in wanted.items()
    }
