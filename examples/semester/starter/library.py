"""A library card, and the books that are out on it."""


class TooManyBooks(Exception):
    """The card has reached its limit."""


class Card:
    def __init__(self, owner: str, limit: int = 2) -> None:
        """Start with no books."""
        # Your code goes here.
        pass

    def borrow(self, title: str) -> None:
        """Add the title to books, or raise TooManyBooks."""
        # Your code goes here.
        pass

    def __str__(self) -> str:
        """Return a text such as "Ann: 1 of 2"."""
        # Your code goes here.
        pass
