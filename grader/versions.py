"""Makes the digests that tell whether anything that a mark depends on has changed."""

import functools
import hashlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path


def digest(*parts: object) -> str:
    """Hashes values by their `repr`, which must therefore be the same in every process."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


@functools.cache
def grader_digest() -> str:
    """Hashes the grader's own files, since a checkout changes without a new version number."""
    package, total = Path(__file__).parent, hashlib.sha256()
    for parent, folders, names in os.walk(package):
        folders[:] = sorted(set(folders) - {"__pycache__", "bundled"})
        for name in sorted(name for name in names if not name.startswith(".")):
            total.update(Path(parent, name).read_bytes().replace(b"\r\n", b"\n"))
    return total.hexdigest()[:32]


def python_digest(package_folders: Iterable[str]) -> str:
    """Hashes Python's version and packages, since installing one can change a student's mark."""
    installed = {name for folder in package_folders for name in os.listdir(folder)}
    return digest(sys.version, sorted(installed - {"__pycache__"}))
