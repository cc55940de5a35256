"""An assignment as plain data, so that it can be sent to any worker."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..sandbox.program import Limits, Program


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    limits: Limits
    solution: Program
    folder: Path
    modules: Mapping[str, str]  # the source of checks.py and its neighbours, by module name
