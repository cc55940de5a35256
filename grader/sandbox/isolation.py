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


def level_in_environment() -> Isolation:
    """Returns the level that the user has set to stand for `AUTO`."""
    name = os.environ.get("GRADE_ISOLATION") or Isolation.AUTO
    if name not in list(Isolation):
        raise InputError(f"GRADE_ISOLATION is {name!r}, but must be one of {', '.join(Isolation)}.")
    return Isolation(name)
