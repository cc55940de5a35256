from grader import check, expect_tests


@check(points=10, partial=True)
def tests(student):
    """Your tests pass on a right fare.py, and catch the faulty ones."""
    expect_tests(student, of="fare.py")
