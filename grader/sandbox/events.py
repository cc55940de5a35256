"""Defines the events of a run's screen: its prints, and the answers that were typed."""

import itertools
import zlib
from enum import IntEnum
from typing import Any, NamedTuple

from .wire import WireError


class Source(IntEnum):
    """Says where a part of a print's text came from."""

    FIXED = 0  # The text stands in quotes in the statement that printed it.
    PICKED = 1  # The text is a literal of the program's, chosen by a variable or a condition.
    WORKED_OUT = 2  # The text is anything else, such as a result or an answer shown again.


class Part(NamedTuple):
    """Describes a stretch of a print's text. `hole` numbers the expression that produced it.

    For a text that was picked from a table, `others` are the digests of the table's other texts.
    """

    length: int
    source: Source
    hole: int = 0
    others: tuple[str, ...] = ()


def digest_of(text: str) -> str:
    """Returns a checksum, by which a kit can know the solution's texts without revealing them."""
    return f"{zlib.crc32(text.casefold().encode(errors='replace')):08x}"


class Event(NamedTuple):
    """Holds one print, or one answer.

    `stream` is "out" or "err" for a print, "echo" for an answer, "aside" for a reply to a pause,
    and "eof" for Ctrl-D. Only the prints of an observed run have a place and parts. `site` tells
    apart the calls that stand on one line.
    """

    stream: str
    text: str
    file: str = ""
    line: int = 0
    site: int = 0
    parts: tuple[Part, ...] = ()
    goes_on: bool = False  # it is the rest of the print with which the last message ended

    @property
    def is_print(self) -> bool:
        return self.stream in ("out", "err")

    @property
    def fixed_texts(self) -> list[str]:
        ends = itertools.accumulate(part.length for part in self.parts)
        pairs = zip(self.parts, ends, strict=True)
        return [self.text[end - p.length : end] for p, end in pairs if p.source is Source.FIXED]

    @classmethod
    def read(cls, data: Any) -> "Event":
        """Reads an event as a guest sent it, or raises `WireError` for any other shape."""
        match data:
            case [str(stream), str(text)]:
                return cls(stream, text)
            case [str(stream), str(text), str(file), int(line), int(site), list(given), bool(rest)]:
                parts = tuple(map(_read_print_part, given))
                if sum(part.length for part in parts) == (len(text) if parts else 0):
                    return cls(stream, text, file[:300], line, site, parts, rest)
        raise WireError("not an event")


def _read_print_part(data: Any) -> Part:
    match data:
        case [int(length), 0 | 1 | 2 as source, int(hole), list(others)] if length > 0:
            return Part(length, Source(source), hole, tuple(map(str, others)))
    raise WireError("not a part of a print")
