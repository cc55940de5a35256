"""Gets the files of Pyodide's distribution, from the folder GRADE_PYODIDE or by one download."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

import pooch
from platformdirs import user_cache_path

from ...errors import GraderError

# Snapshots rest on options that Pyodide calls private, so the version is exact.
VERSION = "314.0.8"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"
DIGESTS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    LOCK: "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}


def cache_folder() -> Path:
    return user_cache_path("dice-grader", appauthor=False) / "wasm" / VERSION


def pyodide_file(name: str, sha256: str = "") -> Path:
    """Returns one of Pyodide's own files, or a package with the digest that the lock file gives."""
    sha256 = sha256 or DIGESTS[name]
    if not (folder := os.environ.get("GRADE_PYODIDE")):
        return _download_once(name, sha256)
    if not (path := Path(folder, name).resolve()).is_file():
        raise GraderError(f"GRADE_PYODIDE names {folder}, which has no {name}")
    # Whoever fills the folder may list builds of their own in its lock file.
    if name != LOCK and hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
        raise GraderError(f"{path} is not the file of Pyodide {VERSION}")
    return path


def _download_once(name: str, sha256: str) -> Path:
    try:
        path = pooch.retrieve(ADDRESS + name, sha256, name, cache_folder(), progressbar=True)
    except ValueError:
        raise GraderError(f"{ADDRESS}{name} is not the file of Pyodide {VERSION}") from None
    except OSError as error:
        raise GraderError(f"{ADDRESS}{name} was not downloaded ({type(error).__name__})") from None
    return Path(path).resolve()


def built_packages() -> dict[str, Any]:
    """Returns the entries of the lock file, one for each package that Pyodide has built."""
    try:
        return dict(json.loads(pyodide_file(LOCK).read_bytes())["packages"])
    except (ValueError, LookupError, TypeError):
        raise GraderError(f"{pyodide_file(LOCK)} is damaged") from None
