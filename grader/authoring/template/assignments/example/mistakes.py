"""Wrong versions. Each can use the solution's constants and functions."""

# ruff: noqa: F821
from grader import mistake


@mistake("count_long_words", hint="Is a word of exactly LONG letters long?")
def longer_only(sentence):
    return sum(len(word) > LONG for word in sentence.split())
