from grader import agree, check, script

SENTENCES = ["", "a", "four", "seven", "eleven", "Every counted word adds exactly one"]


@check(points=70)
def count_long_words(student, solution):
    """Count the words that have at least LONG letters."""
    agree(student.count_long_words, solution.count_long_words, on=[(s,) for s in SENTENCES])


@check(points=30)
def program(student, solution):
    """The program asks for a sentence, and prints the count."""
    agree(student, solution, on=[script(sentence) for sentence in SENTENCES])
