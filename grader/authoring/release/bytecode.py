"""Copies bytecode into a copy of our code, such as a kit, to save the time of compiling it."""

import contextlib
import shutil
from importlib.util import cache_from_source
from pathlib import Path

import charset_normalizer

from .kit import PACKAGE


def lend_bytecode(folder: Path) -> None:
    """Gives the packages that were copied into `folder` what this Python has compiled of them."""
    for package in (PACKAGE, Path(charset_normalizer.__file__).parent):
        for copy in (folder / package.name).rglob("*.py"):
            original = package.parent / copy.relative_to(folder)
            with contextlib.suppress(OSError):  # the original may not have been compiled
                if copy.read_bytes() == original.read_bytes():
                    Path(compiled := cache_from_source(str(copy))).parent.mkdir(exist_ok=True)
                    shutil.copyfile(cache_from_source(str(original)), compiled)
                    shutil.copystat(original, copy)  # bytecode names the time of its source
