"""Reads assignment.toml, with Pydantic's core alone: the rest would slow every `grade FILE`."""

import difflib
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from pydantic_core import CoreSchema, SchemaValidator, ValidationError
from pydantic_core import core_schema as schema

from ..errors import InputError
from ..intake.decoding import decode
from ..sandbox.program import Limits
from .late import LateRule

Keys = dict[str, CoreSchema]


@dataclass(frozen=True)
class Settings:
    title: str
    file: str | None = None
    suite: str | None = None
    limits: Limits = field(default_factory=Limits)
    late: LateRule | None = None
    harmless: dict[str, str] = field(default_factory=dict)


def _with_a_time(due: object) -> object:
    if isinstance(due, datetime) or (isinstance(due, str) and ":" in due):
        return due
    raise ValueError("it should be a date and a time, such as 2026-10-31T20:00:00")


def _known_zone(zone: str) -> str:
    try:
        return ZoneInfo(zone).key
    except (LookupError, ValueError, OSError):
        raise ValueError('it should name a zone, such as "America/New_York"') from None


def _table(make: Callable[..., object], keys: Keys, required: str = "") -> CoreSchema:
    fields = {key: schema.typed_dict_field(keys[key], required=key == required) for key in keys}
    table = schema.typed_dict_schema(fields, extra_behavior="forbid", config={"strict": True})
    return schema.no_info_after_validator_function(lambda values: make(**values), table)


_PYTHON_FILE = schema.str_schema(pattern=r"^[^/\\]+\.py$")
_LIMITS: Keys = {
    "seconds": schema.float_schema(gt=0, le=3600),
    "memory_mb": schema.int_schema(ge=64, le=1_000_000),
}
_LATE: Keys = {
    "due": schema.no_info_before_validator_function(
        _with_a_time, schema.datetime_schema(strict=False)
    ),
    "zone": schema.no_info_after_validator_function(_known_zone, schema.str_schema()),
    "grace_minutes": schema.float_schema(ge=0, le=100_000),
    "percent_per_day": schema.float_schema(ge=0, le=100),
}
_SETTINGS: Keys = {
    "title": schema.str_schema(min_length=1),
    "file": _PYTHON_FILE,
    "suite": _PYTHON_FILE,
    "limits": _table(Limits, _LIMITS),
    "late": _table(LateRule, _LATE, required="due"),
    "harmless": schema.dict_schema(values_schema=schema.str_schema(pattern=r"\S")),
}
_VALIDATOR = SchemaValidator(_table(Settings, _SETTINGS, required="title"))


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
        settings: Settings = _VALIDATOR.validate_python(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        # A misspelt key also leaves the right one missing; the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise InputError(f"{path}: {_in_words(first)}.") from None
    return settings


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
    known = [*_SETTINGS, *(f"limits.{n}" for n in _LIMITS), *(f"late.{n}" for n in _LATE)]
    near = difflib.get_close_matches(key, known, 1)
    advice = f"did you mean {near[0]}" if near else f"the settings are {', '.join(known)}"
    return f"there is no setting {key} ({advice}{'?' if near else ''})"
