"""A class whose checks ask questions. They make the records themselves, so no judge matters."""

from office import CHECKS, Office

CHECKS_THAT_ASK = """
from grader import agree, check
from grader.judging.running.failure import Failure
from grader.results import Column, Question, Topic

@check(points=6)
def says(student, solution):
    own, due = student.says(), solution.says()
    if not own[0]:
        raise Failure("It says nothing.", lost_on=due[0])
    columns = [Column(*pair) for pair in zip(due, own)]
    questions = []
    if own[:2] != due[:2]:
        questions.append(Question(Topic.SAYINGS, repr(own[:2]), tuple(columns[:2])))
    if own[2] != due[2]:
        questions.append(Question(Topic.DECIMALS, "one decimal", (columns[2],)))
    if questions:
        raise Failure("It says something else.", doubtful=True, questions=tuple(questions))

@check(points=4, needs=[says])
def double(student, solution):
    agree(student.double, solution.double, on=[(0,), (3,)])
"""
MARKUP = "<i>[bold]Up</i>"


def program(low="Too low", high="Too high", tip="Tip: 7.25", double="2 * n"):
    return f"def says():\n    return {[low, high, tip]}\n\ndef double(n):\n    return {double}\n"


HIGHER = program("Go higher", "Go lower")
CLASS = {
    "ann": program(),
    "bob": HIGHER,
    "cy": program("Go higher", "Go lower", double="n"),
    "di": program("Go higher", "Go lower", "Tip: 7.2"),
    "eve": program(MARKUP, "Down"),
    "flo": program(tip="You tip 7.3"),
}


def class_with_questions(folder, programs=CLASS):
    files = {f"class/{name}.py": source for name, source in programs.items()}
    office = Office(folder, files | {CHECKS: CHECKS_THAT_ASK, "solution/sums.py": program()})
    office.said = office.run("class")
    return office
