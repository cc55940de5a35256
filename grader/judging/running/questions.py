"""Makes the questions that a check leaves for the instructor."""

from collections.abc import Iterable
from typing import Any

from ...results import Column, Question, Topic
from ...text import printable, shorten
from .values import fingerprint


def question(topic: Topic, key: Any, columns: Iterable[tuple[str, str]] = ()) -> Question:
    """Returns a question. One answer settles all programs whose questions have the same `key`.

    Each column pairs a line of the solution's with the student's line for it.
    """
    cells = (Column(cell(due), cell(shown)) for due, shown in dict(columns).items())
    return Question(topic, fingerprint([topic.value, key]), tuple(cells))


def cell(text: str) -> str:
    return shorten(" ".join(printable(text).split()), 120)
