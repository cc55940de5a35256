class TooManyBooks(Exception):
    pass


class Card:
    books = []

    def __init__(self, owner, limit=2):
        self.owner = owner
        self.limit = limit

    def borrow(self, title):
        if len(self.books) == self.limit:
            raise TooManyBooks()
        self.books.append(title)

    def __str__(self):
        return f"{self.owner}: {len(self.books)} of {self.limit}"
