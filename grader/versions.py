"""Digests that tell whether anything has changed that a mark depends on."""

import functools
import hashlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path


def digest(*parts: object) -> str:
    """Of plain values, whose `repr` is the same in every process."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


@functools.cache
def grader_digest() -> str:
    """Of the code itself, because a checkout changes without a new version number."""
    package, total = Path(__file__).parent, hashlib.sha256()
    for parent, folders, names in os.walk(package):
        folders[:] = sorted(set(folders) - {"__pycache__", "bundled"})
        for name in sorted(name for name in names if not name.startswith(".")):
            total.update(Path(parent, name).read_bytes().replace(b"\r\n", b"\n"))
    return total.hexdigest()[:32]


def python_digest(package_folders: Iterable[str]) -> str:
    """Installing a package that a student imports changes that student's mark."""
    installed = {name for folder in package_folders for name in os.listdir(folder)}
    return digest(sys.version, sorted(installed - {"__pycache__"}))
