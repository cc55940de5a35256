from grader import agree, check, script


@check(points=10)
def tins_and_cost(student, solution):
    """The area, the whole tins that cover it, and their cost."""
    walls = [script("5", "2.5"), script("8", "4.5"), script("17.5", "2.7"), script("2.2", "1.5")]
    agree(student, solution, on=walls)
