"""A small lab and a small project, which are quick to grade."""

import json

LEAP = "def is_leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n"
NO_CENTURIES = "def is_leap(year):\n    return year % 4 == 0\n"
POSTAGE = 'kilos = int(input("Kilos: "))\nprint("Postage:", 3 + 2 * kilos)\n'
INITIALS = 'def initials(text):\n    return "".join(word[0].upper() for word in text.split())\n'
RIGHT = {"leap.py": LEAP, "postage.py": POSTAGE, "initials.py": INITIALS}
CHECKS = """
from grader import agree, check, script

@check(points=1, partial=True)
def leap(student, solution):
    agree(student.is_leap, solution.is_leap, on=[(2023,), (2024,), (1900,), (2000,)])

@check(points=3, file="postage.py")
def postage(student, solution):
    agree(student, solution, on=[script("3"), script("7"), script("12")])

@check(points=6, file="initials.py")
def initials(student, solution):
    agree(student.initials, solution.initials, on=[("big red bus",), ("",)])
"""
SETTINGS = """title = "Lab"
files = ["leap.py", "postage.py", "initials.py"]
[limits]
seconds = 0.4
"""
LAB = {
    "assignments/lab/assignment.toml": SETTINGS,
    "assignments/lab/checks.py": CHECKS,
    **{f"solution/lab/{name}": text for name, text in RIGHT.items()},
}

PRICES = """def price_of(count):
    ### BEGIN SOLUTION
    return 3 * (count - count // 5)
    ### END SOLUTION
"""
TILL = """import prices


def main():
    ### BEGIN SOLUTION
    print("To pay:", prices.price_of(int(input("Cups: "))))
    ### END SOLUTION


if __name__ == "__main__":
    main()
"""
CAFE = {
    "assignments/cafe/assignment.toml": 'title = "Cafe"\nfiles = ["till.py", "prices.py"]\n',
    "assignments/cafe/checks.py": """
from grader import agree, check, script

@check(points=4, file="prices.py", partial=True)
def price_of(student, solution):
    agree(student.price_of, solution.price_of, on=[(1,), (4,), (5,), (11,)])

@check(points=6)
def bill(student, solution):
    agree(student, solution, on=[script("2"), script("7")])

@check(points=2, file="prices.py", bonus=True, needs=[bill])
def crowds(student, solution):
    agree(student.price_of, solution.price_of, on=[(100,)])
""",
    "solution/cafe/till.py": TILL,
    "solution/cafe/prices.py": PRICES,
}


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def without(name, files=RIGHT):
    return {other: text for other, text in files.items() if other != name}


def notebook(*cells):
    kinds = ("markdown" if text.startswith("# ") else "code" for text in cells)
    output = [{"output_type": "stream", "name": "stdout", "text": "SHOWN EARLIER"}]
    written = [
        {"cell_type": kind, "metadata": {}, "source": text, "outputs": output}
        for kind, text in zip(kinds, cells, strict=True)
    ]
    return json.dumps({"cells": written, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
