def fare(age):
    if age < 0:
        raise ValueError("an age cannot be negative")
    if age < 5:
        return 0
    return 3 if age < 18 else 6
