"""Gathers what was handed in beside a program: its modules and its data."""

import sys
from collections.abc import Sequence
from pathlib import PurePosixPath

from ..notes import Note, NoteKind
from ..sandbox.program import MEGABYTE
from .choosing import Candidate
from .entry import PYTHON_ENDING
from .notebook import is_notebook
from .tree import File

MAX_DATA_BYTES = 8 * MEGABYTE


def files_beside(
    folder: PurePosixPath, sources: Sequence[Candidate], files: Sequence[File], notes: list[Note]
) -> dict[str, bytes]:
    """Returns the decoded sources and the data files in the folder, by their paths from there."""
    texts = {source.file: source.text for source in sources if not source.cells}
    contents: dict[str, bytes] = {}
    room = MAX_DATA_BYTES
    for file in sorted(files, key=lambda file: file.size):
        if folder not in file.path.parents or is_notebook(file.path):
            continue
        name = str(file.path.relative_to(folder))
        if file in texts:
            contents.setdefault(PYTHON_ENDING.sub(".py", name), texts[file].encode())
        elif file.size <= room:
            contents[name] = file.read()
            room -= file.size
        elif len(notes) < 10:
            notes.append(NoteKind.DATA_TOO_LARGE.of(file.path))
    return contents


def main_name(file_stem: str) -> str:
    """Adds _ to a name such as `random`, under which a program would import itself."""
    return f"{file_stem}_.py" if file_stem in sys.stdlib_module_names else f"{file_stem}.py"
