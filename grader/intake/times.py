"""Reads times only where they can mean one thing. It does not depend on the machine's locale."""

import re
from datetime import datetime

from dateutil import parser

# A month's name, a year, and last a time, whose colon a file's name may have lost.
_WORDED = re.compile(r"(.*[a-z]{3}.*\b\d{4},? \d\d?)[:_]?(\d\d ?(?:[ap]\.?m\.?)?)")
_ISO = re.compile(r"(\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|GMT|[+-][\d:]+)?")


def worded_time(text: str) -> datetime | None:
    """Such as "Sep 14, 2026 907 PM" or "Monday, 14 September 2026, 21:07"."""
    if not (found := _WORDED.fullmatch(" ".join(text.lower().split()))):
        return None
    try:
        # What the text leaves out comes from the default, and so differs between these.
        defaults = datetime(2000, 1, 1), datetime(2001, 3, 30)
        [time] = {parser.parse(f"{found[1]}:{found[2]}", default=one) for one in defaults}
    except (ValueError, OverflowError):
        return None
    return time


def iso_time(text: str) -> datetime | None:
    """Such as "2026-10-01 12:00:00.000000 UTC". Names such as CST stand for several zones."""
    found = _ISO.fullmatch(text.strip())
    try:
        return parser.isoparse(found[1] + re.sub("UTC|GMT", "Z", found[2] or "")) if found else None
    except ValueError:
        return None
