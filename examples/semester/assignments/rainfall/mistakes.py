from grader import mistake_in_program

mistake_in_program(
    "keeps_last_day",
    hint="What happens to a town's total when its second row comes?",
    change=('totals.get(row["town"], 0) + ', ""),
)
mistake_in_program(
    "unsorted",
    hint="In which order should the towns stand?",
    change=("sorted(totals)", "totals"),
)
