"""Defines one line of the report that `grade verify` prints."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    """Holds one thing that was proved or, unless it is `ok`, one fault."""

    ok: bool
    text: str
    is_warning: bool = False
