from grader import mistake_in_program

mistake_in_program(
    "no_floor",
    hint="Does your turtle end where it began?",
    change=("turtle.home()", ""),
)
