"""Text as editors really save it."""

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")


def decode(data: bytes) -> str | None:
    """The text with plain newlines, or None if this is a document or some other binary file."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    declared = any_specified_encoding(b"\n".join(data[:500].splitlines()[:2])) or "utf_8"
    # Of those that fit, the first wins: a few accents are too little to tell them apart by.
    order = ["utf_8", "utf_32", "utf_16", declared, "cp1252", "mac_roman"]
    allowed = [*order, "utf_16_le", "utf_16_be"]
    fits = from_bytes(data, cp_isolation=allowed, threshold=100, preemptive_behaviour=False)
    for fit in sorted(fits, key=lambda fit: [*order, fit.encoding].index(fit.encoding)):
        text = str(fit).lstrip("\ufeff").rstrip("\x1a\x00")
        if "\x00" not in text and not data.startswith(_DOCUMENTS):
            return text.replace("\r\n", "\n").replace("\r", "\n")
    return None
