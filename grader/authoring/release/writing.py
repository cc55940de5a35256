"""Puts a release into its folder, without losing anybody's work."""

import os
from pathlib import Path, PurePosixPath

from ...errors import InputError
from ...intake.choosing import CHECKER, KIT_SIGNS, KIT_TOOLS
from ...sandbox.scratch import remove
from .kit import Files

CONFIG = "nbgrader_config.py"  # This is never replaced, as the instructor may have their own.


def write_release(files: Files, out: Path) -> list[str]:
    """Writes the files, but never over anybody's own work. Returns the names that it skipped."""
    folders = [(out / name).parent for name in files if PurePosixPath(name).name == CHECKER]
    homes = [home for home in folders if any((home / sign).exists() for sign in KIT_SIGNS)]
    kept = []
    for name, data in files.items():
        path = out / name
        if not os.path.lexists(path) or (path.is_file() and path.read_bytes() == data):
            continue
        released_before = any(map(path.is_relative_to, homes))
        if name == CONFIG or (released_before and _is_students(name)):
            kept.append(name)
        elif not (released_before or name.endswith(".zip") or _is_our_page(path)):
            raise InputError(f"{path} exists already, so nothing was written.")
    try:
        for home in homes:
            # The earlier release, or its unpacked copy, may hold a check that is now hidden.
            for sign in [*home.glob("checker/kit.json"), *home.glob("__pycache__/*/kit.json")]:
                remove(sign.parent)
        for name in files.keys() - kept:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(files[name])
    except OSError as error:
        raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from None
    return kept


def _is_our_page(path: Path) -> bool:
    return path.suffix == ".html" and path.is_file() and b'data-part="glue"' in path.read_bytes()


def _is_students(name: str) -> bool:
    path = PurePosixPath(name)
    return len(path.parts) == 1 and path.suffix in (".py", ".ipynb") and name not in KIT_TOOLS
