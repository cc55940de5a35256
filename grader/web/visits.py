"""Remembers how each open page was laid out, so that nothing on it moves after a save."""

import secrets
from typing import Any

from flask import g, request

_MOST = 500  # The pages that were drawn longest ago are forgotten, and laid out anew.


def visit() -> str:
    """Returns the id of the open page, which it sends along each time that it is redrawn."""
    if "visit" not in g:
        g.visit = request.headers.get("X-Visit") or secrets.token_hex(8)
    return str(g.visit)


class Visits:
    """Holds the list of cards of each open page. A page only ever adds to its list."""

    def __init__(self) -> None:
        self._cards: dict[tuple[str, str], list[Any]] = {}

    def cards(self, name: str) -> list[Any]:
        """Returns the list in which this visit keeps its cards. The oldest is forgotten."""
        key = visit(), name
        self._cards[key] = cards = self._cards.pop(key, [])
        if len(self._cards) > _MOST:
            del self._cards[next(iter(self._cards))]
        return cards
