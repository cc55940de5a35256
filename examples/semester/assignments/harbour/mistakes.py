from grader import mistake_in_program

mistake_in_program(
    "keeps_last_day",
    hint="What happens when a town comes up a second time?",
    change=("+= int", "= int"),
)
