def acronym(name: str) -> str:
    """Return the first letter of each word as a capital, but for "of" and "the"."""
    ### BEGIN SOLUTION
    letters = ""
    for word in name.upper().split():
        if word not in ("OF", "THE"):
            letters += word[0]
    return letters
    ### END SOLUTION
