"""Text as editors really save it."""

import codecs
import io
import tokenize

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")


def decode(data: bytes) -> str | None:
    """The text with plain newlines, or None if this is a document or some other binary file."""
    if data.startswith(_DOCUMENTS):
        return None
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a\x00")
    return None if "\x00" in text else text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    for half, other, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        if data[half::2].count(0) > len(data) / 4 > data[other::2].count(0) * 4:
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    try:
        declared, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        return data.decode(declared).encode().decode()
    except (SyntaxError, UnicodeError, LookupError):
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
