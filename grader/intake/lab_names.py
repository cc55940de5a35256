"""Tells from a file's name which file of a lab it is."""

import re
import unicodedata
from collections.abc import Sequence

from .entry import stem

# A browser, a file manager or an LMS adds one of these to the name of a second copy.
_IN_BRACKETS = re.compile(r"\s*\(\d+\)")
_COPY_MARK = re.compile(r"([\s_-]+copy(\s*\d+)?|[ -]\d{1,2})$", re.IGNORECASE)


def named_as(file: str, lab: Sequence[str]) -> str | None:
    """Returns the lab's file that has this name, apart from case, separators and copy marks."""
    own = _IN_BRACKETS.sub("", stem(file))  # In area (2).py, the 2 is never an exercise's number.
    while True:
        same = [name for name in lab if _spelling(stem(name)) == _spelling(own)]
        if same:
            return max(same, key=lambda name: stem(name) == own)
        if (shorter := _COPY_MARK.sub("", own)) == own:
            return None
        own = shorter


def mentioned_in(file: str, lab: Sequence[str]) -> str | None:
    """Returns the one file of the lab whose name is a part of this one, as in ann_leap.py."""
    words = _words_in_name(_IN_BRACKETS.sub("", stem(file)))
    ends = range(len(words) + 1)
    runs = {_spelling(" ".join(words[start:end])) for start in ends for end in ends[start + 1 :]}
    found = {name: own for name in lab if (own := _spelling(stem(name))) in runs}
    longest = max(found, key=lambda name: len(found[name]), default=None)
    return longest if longest and all(own in found[longest] for own in found.values()) else None


def _words_in_name(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", name))
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())[:30]


def _spelling(name: str) -> str:
    """Drops separators and leading zeros, but keeps numbers apart, so that ex1-1 is not ex11."""
    return "".join(f"<{int(word)}>" if word.isdecimal() else word for word in _words_in_name(name))
