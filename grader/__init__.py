"""The vocabulary in which an assignment's checks and known mistakes are written."""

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
