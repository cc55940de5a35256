"""A library card, and the books that are out on it."""


class TooManyBooks(Exception):
    """The card has reached its limit."""


class Card:
    def __init__(self, owner: str, limit: int = 2) -> None:
        """Start with no books."""
        ### BEGIN SOLUTION
        self.owner = owner
        self.limit = limit
        self.books: list[str] = []
        ### END SOLUTION

    def borrow(self, title: str) -> None:
        """Add the title to books, or raise TooManyBooks."""
        ### BEGIN SOLUTION
        if len(self.books) == self.limit:
            raise TooManyBooks(title)
        self.books.append(title)
        ### END SOLUTION

    def __str__(self) -> str:
        """Return a text such as "Ann: 1 of 2"."""
        ### BEGIN SOLUTION
        return f"{self.owner}: {len(self.books)} of {self.limit}"
        ### END SOLUTION
