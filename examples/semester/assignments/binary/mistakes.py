from grader import mistake_in_program

mistake_in_program(
    "backwards",
    hint="Is n % 2 the first digit, or the last?",
    change=("to_binary(n // 2) + str(n % 2)", "str(n % 2) + to_binary(n // 2)"),
)
mistake_in_program(
    "leading_zero",
    hint="Should the digits of 1 start with a 0? Where could your recursion stop sooner?",
    change=("n <= 1", "n == 0"),
)
