"""Exports the functions with which an author writes an assignment's checks and known mistakes."""

from .judging.games.dice import read_dice
from .judging.games.expect_winners import expect_winners
from .judging.games.follow import follow
from .judging.games.play_rounds import play_rounds
from .judging.games.tables import read_table
from .judging.vocabulary.agree import agree
from .judging.vocabulary.call import call, call_each
from .judging.vocabulary.check import check, mistake, mistake_in_program
from .judging.vocabulary.code import expect_code, read_code
from .judging.vocabulary.expect import expect
from .judging.vocabulary.expect_fair import expect_fair
from .judging.vocabulary.fail import fail
from .judging.vocabulary.once import once
from .judging.vocabulary.play import play
from .judging.vocabulary.script import script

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
