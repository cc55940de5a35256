"""Names the levels of isolation that can be asked for."""

import os
from enum import StrEnum

from ..errors import InputError


class Isolation(StrEnum):
    """Says how guests are confined. `AUTO` takes `STRICT` where that works, and else `WASM`."""

    AUTO = "auto"
    STRICT = "strict"
    WASM = "wasm"
    PORTABLE = "portable"


class NoWasmError(InputError):
    """Wasm isolation cannot be used, for the reason `why`."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why

    def __str__(self) -> str:
        way_on = "give --isolation portable, or set GRADE_ISOLATION=portable"
        return f"{self.why} For programs that you trust, {way_on}."


def level_in_environment() -> Isolation:
    """Returns the level that the user has set to stand for `AUTO`."""
    name = os.environ.get("GRADE_ISOLATION") or Isolation.AUTO
    if name not in list(Isolation):
        raise InputError(f"GRADE_ISOLATION is {name!r}, but must be one of {', '.join(Isolation)}.")
    return Isolation(name)
