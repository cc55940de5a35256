"""Says which paths a guest may read. Every level of isolation enforces this one policy."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from pathlib import Path

_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/dev/urandom", "/dev/random")


def package_folders() -> list[str]:
    """Lists where packages are installed. It ignores `sys.path`, which may name any folder."""
    folders = [*site.getsitepackages(), *map(sysconfig.get_path, ("purelib", "platlib"))]
    if site.ENABLE_USER_SITE:
        folders.insert(0, site.getusersitepackages())
    return _existing_real_paths(folders)


def read_rules(hidden: Iterable[Path]) -> dict[str, bool]:
    """Says of some paths whether they may be read. Any other path follows its nearest parent."""
    python = [
        *map(sysconfig.get_path, ("stdlib", "platstdlib")),
        os.path.join(sys.base_prefix, "DLLs"),
    ]
    libraries = _existing_real_paths([*_SYSTEM_LIBRARIES, Path(sys.base_prefix, "lib")])
    zones = (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)
    packages = package_folders()

    # Any Python on this machine may have a copy of the grader, and so of the solutions.
    other_pythons = [path for folder in libraries for path in Path(folder).glob("python*")]
    other_packages = [Path(folder, "site-packages") for folder in python]
    graders = [Path(__file__).parents[1], *(Path(folder, "grader") for folder in packages)]

    rules = dict.fromkeys(libraries, True)
    rules |= dict.fromkeys(_existing_real_paths([*other_pythons, *other_packages]), False)
    rules |= dict.fromkeys(_existing_real_paths([*python, *packages, *zones, *_SYSTEM_FILES]), True)
    rules |= dict.fromkeys([*_existing_real_paths(graders), *map(os.path.realpath, hidden)], False)
    return rules


def permits(rules: Mapping[str, bool], path: str) -> bool:
    """Says whether the rule of the path, or of its nearest parent with one, allows it."""
    path = os.path.realpath(path)
    while path not in rules:
        if (parent := os.path.dirname(path)) == path:
            return False
        path = parent
    return rules[path]


def _existing_real_paths(paths: Iterable[str | Path]) -> list[str]:
    return list(dict.fromkeys(os.path.realpath(p) for p in paths if p and os.path.exists(p)))
