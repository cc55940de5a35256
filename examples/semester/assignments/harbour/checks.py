from grader import agree, check, script


@check(points=10)
def bars(student, solution):
    """A bar for each town's total, and a title."""
    boats = "Wick 4\nOban 27\nAyr 12\nOban 3\n"
    agree(student, solution, on=[script(files={"boats.txt": boats})])
