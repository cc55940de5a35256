"""Tells attempts apart where two downloads lie in one folder. A later upload has a higher id."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ....intake.entry import PYTHON_ENDING
from .suffixes import without_suffix


class Upload(NamedTuple):
    """Describes one of a student's files."""

    attachment: int
    file: str
    late: bool


def replaced(uploads: Sequence[Upload], file_names: Collection[str]) -> set[Upload]:
    """Returns the uploads that a later upload has replaced."""
    names = {upload.file for upload in uploads}

    def own_name(upload: Upload) -> str:
        """Drops Canvas's suffix from `part-1.py` only if `part.py` is a known name."""
        short = without_suffix(upload.file)
        return short if short in names or short.lower() in file_names else upload.file

    latest = {own_name(upload): upload for upload in sorted(uploads)}
    older = set(uploads) - set(latest.values())
    # Unless a program came twice, `data.txt` and `data-1.txt` may well be two files.
    if not any(_is_work(upload.file) for upload in older):
        last_of_name = {upload.file: upload for upload in sorted(uploads)}
        older = set(uploads) - set(last_of_name.values())
    # All files of one attempt have the same late flag.
    last = max(uploads)
    if any(_is_work(upload.file) and upload.late == last.late for upload in uploads):
        older |= {upload for upload in uploads if upload.late != last.late}
    return older


def _is_work(name: str) -> bool:
    return bool(PYTHON_ENDING.search(name)) or name.lower().endswith((".ipynb", ".zip"))
