"""The levels of isolation that can be asked for."""

from enum import StrEnum


class Isolation(StrEnum):
    """`AUTO` takes the strictest that works here."""

    AUTO = "auto"
    STRICT = "strict"
    PORTABLE = "portable"
