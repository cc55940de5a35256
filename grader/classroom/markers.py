"""Compares the markers, so that the instructor can notice a harsh one."""

from decimal import Decimal
from statistics import mean
from typing import NamedTuple

from ..results import Results


class MarkerMean(NamedTuple):
    """Sums up one marker's work on one item."""

    item: str
    marker: str
    students: int
    mean: Decimal
    max_score: Decimal
    checks_mean: Decimal  # of the same students, to show if they are just the weaker ones


def marker_means(results: Results) -> list[MarkerMean]:
    """Returns each marker's mean score for each item that is marked by hand."""
    given: dict[tuple[str, str], list[tuple[Decimal, Decimal]]] = {}
    for student in results.students:
        for mark in student.by_hand:
            if mark.score is not None:
                scores = mark.score, student.checks_score
                given.setdefault((mark.id, mark.marker), []).append(scores)
    found = []
    for (item, marker), pairs in sorted(given.items()):
        own, checks = (round(mean(column), 1) for column in zip(*pairs, strict=True))
        found.append(MarkerMean(item, marker, len(pairs), own, results.points[item], checks))
    return found
