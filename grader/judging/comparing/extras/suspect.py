"""Defines the record of something on the student's screen that seems to be false."""

from typing import NamedTuple

from ..screens.lines import Token
from ..screens.moments import Moment


class Suspect(NamedTuple):
    """Holds a token that seems false, and the solution's token in that place if there is one.

    It `is_sure` to be false if it stands in the solution's own sentence or equation.
    """

    moment: Moment
    got: Token
    due: Token | None = None
    is_sure: bool = False
