"""Reads assignment.toml."""

import difflib
import tomllib
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from ..errors import InputError
from ..intake.decoding import decode
from .late import LateRule


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class LimitSettings(_Table):
    seconds: float = Field(default=2, gt=0, le=3600)
    memory_mb: int = Field(default=1024, ge=64, le=1_000_000)


class LateSettings(_Table):
    due: datetime = Field(strict=False)
    zone: str | None = None
    grace_minutes: float = Field(default=0, ge=0, le=100_000)
    percent_per_day: float = Field(default=0, ge=0, le=100)

    @field_validator("due", mode="before")
    @classmethod
    def _has_a_time(cls, due: object) -> object:
        if isinstance(due, datetime) or (isinstance(due, str) and ":" in due):
            return due
        raise ValueError("it should be a date and a time, such as 2026-10-31T20:00:00")

    @field_validator("zone")
    @classmethod
    def _is_known(cls, zone: str) -> str:
        try:
            return ZoneInfo(zone).key
        except (LookupError, ValueError, OSError):
            raise ValueError('it should name a zone, such as "America/New_York"') from None


class Settings(_Table):
    title: str = Field(min_length=1)
    file: str | None = Field(default=None, pattern=r"^[^/\\]+\.py$")
    suite: str | None = Field(default=None, pattern=r"^[^/\\]+\.py$")
    limits: LimitSettings = LimitSettings()
    late: LateSettings | None = None
    harmless: dict[str, Annotated[str, Field(pattern=r"\S")]] = {}

    def late_rule(self) -> LateRule | None:
        return LateRule(**dict(self.late)) if self.late else None


def read_text(path: Path) -> str:
    """One of the instructor's files, in whichever encoding their editor saved it."""
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if text is None:
        raise InputError(f"{path} is not a plain text file.")
    return text


def read_settings(path: Path) -> Settings:
    try:
        return Settings.model_validate(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        # A misspelt key also leaves the right one missing; the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise InputError(f"{path}: {_in_words(first)}.") from None


def _in_words(fault: Mapping[str, Any]) -> str:
    key = ".".join(map(str, fault["loc"]))
    if fault["type"] == "missing":
        return f"the setting {key} is required"
    if fault["loc"][0] == "harmless":
        return f"{key} needs a reason, as text"
    if fault["type"] == "string_pattern_mismatch":
        return f"{key} must be a file name that ends in .py, not {fault['input']!r}"
    if fault["type"] != "extra_forbidden":
        given = fault["input"] if isinstance(fault["input"], date) else repr(fault["input"])
        rule = fault["msg"].removeprefix("Value error, ").replace("Input", "it", 1)
        return f"{key} is {given}, but {rule}"
    known = [*Settings.model_fields, *(f"limits.{name}" for name in LimitSettings.model_fields)]
    known += [f"late.{name}" for name in LateSettings.model_fields]
    near = difflib.get_close_matches(key, known, 1)
    advice = f"did you mean {near[0]}" if near else f"the settings are {', '.join(known)}"
    return f"there is no setting {key} ({advice}{'?' if near else ''})"
