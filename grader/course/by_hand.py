"""Reads the [by_hand] tables of assignment.toml, which name what a person marks."""

import re
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..errors import InputError
from ..results import Deduction, HandItem
from ..text import one_line

Points = Annotated[float, Field(ge=0, le=100_000, allow_inf_nan=False)]
_COLUMNS = ("id", "name", "status", "score", "max_score")  # grades.csv always has these columns


class ItemSettings(BaseModel):
    """Describes one item that is marked by hand, such as [by_hand.style]."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    points: Annotated[Points, Field(gt=0)]
    goal: str = ""
    deductions: dict[str, Points] = {}

    @model_validator(mode="after")
    def _deductions_fit(self) -> "ItemSettings":
        if len({deduction_id(text) for text in self.deductions} - {""}) < len(self.deductions):
            raise ValueError("each deduction needs words of its own")
        if any(points > self.points for points in self.deductions.values()):
            raise ValueError("no deduction can be more than its points")
        return self


def deduction_id(text: str) -> str:
    """Normalizes a deduction's words, so that the same one from two markers gets one id."""
    return " ".join(text.casefold().split()).rstrip(".")


def usable_ids(items: dict[str, ItemSettings]) -> dict[str, ItemSettings]:
    for id in items:
        if not re.fullmatch(r"[^\W\d][\w-]*", id) or id.casefold() in _COLUMNS:
            raise ValueError(f"{id!r} cannot head a column of grades.csv; use a word like style")
    return items


def hand_items(tables: Mapping[str, ItemSettings]) -> tuple[HandItem, ...]:
    return tuple(
        HandItem(id, one_line(table.goal), _as_decimal(table.points), _read_deductions(table))
        for id, table in tables.items()
    )


def _read_deductions(table: ItemSettings) -> tuple[Deduction, ...]:
    return tuple(
        Deduction(deduction_id(text), one_line(text).strip(), _as_decimal(points))
        for text, points in table.deductions.items()
    )


def _as_decimal(points: float) -> Decimal:
    return Decimal(str(points).removesuffix(".0"))


def refuse_shared_ids(items: Iterable[HandItem], checks: Collection[str]) -> None:
    for item in items:
        if item.id.casefold() in map(str.casefold, checks):
            raise InputError(
                f"{item.id} is both a check and a [by_hand] item. Remove or rename one of them."
            )
