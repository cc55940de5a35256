"""Names the levels of isolation that can be asked for."""

from enum import StrEnum


class Isolation(StrEnum):
    """Says how guests are confined. `AUTO` takes the strictest level that works here."""

    AUTO = "auto"
    STRICT = "strict"
    PORTABLE = "portable"
