def to_binary(n):
    if n < 2:
        return str(n)
    return str(n % 2) + to_binary(n // 2)
