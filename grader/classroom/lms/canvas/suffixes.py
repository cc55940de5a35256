"""Undoes Canvas's renaming of a student's second `hw1.py` to `hw1-1.py`."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from ....intake.decoding import decode
from ....intake.entry import PYTHON_ENDING
from ....intake.tree import MAX_SOURCE_BYTES, Tree

_UUID = re.compile(r"-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SUFFIX = re.compile(rf"(?<=.)({_UUID.pattern}|-[1-9][0-9]*)(?=(\.\w+){{0,2}}$)")


def without_suffix(name: str) -> str:
    return _SUFFIX.sub("", name, count=1)


def drop_suffixes(tree: Tree, file_names: Collection[str]) -> None:
    """Drops a suffix where the shorter name is wanted. `lab-4.py` may be the student's choice."""
    uploads = [file for file in tree.files if len(file.path.parts) == 2]
    if all(without_suffix(file.path.name) == file.path.name for file in uploads):
        return
    programs = [file for file in uploads if PYTHON_ENDING.search(file.path.name)]
    code = "\n".join(decode(f.read()) or "" for f in programs if f.size <= MAX_SOURCE_BYTES)
    claims = Counter(without_suffix(file.path.name) for file in uploads)

    def is_wanted(name: str, short: str) -> bool:
        if short.lower() in file_names or _UUID.search(name):
            return True
        module = re.escape(PYTHON_ENDING.sub("", short))
        imported = re.search(rf"\b(import|from)\b.*\b{module}\b", code)
        return bool(imported) or (short in code and name not in code)

    for index, file in enumerate(tree.files):
        short = without_suffix(file.path.name)
        if file in uploads and claims[short] == 1 and is_wanted(file.path.name, short):
            tree.files[index] = replace(file, path=file.path.with_name(short))
