import numpy


def above_usual(table):
    return numpy.array([town - sum(town) / len(town) for town in table.T]).T


def frosty_days(table):
    counts = numpy.zeros(table.shape[1])
    for day in table:
        counts += day < 0
    return counts
