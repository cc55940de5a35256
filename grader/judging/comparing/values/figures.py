"""Compares figures made of marks, such as a hollow square, by where each mark stands."""

import math
from collections.abc import Sequence

from ..screens.lines import Kind, Line

Figure = list[list[int]]  # the columns of the marks in each row


def figure_in(lines: Sequence[Line]) -> Figure:
    """Returns the lines from the first worked-out row of marks to the last, at the smallest scale.

    So it does not matter whether a space follows each mark. Labelled rows make no figure.
    """
    bars = [line for line in lines if all(token.kind is Kind.BAR for token in line.tokens)]
    worked_out = [at for at, line in enumerate(bars) if any(t.is_value for t in line.tokens)]
    texts = [line.text for line in bars[worked_out[0] : worked_out[-1] + 1]] if worked_out else []
    rows = [[at for at, sign in enumerate(text.strip()) if sign != " "] for text in texts]
    scale = math.gcd(*(at for row in rows for at in row)) or 1
    return [[at // scale for at in row] for row in rows]


def has_gaps(figure: Figure) -> bool:
    return any(row[-1] >= len(row) for row in figure)
