"""Puts a release into its folder, without losing anybody's work."""

import os
from pathlib import Path, PurePosixPath

from ...errors import InputError
from ...kit.kit import FOLDER
from ...sandbox.scratch import remove
from .kit import Files

CONFIG = "nbgrader_config.py"  # the instructor may have written their own


def write_release(files: Files, out: Path) -> list[str]:
    """Writes the files, but never over anybody's own work. Returns those that it left alone."""
    checkers = [out / name for name in files if name.endswith(f"{FOLDER}/kit.json")]
    homes = [marker.parents[1] for marker in checkers if marker.exists()]
    kept = []
    for name, data in files.items():
        path = out / name
        if not os.path.lexists(path) or (path.is_file() and path.read_bytes() == data):
            continue
        released_before = any(map(path.is_relative_to, homes))
        if name == CONFIG or (released_before and _is_students(name)):
            kept.append(name)
        elif not (released_before or name.endswith(".zip")):
            raise InputError(f"{path} exists already, so nothing was written.")
    try:
        for home in homes:
            remove(home / FOLDER)  # the earlier release may hold a check that is now hidden
        for name in files.keys() - kept:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(files[name])
    except OSError as error:
        raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from None
    return kept


def _is_students(name: str) -> bool:
    path = PurePosixPath(name)
    return len(path.parts) == 1 and path.suffix == ".py" and path.stem not in ("check", "conftest")
