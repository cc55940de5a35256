"""Makes untrusted text safe to show, and puts counts and lists into words."""

import os.path
import re
from collections.abc import Sequence

ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[c78])")
# This matches control characters except tab and newline, marks that reorder text, and surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def without_escapes(text: str) -> str:
    """Removes a terminal's codes for colours and cursor movements."""
    return ESCAPE_SEQUENCE.sub("", text) if "\x1b" in text else text


def printable(text: str) -> str:
    return _UNSAFE.sub("\ufffd", without_escapes(text).replace("\r\n", "\n").replace("\r", "\n"))


def one_line(text: str) -> str:
    return re.sub(r"[\n\t]", " ", printable(text))


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def common_start(one: str, other: str) -> int:
    """How many characters the two texts begin alike."""
    return len(os.path.commonprefix([one, other]))  # noqa: RUF071


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], word: str = "and", most: int | None = None) -> str:
    """Joins items as in "a, b and c". Those beyond the first `most` are only counted."""
    if most is not None and len(items) > most:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def as_text(data: bytes | None) -> str | None:
    """Decodes a file that a program wrote, with plain newlines. Returns None if it is not UTF-8."""
    try:
        return None if data is None else re.sub(r"\r+\n?", "\n", data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return None
