"""Makes the questions that a check leaves for the instructor."""

from collections.abc import Iterable
from typing import Any

from ...results import Column, Question, Topic
from ...text import printable, shorten
from .values import fingerprint


def question(topic: Topic, key: Any, columns: Iterable[tuple[str, str]] = ()) -> Question:
    """`key` is whatever must be the same for one answer to settle two programs.

    Each column is a line of the solution's, and the student's line for it.
    """
    cells = (Column(cell(due), cell(shown)) for due, shown in dict(columns).items())
    return Question(topic, fingerprint([topic.value, key]), tuple(cells))


def cell(text: str) -> str:
    return shorten(" ".join(printable(text).split()), 120)
