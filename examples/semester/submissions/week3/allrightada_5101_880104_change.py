def coins(cents):
    total = 0
    for size in [25, 10, 5, 1]:
        while cents >= size:
            cents -= size
            total += 1
    return total


def in_words(cents):
    return "$" + str(cents // 100) + "." + str(cents % 100).zfill(2)
