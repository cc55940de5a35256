"""Names students in what the instructor is told."""

from collections.abc import Sequence

from ..text import listed


def some(names: Sequence[str]) -> str:
    """Lists at most ten names, so that a sentence stays short however large the class."""
    return listed(names, most=10)
