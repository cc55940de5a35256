"""Takes floats for 0 where they are next to nothing beside a function's other results.

The sine of 180 degrees is 1e-16 by one formula and 6e-17 by another, and both mean 0.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...sandbox import nested
from ...sandbox.replies import Outcome
from .arrays import cells_of
from .values import LARGEST_REST, same


def rest_limit(dues: Sequence[Outcome]) -> float:
    """Returns the size below which a float among these results can only be a rounding rest."""
    floats = [one for due in set(dues) for one in nested.found(_plain(due.value), float)]
    return LARGEST_REST * min(max(map(abs, filter(math.isfinite, floats)), default=0), 1)


def without_rounding_rests(
    gots: list[Outcome], dues: Sequence[Outcome], limit: float
) -> list[Outcome]:
    """Returns the outcomes, with the solution's value where the two differ only below `limit`."""

    def blank(number: float) -> Any:
        return ... if type(number) is not bool and abs(number) < limit else number

    def blanked(outcome: Outcome) -> Any:
        return nested.replaced(_plain(outcome.value), (int, float), blank)

    return [
        replace(got, value=due.value) if same(blanked(got), blanked(due), None) else got
        for got, due in zip(gots, dues, strict=True)
    ]


def _plain(value: Any) -> Any:
    """Returns an array or a table as a dictionary of its parts, and any other value as it is."""
    return vars(cells) if (cells := cells_of(value)) else value
