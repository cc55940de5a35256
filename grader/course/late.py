"""Works out how late a submission is, and what that costs."""

import math
from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator
from pydantic_core import PydanticKnownError

from ..errors import InputError
from ..intake.times import Spelling, is_language

_FAR = timedelta(days=300)


class LateRule(BaseModel):
    """Holds the [late] table of assignment.toml."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    zone: str | None = None  # the time zone of the times that name none
    day_first: bool | None = None  # how to read 01/02/2026
    language: str | None = None  # how to read a month's name that two languages share
    grace_minutes: float = Field(default=0, ge=0, le=100_000)
    percent_per_day: float = Field(default=0, ge=0, le=100)
    percent_if_flagged: float | None = Field(default=None, ge=0, le=100)
    due: datetime | None = Field(default=None, strict=False, validate_default=True)

    @field_validator("due", mode="before")
    @classmethod
    def _has_a_time(cls, due: object, others: ValidationInfo) -> object:
        if isinstance(due, datetime) or (isinstance(due, str) and ":" in due):
            return due
        if due is not None:
            raise ValueError("it should be a date and a time, such as 2026-10-31T20:00:00")
        if others.data.get("percent_if_flagged") is None or others.data.get("percent_per_day"):
            raise PydanticKnownError("missing")
        return None  # the LMS's flag is all that counts

    @field_validator("zone")
    @classmethod
    def _is_known(cls, zone: str | None) -> str | None:
        try:
            return None if zone is None else ZoneInfo(zone).key
        except (LookupError, ValueError, OSError):
            raise ValueError('it should name a zone, such as "America/New_York"') from None

    @field_validator("language")
    @classmethod
    def _is_a_language(cls, language: str | None) -> str | None:
        if language is not None and not is_language(language):
            raise ValueError('it should be the code of a language, such as "hr" or "pl"')
        return language

    @property
    def spelling(self) -> Spelling:
        return Spelling(self.day_first, frozenset(filter(None, [self.language])))

    @property
    def clock(self) -> tzinfo | None:
        """Returns the time zone in which the deadline is meant."""
        return ZoneInfo(self.zone) if self.zone else self.due.tzinfo if self.due else None

    def days(self, submitted: datetime, extended_to: datetime | None = None) -> int:
        """Counts the days by which the work is late. A day that has begun counts in full."""
        if (due := extended_to or self.due) is None:
            return 0
        start, end = self._comparable(due, submitted)
        grace = timedelta(minutes=self.grace_minutes)
        by_clock = end.replace(tzinfo=None) - start.replace(tzinfo=None)
        passed = end.astimezone(UTC) - start.astimezone(UTC) if end.tzinfo else by_clock
        if passed <= grace:
            return 0
        # A change to or from summer time makes these differ, and must not cost a student a day.
        return max(1, math.ceil((min(passed, by_clock) - grace) / timedelta(days=1)))

    def is_far_off(self, submitted: datetime) -> bool:
        """Says whether the time or the deadline is likely to be in the wrong year."""
        if self.due is None:
            return False
        return abs(submitted.replace(tzinfo=None) - self.due.replace(tzinfo=None)) > _FAR

    def penalty(self, days: int, earned: Decimal, max_score: Decimal) -> Decimal:
        return min(earned, max_score * days * Decimal(str(self.percent_per_day)) / 100)

    def flat_penalty(self, earned: Decimal, max_score: Decimal) -> Decimal:
        return min(earned, max_score * Decimal(str(self.percent_if_flagged or 0)) / 100)

    def _comparable(self, *times: datetime) -> list[datetime]:
        """Puts the times in the deadline's zone. Raises if only the deadline lacks a zone."""
        if zone := self.clock:
            return [t.astimezone(zone) if t.tzinfo else t.replace(tzinfo=zone) for t in times]
        if any(time.tzinfo for time in times):
            raise InputError(
                "The times have a zone and the deadline has none. In assignment.toml, "
                'add one to [late], such as zone = "America/New_York".'
            )
        return list(times)
