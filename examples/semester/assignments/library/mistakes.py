from grader import mistake, mistake_in_program


@mistake("Card.borrow", hint="When you raise the exception, is the title on the card already?")
def adds_first(self, title):
    self.books.append(title)
    if len(self.books) > self.limit:
        raise TooManyBooks(title)  # noqa: F821 (the solution defines it)


mistake_in_program(
    "one_over",
    hint="A card with a limit of 1 has one book. Is there room for another?",
    change=("== self.limit", "> self.limit"),
)
