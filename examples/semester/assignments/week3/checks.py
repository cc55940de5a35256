from grader import agree, check, script


@check(points=2, file="century.py", partial=True)
def century(student, solution):
    """The first century runs from the year 1 to the year 100."""
    agree(student.century, solution.century, on=[(1,), (100,), (101,), (1999,), (2000,)])


@check(points=3, file="ticket.py", partial=True)
def ticket(student, solution):
    """An adult pays 12 and a child 5, but no group more than 40."""
    groups = [script("2", "1"), script("1", "3"), script("3", "0"), script("3", "2")]
    agree(student, solution, on=groups)


@check(points=3, file="acronym.py")
def acronym(student, solution):
    """The first letters as capitals, without "of" and "the"."""
    names = [("random access memory",), ("The Bank of Elsewhere",), ("",)]
    agree(student.acronym, solution.acronym, on=names)


for cents in (49, 90):

    @check(points=1, file="change.py", name=f"coins_{cents}")
    def coins(student, solution, cents=cents):
        """The fewest coins of 25, 10, 5 and 1."""
        agree(student.coins, solution.coins, on=[(cents,), (cents + 1,), (cents + 7,)])


@check(points=1, file="change.py", bonus=True)
def in_words(student, solution):
    """An amount as in "$3.05"."""
    agree(student.in_words, solution.in_words, on=[(305,), (99,), (10100,)])
