"""Represents one student of a class, whose files have not been read yet."""

import contextlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..notes import Note
from ..origin import Origin
from ..sandbox.program import MEGABYTE
from ..text import one_line
from .tree import RefusedError, Tree

PYTHON_ENDING = re.compile(r"(\.(pyw|py3|py)){1,3}( ?\(\d{1,3}\))?(\.txt)?$", re.IGNORECASE)
# Students also hand in their programs as these, though most cannot be graded.
HANDED_IN = re.compile(r"\.(zip|rar|7z|tgz|gz|ipynb|docx?|odt|pages|rtf|pdf)$", re.IGNORECASE)
_MAX_CONTENTS = 40 * MEGABYTE

Source = Callable[[Tree], None]


@dataclass
class Entry:
    """Lists a student's files. `names` are the top-level files or folders that gave this id."""

    id: str
    names: list[str] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    origin: Origin = field(default_factory=Origin)
    notes: list[Note] = field(default_factory=list)
    doubts: list[Note] = field(default_factory=list)  # reasons to review the mark
    earlier: list["Entry"] = field(default_factory=list)  # the other attempts in the download
    # nbgrader keeps a folder for each assignment, and only one of them is to be graded.
    by_assignment: dict[str, Callable[[], "Entry"]] = field(default_factory=dict)

    def tree(self) -> Tree:
        """Lists the student's files from all of their sources."""
        tree = Tree()
        for source in self.sources:
            source(tree)
        return tree

    def contents(self) -> dict[str, bytes]:
        """Reads the student's files, the smallest first, until a size limit is reached."""
        found, room = {}, _MAX_CONTENTS
        with contextlib.suppress(RefusedError):  # grading notes the reason on the student's row
            for file in sorted(self.tree().files, key=lambda file: file.size):
                if (room := room - file.size) >= 0:
                    with contextlib.suppress(RefusedError):
                        found[str(file.path)] = file.read()
        return found


def stem(name: str) -> str:
    """Returns a file's name without its ending, even an odd one such as .py.txt or .py (1)."""
    return PYTHON_ENDING.sub("", name) if PYTHON_ENDING.search(name) else PurePosixPath(name).stem


def file_entry(path: Path) -> Entry:
    """Returns the entry of a student who is known only by one file."""

    def source(tree: Tree) -> None:
        tree.add_path(path.resolve(), PurePosixPath(path.name))

    return Entry(one_line(stem(path.name)), [path.name], [source])
