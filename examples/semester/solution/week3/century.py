def century(year: int) -> int:
    """Return the century that the year is in."""
    ### BEGIN SOLUTION
    return (year - 1) // 100 + 1
    ### END SOLUTION
