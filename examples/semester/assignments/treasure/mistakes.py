from grader import mistake_in_program

mistake_in_program(
    "wrong_way",
    hint="The treasure is at 13 and you dig at 10. Which way is it?",
    change=("spot < secret", "spot > secret"),
)
mistake_in_program(
    "one_dig_short",
    hint="How many times does your loop run?",
    change=("range(DIGS)", "range(1, DIGS)"),
)
