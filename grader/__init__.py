"""The vocabulary in which an assignment's checks and known mistakes are written."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .checking.agreement import agree
    from .checking.fairness import expect_fair
    from .checking.game import play
    from .checking.rubric import check, mistake
    from .checking.screen import read_dice, read_table
    from .checking.vocabulary import call, call_each, expect, fail

__all__ = [
    "agree",
    "call",
    "call_each",
    "check",
    "expect",
    "expect_fair",
    "fail",
    "mistake",
    "play",
    "read_dice",
    "read_table",
]

_HOMES = ("rubric", "vocabulary", "agreement", "fairness", "game", "screen")


def __getattr__(name: str) -> object:
    """Each is imported on first use, so that `grade --help` need not wait for the engine."""
    for home in _HOMES if name in __all__ else ():
        if found := vars(importlib.import_module(f".checking.{home}", __name__)).get(name):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
