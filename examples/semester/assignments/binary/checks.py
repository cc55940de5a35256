from grader import agree, check, expect_code


@check(points=0)
def by_recursion(student):
    """Use recursion, and no loop, bin or format."""
    expect_code(student.to_binary, uses=["recursion"], avoids=["loop", "bin", "format", ".format"])


@check(points=10, needs=[by_recursion])
def to_binary(student, solution):
    """The binary digits, as text."""
    agree(student.to_binary, solution.to_binary, on=[(n,) for n in (0, 1, 2, 3, 6, 11, 1000)])
