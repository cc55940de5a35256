"""Reads a time, in any language, but only where it can mean one thing."""

import contextlib
import functools
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime, time, timezone, tzinfo
from typing import Any, NamedTuple

from ..origin import Origin
from ..text import one_line, shorten

_MAX_LENGTH = 100
_ISO = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:[\d:.+-]*)?")
_YEAR_LAST = re.compile(r"(?<![\d./:-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b")
_ZONE_NAME = re.compile(r"(.*[\dMm]) (?![AP]M$)(Z|[A-Z][A-Za-z]{1,3}T|[A-Z]{3,5})")
_OFFSET = re.compile(r" ?([+-]\d\d:?(?:\d\d)?)$")
_WIDELY_WRITTEN = 60  # dateparser lists languages by their use, and so many count as common.


class Spelling(NamedTuple):
    """Says how one file writes its dates, as far as that is known."""

    day_first: bool | None = None  # This says what 01/02/2026 means.
    # These say what a word such as "lis" means, which is October in Croatian, November in Polish.
    languages: frozenset[str] = frozenset()


UNKNOWN = Spelling()


def read_time(
    text: str, spelling: Spelling = UNKNOWN, zone: tzinfo | None = None, or_day: bool = False
) -> datetime | None:
    """Parses a date and time, and returns None if it is unreadable or ambiguous.

    `zone` settles a name such as CST, which several zones share. With `or_day`, a date without a
    time means the end of that day.
    """
    text = " ".join(text.split())
    if len(text) > _MAX_LENGTH:
        return None
    named = _ZONE_NAME.fullmatch(text)
    moment, has_clock = _parsed(named[1] if named else text, spelling)
    if moment is None or not 1970 <= moment.year <= 9000:
        return None
    if not has_clock:
        return datetime.combine(moment, time(23, 59, 59)) if or_day else None
    return _in_zone_called(named[2], moment, zone) if named else moment


def spelling_of(texts: Iterable[str]) -> Spelling:
    """Tells how one file writes its dates, from all of them together."""
    texts = [" ".join(text.split()) for text in texts if len(text) <= _MAX_LENGTH]
    # A date that can be read as English tells nothing, since many languages share its names.
    readings = (_readings_by_language(_sample(text)) for text in texts if not _ISO.fullmatch(text))
    telling = [frozenset(one) for one in readings if one and "en" not in one]
    return Spelling(_day_comes_first(texts), frozenset.intersection(*telling or [frozenset()]))


def is_language(code: str) -> bool:
    from dateparser.data import language_order

    return code in language_order


def _day_comes_first(texts: Iterable[str]) -> bool | None:
    """Tells the order of day and month in one file's dates, from a day after the twelfth."""
    dates = [found for text in texts if (found := _YEAR_LAST.search(text))]
    orders = {int(date[1]) > 12 for date in dates if max(int(date[1]), int(date[3])) > 12}
    return orders.pop() if len(orders) == 1 else None


def with_time(origin: Origin, text: str, spelling: Spelling = UNKNOWN) -> Origin:
    """Sets the time of submission. An unreadable one is kept as text, for the late rule."""
    submitted = read_time(text, spelling)
    kept = "" if submitted else shorten(one_line(text).strip(), _MAX_LENGTH + 1) or "(blank)"
    return replace(origin, submitted=submitted, time_text=kept)


def _parsed(text: str, spelling: Spelling) -> tuple[datetime | None, bool]:
    """Returns the moment, and whether the text gave a time of day."""
    joined = _OFFSET.sub(r"\1", text)
    with contextlib.suppress(ValueError):
        return datetime.fromisoformat(joined), len(joined) > len("2026-11-02")
    if _ISO.fullmatch(joined) or not re.search(r"\d\d", text):
        return None, False
    day_first = spelling.day_first
    order = "YMD" if re.match(r"\d{4}", text) else "MDY" if day_first is False else "DMY"
    if date := _YEAR_LAST.search(text):
        first, mark, second, year = date.groups()
        if mark == "-" and len(year) == 2:  # the year could come first as well
            return None, False
        if mark == ".":  # nobody writes the month first with dots
            order = "DMY"
        elif day_first is None and int(first) != int(second) and max(int(first), int(second)) <= 12:
            return None, False
    readings = _readings_by_language(_sample(text))
    languages = [one for one in readings if one in spelling.languages] or list(readings)
    if len({readings[language] for language in languages}) != 1:
        return None, False
    moment, has_clock = _in_language(text, languages[0], order)
    if moment and moment.tzinfo and not _OFFSET.search(text):
        return None, False  # dateparser has guessed a zone from a word
    return moment, has_clock


def _sample(text: str) -> str:
    """Replaces a time's numbers by fixed ones, so that its words need be read only once."""
    text = _OFFSET.sub("", named[1] if (named := _ZONE_NAME.fullmatch(text)) else text)
    return re.sub(r"\d+", lambda digits: "2020" if len(digits[0]) == 4 else "10", text)


@functools.lru_cache(maxsize=4096)
def _readings_by_language(sample: str) -> dict[str, datetime]:
    """Maps the languages that can read a sample to what they make of it.

    English is tried first, then the other common languages, and then the rest. Otherwise "May"
    would be ambiguous, as it is November in Basaa.
    """
    if "10" not in sample:
        return {}
    from dateparser.data import language_order

    order = "YMD" if sample.startswith("2020") else "DMY"
    for languages in (["en"], language_order[:_WIDELY_WRITTEN], language_order[_WIDELY_WRITTEN:]):
        found = {
            one: moment for one in languages if (moment := _in_language(sample, one, order)[0])
        }
        if found:
            return found
    return {}


def _in_language(text: str, language: str, order: str) -> tuple[datetime | None, bool]:
    """Returns the moment that the text names, and whether it gives a time of day."""
    text = re.sub(r"(?i)\b([ap])\. ?m\b\.?", r"\1m", re.sub(r"(?<=\d) h (?=\d)", ":", text))
    # dateparser drops accents, but in Thai or Punjabi those are vowels that tell months apart.
    text = unicodedata.normalize("NFC", text)
    drops_accents = all(unicodedata.category(letter) != "Mn" for letter in text)
    try:
        found = _date_parser(language, order, drops_accents).get_date_data(text)
    except (ValueError, OverflowError):
        return None, False
    return found.date_obj, found.period == "time"


@functools.cache
def _date_parser(language: str, order: str, drops_accents: bool) -> Any:
    from dateparser.date import DateDataParser

    strict = {"PARSERS": ["absolute-time"], "STRICT_PARSING": True, "RETURN_TIME_AS_PERIOD": True}
    settings = {**strict, "DATE_ORDER": order, "NORMALIZE": drops_accents}
    return DateDataParser(languages=[language], settings=settings)


def _in_zone_called(name: str, moment: datetime, zone: tzinfo | None) -> datetime | None:
    """Puts the moment in the zone of that name, or returns None if that is not UTC or `zone`."""
    if moment.tzinfo:
        return moment
    if name in ("Z", "UTC", "GMT"):
        return moment.replace(tzinfo=UTC)
    # Some systems write a winter zone's name, such as EST, all year round.
    for season in (moment, datetime(moment.year, 1, 1), datetime(moment.year, 7, 1)):
        if zone and zone.tzname(season) == name and (offset := zone.utcoffset(season)) is not None:
            return moment.replace(tzinfo=timezone(offset))
    return None
