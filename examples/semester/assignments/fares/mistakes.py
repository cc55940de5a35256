from grader import mistake_in_program

mistake_in_program(
    "child_at_18",
    hint="At which ages does the fare change?",
    change=("< 18", "<= 18"),
    file="fare.py",
)
mistake_in_program(
    "takes_negatives",
    hint="Which ages are refused?",
    change=("age < 0", "False"),
    file="fare.py",
)
