from grader import agree, check, expect, play, read_table

SENTENCES = ["", "a", "four", "seven", "eleven", "Every counted word adds exactly one"]


@check(points=70)
def count_long_words(student, solution):
    """Count the words that have at least LONG letters."""
    agree(student.count_long_words, solution.count_long_words, on=[(s,) for s in SENTENCES])


@check(points=30)
def program(student, solution):
    """The program asks for a sentence, and prints the count after "Long words:"."""
    for sentence in SENTENCES:
        game = play(student, answers=[sentence])
        shown = [cell.value for cell in read_table(game.screen, ["Long words"])]
        expect(shown, [solution.count_long_words(sentence)])
