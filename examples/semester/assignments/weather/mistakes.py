from grader import mistake


@mistake("above_usual", hint="Is that the mean of one town, or of all?")
def one_mean(readings):
    return readings - readings.mean()


@mistake("frosty_days", hint="Do you count along the days, or along the towns?")
def other_axis(readings):
    return (readings < 0).sum(axis=1)
