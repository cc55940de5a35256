def above_usual(readings):
    readings -= readings.mean(axis=0)
    return readings


def frosty_days(readings):
    return (readings <= 0).sum(axis=0)
