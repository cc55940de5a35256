from grader import agree, check


def two_readers(program):
    ann, bo = program.Card("Ann"), program.Card("Bo", 5)
    ann.borrow("Emma")
    ann.borrow("Dracula")
    bo.borrow("Kim")
    return ann.books, bo.books, str(ann), str(bo)


def one_too_many(program):
    card = program.Card("Cy", 1)
    card.borrow("Emma")
    try:
        card.borrow("Kim")
    except Exception:
        return card.books


@check(points=6)
def borrowing(student, solution):
    """Each card keeps its own books, and shows how many."""
    agree(student, solution, on=[two_readers])


@check(points=4)
def limit(student, solution):
    """A full card raises TooManyBooks, and stays as it was."""
    agree(student, solution, on=[one_too_many])
