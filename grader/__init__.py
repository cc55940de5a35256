"""The vocabulary in which an assignment's checks and known mistakes are written."""

from .reading.dice import read_dice
from .reading.tables import read_table
from .vocabulary.agree import agree
from .vocabulary.call import call, call_each
from .vocabulary.check import check, mistake, mistake_in_program
from .vocabulary.code import expect_code, read_code
from .vocabulary.expect import expect
from .vocabulary.expect_fair import expect_fair
from .vocabulary.expect_winners import expect_winners
from .vocabulary.fail import fail
from .vocabulary.follow import follow
from .vocabulary.once import once
from .vocabulary.play import play
from .vocabulary.play_rounds import play_rounds
from .vocabulary.script import script

__all__ = [
    "agree",
    "call",
    "call_each",
    "check",
    "expect",
    "expect_code",
    "expect_fair",
    "expect_winners",
    "fail",
    "follow",
    "mistake",
    "mistake_in_program",
    "once",
    "play",
    "play_rounds",
    "read_code",
    "read_dice",
    "read_table",
    "script",
]
