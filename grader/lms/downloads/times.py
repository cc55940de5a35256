"""Reads times only where they can mean one thing. It does not depend on the machine's locale."""

import re
from datetime import datetime

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)
}
_WORDED = re.compile(
    r"(?:[a-z]+day,? )?(?:(?P<month>[a-z]+)\.? (?P<day>\d\d?)|(?P<day2>\d\d?)\.? (?P<month2>[a-z]+)"
    r"\.?),? (?P<year>\d{4}),? (?P<hour>\d\d?)[:_]?(?P<minute>\d\d) ?(?:(?P<half>[ap])\.?m\.?)?"
)
_ISO = re.compile(r"(\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|GMT|[+-][\d:]+)?")


def worded_time(text: str) -> datetime | None:
    """Such as "Sep 14, 2026 907 PM" or "Monday, 14 September 2026, 21:07"."""
    found = _WORDED.fullmatch(" ".join(text.lower().split()))
    month = found and _MONTH_NUMBERS.get(found["month"] or found["month2"])
    if not found or not month:
        return None
    hour, day = int(found["hour"]), int(found["day"] or found["day2"])
    if found["half"]:
        if hour > 12:
            return None
        hour = hour % 12 + 12 * (found["half"] == "p")
    try:
        return datetime(int(found["year"]), month, day, hour, int(found["minute"]))
    except ValueError:
        return None


def iso_time(text: str) -> datetime | None:
    """Such as "2026-10-01 12:00:00.000000 UTC". Names such as CST stand for several zones."""
    found = _ISO.fullmatch(text.strip())
    if not found:
        return None
    try:
        return datetime.fromisoformat(found[1] + re.sub("UTC|GMT", "Z", found[2] or ""))
    except ValueError:
        return None
