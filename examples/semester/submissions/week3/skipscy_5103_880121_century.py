import math


def century(year):
    return math.ceil(year / 100)
