"""The little English that the readers know. It only ever makes them ask for less."""

import re

_FILLERS = """
    a an the is are was were be been it its it's that that's this there you your you're i i'm my we
    of to in on at for and or so but too very as by with from has have had do does did will
"""
_COURTESIES = """
    please sorry congratulations congrats oops well done good great nice job luck better next time
    try again wow yay thanks thank unfortunately
"""
FILLERS = frozenset(_FILLERS.split())
COURTESIES = frozenset(_COURTESIES.split())
NEGATIONS = frozenset(["not", "no", "non", "never", "neither", "nor"])
REFUSAL = re.compile(
    r"\b(invalid|error|valid|must|cannot|can't|between|out of range|please (enter|type|choose|give)"
    r"|not (an? )?(whole |real )?(number|integer|option|choice)|numbers only|only numbers)\b",
    re.IGNORECASE,
)
FAREWELL = re.compile(r"bye|thank|exit|quit|see you|game over|\bend\b|\bdone\b", re.IGNORECASE)
YES_OR_NO = re.compile(r"\by(es)?\b|\bno?\b|again|another|continue|more\b|ready", re.IGNORECASE)
_SMALL_NUMBERS = (
    "no none nothing zero exact exactly|one once first|two twice second|three third|four|five"
)
SPELLED = dict(enumerate(set(words.split()) for words in _SMALL_NUMBERS.split("|")))
