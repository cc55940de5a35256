"""Reads assignment.toml."""

import difflib
import tomllib
from collections.abc import Mapping
from datetime import date
from pathlib import Path, PurePath
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from ..errors import InputError
from ..intake.choosing import KIT_TOOLS
from ..intake.decoding import decode
from ..sandbox.program import Limits
from .by_hand import ItemSettings, usable_ids
from .late import LateRule

PythonFile = Annotated[str, Field(pattern=r"^[^/\\]+\.py$")]
ProgramFile = Annotated[str, Field(pattern=r"^[^/\\]+\.(py|ipynb)$")]
MAX_LAB_FILES = 50


def _usable_files(files: list[str]) -> list[str]:
    """Returns a lab's files, unless they are too many, repeat or clash with the kit's own."""
    names = [PurePath(file).with_suffix(".py").name.casefold() for file in files]
    if not 0 < len(files) <= MAX_LAB_FILES:
        raise ValueError(f"a lab has 1 to {MAX_LAB_FILES} files, and this one has {len(files)}")
    for file, name in zip(files, names, strict=True):
        if names.count(name) > 1:
            raise ValueError(f"{file} is named twice")
        if name in KIT_TOOLS:
            raise ValueError(f"the student kit needs the name {name} for itself")
    return files


class LimitSettings(BaseModel):
    """Holds the [limits] table of assignment.toml."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    seconds: float = Field(default=Limits.seconds, gt=0, le=3600)
    memory_mb: int = Field(default=Limits.memory_mb, ge=64, le=1_000_000)


class Settings(BaseModel):
    """Holds the whole of assignment.toml."""

    model_config = LimitSettings.model_config

    title: str = Field(min_length=1)
    file: ProgramFile | None = None
    files: Annotated[list[ProgramFile], AfterValidator(_usable_files)] = []
    suite: PythonFile | None = None
    kit_suite: PythonFile | None = None
    requires: list[Annotated[str, Field(pattern=r"^\w[\w.-]*([<>=!~ ][\w<>=!~ .,*]*)?$")]] = []
    limits: LimitSettings = LimitSettings()
    today: date | None = None
    late: LateRule | None = None
    harmless: dict[str, Annotated[str, Field(pattern=r"\S")]] = {}
    by_hand: Annotated[dict[str, ItemSettings], AfterValidator(usable_ids)] = {}


def read_text(path: Path) -> str:
    """Reads one of the instructor's files, in whichever encoding their editor saved it."""
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if text is None:
        raise InputError(f"{path} is not a plain text file.")
    return text


def read_settings(path: Path) -> Settings:
    """Reads assignment.toml, or raises an `InputError` that words its first fault."""
    try:
        settings = Settings.model_validate(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        # A misspelt key also leaves the right one missing; the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise InputError(f"{path}: {_in_words(first)}.") from None
    if settings.file and settings.files:
        raise InputError(f"{path}: give either file or files, and not both.")
    return settings


def _in_words(fault: Mapping[str, Any]) -> str:
    """Turns one of Pydantic's validation errors into a sentence for the instructor."""
    key = ".".join(map(str, fault["loc"]))
    if fault["type"] == "missing":
        return f"the setting {key} is required"
    if fault["loc"][0] == "harmless":
        return f"{key} needs a reason, as text"
    if fault["loc"][0] == "requires":
        return 'requires is a list of packages, as in requires = ["numpy"]'
    if fault["loc"] == ("files",):
        rule = fault["msg"].removeprefix("Value error, ")
        is_list = fault["type"] == "value_error"
        return f"in files, {rule}" if is_list else 'files is a list, as in files = ["leap.py"]'
    if fault["loc"][0] == "by_hand" and fault["type"] == "value_error":
        return f"in [{key}], {fault['msg'].removeprefix('Value error, ')}"
    if fault["loc"][0] == "by_hand" and len(fault["loc"]) < 3:
        return "an item that is marked by hand needs a table of its own, as in [by_hand.style]"
    if fault["type"] == "string_pattern_mismatch":
        return f"{key} must be a file name that ends in .py, not {fault['input']!r}"
    if fault["type"] == "model_type":
        return f"{key} is {fault['input']!r}, but it should be a table, as in [{key}]"
    if fault["type"] != "extra_forbidden":
        given = fault["input"] if isinstance(fault["input"], date) else repr(fault["input"])
        rule = fault["msg"].removeprefix("Value error, ").replace("Input", "it", 1)
        return f"{key} is {given}, but {rule}"
    known = [*Settings.model_fields, *(f"limits.{name}" for name in LimitSettings.model_fields)]
    known += [f"late.{name}" for name in LateRule.model_fields]
    if fault["loc"][0] == "by_hand":
        known = [f"by_hand.{fault['loc'][1]}.{name}" for name in ItemSettings.model_fields]
    near = difflib.get_close_matches(key, known, 1)
    advice = f"did you mean {near[0]}" if near else f"the settings are {', '.join(known)}"
    return f"there is no setting {key} ({advice}{'?' if near else ''})"
