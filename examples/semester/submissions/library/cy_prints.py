class Card:
    def __init__(self, owner, limit=2):
        self.owner = owner
        self.limit = limit
        self.books = []

    def borrow(self, title):
        if len(self.books) == self.limit:
            raise Exception("Too many books")
        self.books.append(title)

    def __str__(self):
        print(f"{self.owner}: {len(self.books)} of {self.limit}")
