"""Numbers in base 2, by recursion."""


def to_binary(n: int) -> str:
    """Return the binary digits of n, which is 0 or more: "110" for 6."""
    # Your code goes here.
    pass
