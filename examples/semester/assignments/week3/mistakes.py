from grader import mistake, mistake_in_program


@mistake("century", hint="Which century does the year 2000 end?", file="century.py")
def round_years_start_one(year):
    return year // 100 + 1


mistake_in_program(
    "no_group_price",
    hint="What is the most that a group pays?",
    change=("min(GROUP, price)", "price"),
    file="ticket.py",
)
