def coins(cents: int) -> int:
    """Return the fewest coins of 25, 10, 5 and 1 that make this amount."""
    ### BEGIN SOLUTION
    count = 0
    for coin in (25, 10, 5, 1):
        count += cents // coin
        cents %= coin
    return count
    ### END SOLUTION


def in_words(cents: int) -> str:
    """For the bonus, return the amount as in "$3.05"."""
    ### BEGIN SOLUTION
    return f"${cents / 100:.2f}"
    ### END SOLUTION
