"""Exports the functions with which an author writes an assignment's checks and known mistakes.

Each is imported when it is first asked for, since most commands need few of them or none.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
    from .judging.vocabulary.expect_tests import expect_tests
    from .judging.vocabulary.fail import fail
    from .judging.vocabulary.once import once
    from .judging.vocabulary.play import play
    from .judging.vocabulary.script import new_turtle, script

__all__ = [
    "agree",
    "call",
    "call_each",
    "check",
    "expect",
    "expect_code",
    "expect_fair",
    "expect_tests",
    "expect_winners",
    "fail",
    "follow",
    "mistake",
    "mistake_in_program",
    "new_turtle",
    "once",
    "play",
    "play_rounds",
    "read_code",
    "read_dice",
    "read_table",
    "script",
]

_MODULES = {
    "read_dice": ".judging.games.dice",
    "expect_winners": ".judging.games.expect_winners",
    "follow": ".judging.games.follow",
    "play_rounds": ".judging.games.play_rounds",
    "read_table": ".judging.games.tables",
    "agree": ".judging.vocabulary.agree",
    "call": ".judging.vocabulary.call",
    "call_each": ".judging.vocabulary.call",
    "check": ".judging.vocabulary.check",
    "mistake": ".judging.vocabulary.check",
    "mistake_in_program": ".judging.vocabulary.check",
    "expect_code": ".judging.vocabulary.code",
    "read_code": ".judging.vocabulary.code",
    "expect": ".judging.vocabulary.expect",
    "expect_fair": ".judging.vocabulary.expect_fair",
    "expect_tests": ".judging.vocabulary.expect_tests",
    "fail": ".judging.vocabulary.fail",
    "new_turtle": ".judging.vocabulary.script",
    "once": ".judging.vocabulary.once",
    "play": ".judging.vocabulary.play",
    "script": ".judging.vocabulary.script",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted([*globals(), *__all__])
