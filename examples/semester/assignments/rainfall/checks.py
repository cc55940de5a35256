from grader import agree, check, script


def rain(*rows):
    return script(files={"rain.csv": "town,mm\n" + "".join(f"{row}\n" for row in rows)})


@check(points=7)
def totals(student, solution):
    """Each town's total in totals.csv, and the sum on the screen."""
    agree(student, solution, on=[rain("Wick,4", "Ayr,12", "Wick,7"), rain("Oban,30", "Ayr,0")])


@check(points=3)
def odd_rows(student, solution):
    """A broken gauge, and a comma in a name."""
    agree(student, solution, on=[rain("Ayr,", "Oban,5", "Ayr,9"), rain('"Perth, WA",2', "Ayr,6")])
