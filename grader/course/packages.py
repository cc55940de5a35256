"""Checks that the packages which an assignment `requires` are installed."""

import importlib.metadata
import importlib.util
import re
from collections.abc import Iterable

from ..errors import InputError
from ..text import listed


def name_in(requirement: str) -> str:
    """Returns the package's name from a requirement such as numpy>=2."""
    return re.split(r"[^\w.-]", requirement)[0].lower()


def is_installed(requirement: str) -> bool:
    """Looks the package up both by its import name and by the name that pip knows."""
    name = name_in(requirement)
    return bool(
        importlib.util.find_spec(name.replace(".", "_"))
        or any(importlib.metadata.distributions(name=name))
    )


def how_to_install(requirements: Iterable[str]) -> str:
    words = (one if name_in(one) == one.lower() else f'"{one}"' for one in requirements)
    return f"python -m pip install {' '.join(words)}"


def require_packages(requirements: Iterable[str]) -> None:
    if absent := [one for one in requirements if not is_installed(one)]:
        raise InputError(
            f"This assignment needs {listed(list(map(name_in, absent)))}, which this Python does "
            f"not have. To get that, run:\n    {how_to_install(absent)}"
        )
