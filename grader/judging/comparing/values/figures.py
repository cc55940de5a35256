"""Compares figures made of marks, such as a hollow square, by where each mark stands."""

import math
from collections.abc import Sequence

from ..screens.lines import Line


def has_the_same_gaps(got: Sequence[Line], due: Sequence[Line]) -> bool | None:
    """Returns whether both steps show the same figure, or None if the due one has no gaps."""
    figure = _figure_in(due)
    has_gaps = any(row[-1] >= len(row) for row in figure)
    return _figure_in(got) == figure if has_gaps else None


def _figure_in(lines: Sequence[Line]) -> list[list[int]]:
    """Returns the columns of the marks in each row, from the first worked-out row to the last.

    They are scaled down, so that a space may follow each mark. Labelled rows make no figure.
    """
    bars = [line for line in lines if line.has_only_marks]
    worked_out = [at for at, line in enumerate(bars) if any(t.is_value for t in line.tokens)]
    texts = [line.text for line in bars[worked_out[0] : worked_out[-1] + 1]] if worked_out else []
    rows = [[at for at, sign in enumerate(text.strip()) if sign != " "] for text in texts]
    scale = math.gcd(*(at for row in rows for at in row)) or 1
    return [[at // scale for at in row] for row in rows]
