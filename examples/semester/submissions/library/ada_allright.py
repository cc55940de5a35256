from dataclasses import dataclass, field


class TooManyBooks(ValueError):
    pass


@dataclass
class Card:
    name: str
    limit: int = 2
    books: list = field(default_factory=list)

    def borrow(self, title):
        if len(self.books) >= self.limit:
            raise TooManyBooks("Bring one back first.")
        self.books += [title]
        print("Enjoy", title)

    def __str__(self):
        return "%s: %d of %d" % (self.name, len(self.books), self.limit)


mine = Card(input("Your name? "), 0)
mine.borrow("This one should raise")
