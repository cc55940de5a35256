"""Defines the record of something on the student's screen that seems to be false."""

from typing import NamedTuple

from ..screens.lines import Token
from ..screens.moments import Moment


class Suspect(NamedTuple):
    """Holds a token that seems false, and the solution's token in that place if there is one.

    `is_sure` says that it stands in the solution's own sentence or equation, and so is a mistake.
    """

    moment: Moment
    got: Token
    due: Token | None = None
    is_sure: bool = False
