"""The vocabulary in which an assignment's checks and known mistakes are written."""

from .marking.rubric import check, mistake
from .reading.tables import read_dice, read_table
from .vocabulary.agree import agree
from .vocabulary.expect import call, call_each, expect, fail
from .vocabulary.expect_fair import expect_fair
from .vocabulary.play import play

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
