def acronym(name: str) -> str:
    """Return the first letter of each word as a capital, but for "of" and "the"."""
    # Your code goes here.
    pass
