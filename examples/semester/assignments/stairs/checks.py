from grader import agree, check, script


@check(points=10)
def outline(student, solution):
    """The steps, the back wall and the floor."""
    agree(student, solution, on=[script("2"), script("5")])
