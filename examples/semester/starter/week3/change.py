def coins(cents: int) -> int:
    """Return the fewest coins of 25, 10, 5 and 1 that make this amount."""
    # Your code goes here.
    pass


def in_words(cents: int) -> str:
    """For the bonus, return the amount as in "$3.05"."""
    # Your code goes here.
    pass
