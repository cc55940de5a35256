"""Turns the bytes of a file into text, in whichever encoding an editor saved it."""

import contextlib
import tokenize

from charset_normalizer import from_bytes

_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_USUAL = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str | None:
    """Returns the text with plain newlines, or None for a document or an unknown encoding."""
    # The library's own search for a coding line would also take `open(p, encoding="cp1252")`.
    best = from_bytes(
        data, cp_isolation=_encodings_for(data), threshold=1.0, preemptive_behaviour=False
    ).best()
    text = str(best).lstrip("\ufeff").rstrip("\x1a\x00")
    if best is None or "\x00" in text or data.startswith(_DOCUMENTS):
        return None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encodings_for(data: bytes) -> list[str]:
    """Lists the encodings to try for a file.

    UTF-8 is tried even if the file declares another, since editors convert a file and keep its
    coding line.
    """
    with contextlib.suppress(SyntaxError):  # the first lines are not UTF-8, and declare nothing
        declared, _ = tokenize.detect_encoding(iter(data.splitlines(keepends=True)).__next__)
        if not declared.startswith("utf-8"):
            return ["utf_8", declared]
    return _USUAL


def is_recoded(data: bytes, text: str) -> bool:
    """Returns whether `text` has characters outside ASCII that were not read as UTF-8."""
    return any(letter.encode() not in data for letter in set(text) if not letter.isascii())
