from grader import mistake_in_program

mistake_in_program(
    "rounds_to_nearest",
    hint="Is one tin enough for 12.5 square metres?",
    change=("math.ceil(", "round("),
)
mistake_in_program(
    "always_one_more",
    hint="How many tins does a wall of exactly 36 square metres take?",
    change=("math.ceil(area / COVERAGE)", "int(area // COVERAGE) + 1"),
)
