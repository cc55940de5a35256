"""The levels of isolation that can be asked for."""

from enum import StrEnum


class Isolation(StrEnum):
    AUTO = "auto"
    STRICT = "strict"
    PORTABLE = "portable"
