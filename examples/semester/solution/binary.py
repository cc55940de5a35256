"""Numbers in base 2, by recursion."""


def to_binary(n: int) -> str:
    """Return the binary digits of n, which is 0 or more: "110" for 6."""
    ### BEGIN SOLUTION
    if n <= 1:
        return str(n)
    return to_binary(n // 2) + str(n % 2)
    ### END SOLUTION
