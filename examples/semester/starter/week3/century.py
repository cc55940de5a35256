def century(year: int) -> int:
    """Return the century that the year is in."""
    # Your code goes here.
    pass
