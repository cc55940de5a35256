"""Words a question for the instructor, and as advice for the student."""

from collections.abc import Sequence
from typing import NamedTuple

from ..results import Question, Topic
from ..text import listed


class _Words(NamedTuple):
    asked: str
    advice: str  # {} stands for the solution's lines


_WORDS = {
    Topic.SAYINGS: _Words("Do these words mean the same?", "use the solution's words: {}."),
    Topic.DENIAL: _Words(
        "Do these words mean the same, and not the opposite?",
        "say it as the solution does, with no word to deny it: {}.",
    ),
    Topic.ONE_SAYING: _Words(
        "Will one message do for these cases?",
        "give each of these cases a message of its own: {}.",
    ),
    Topic.REPEATED: _Words("May it say this twice?", "say each of these only once: {}."),
    Topic.LABELS: _Words(
        "Does each value have the right label?",
        "label each value as the solution does: {}.",
    ),
    Topic.SECOND_VALUE: _Words(
        "Is the right value clearly the answer?",
        "show only your answer, or label it as the solution does: {}.",
    ),
    Topic.UNTRUE: _Words(
        "The results are right, but this line seems false. Will it do?",
        "check that every line is true, also those that the handout does not ask for.",
    ),
    Topic.DECIMALS: _Words(
        "The value is rightly rounded. Will so few decimals do?",
        "show as many decimals as the solution does: {}.",
    ),
    Topic.LEFT_OUT: _Words("May this be left out?", "show this as well: {}."),
    Topic.ITEM_ORDER: _Words(
        "The items are right. Will this order do?", "keep the solution's order: {}."
    ),
    Topic.QUESTION_ORDER: _Words("May it ask in this order?", "ask in the solution's order: {}."),
    Topic.ASKS_AGAIN: _Words(
        "May it ask again here?",
        "ask again only where the handout tells you to.",
    ),
    Topic.EXIT_MESSAGE: _Words(
        "Its last message goes to sys.exit, so it ends with the error status 1. Will that do?",
        "print your last message, and give none to sys.exit.",
    ),
    Topic.PRINTS: _Words("May it print this?", "print just what the solution does: {}."),
    Topic.OWN_QUESTION: _Words(
        "May it ask a question of its own?",
        "ask only the questions that the handout names.",
    ),
    Topic.HELPER: _Words(
        "It works, but lacks this helper or has another. Does the handout leave that free?",
        "write each function and class just as the starter describes it.",
    ),
    Topic.GUESS: _Words(
        "It differs only on inputs that the checks have guessed. Does the handout rule those out?",
        "lay out any file as the handout does, and treat its last choice with a plain else.",
    ),
    Topic.COLUMNS: _Words(
        "It may expect other columns than the checks have guessed. Is the program right?",
        "find each column by its name in the file's first line.",
    ),
    Topic.LAYOUT: _Words(
        "Its file has the data in another layout. Does the handout leave that free?",
        "lay the file out as the handout says, as in {}.",
    ),
    Topic.DRAW: _Words(
        "Its random draw could not be steered. Is the program right?",
        "make each random choice with one plain call to the random module.",
    ),
    Topic.OTHER_FORM: _Words(
        "Does this show the same?",
        "show it in the form that the solution uses: {}.",
    ),
    Topic.PRODUCT: _Words("Will what it made do?", "do as the solution does: {}."),
}
# For these, the program's line may be from another run than the solution's.
_REFUSED_FORMS = {
    Topic.DECIMALS: "so few decimals as in",
    Topic.ITEM_ORDER: "the order in",
    Topic.OTHER_FORM: "the form of",
    Topic.SECOND_VALUE: "the second value in",
}
_MOST_QUOTED = 4


def asked(question: Question) -> str:
    """Returns the question for the instructor. Yes accepts the program's wording."""
    return _WORDS[question.topic].asked


def advice(questions: Sequence[Question]) -> list[str]:
    """Tells the student what to do so that nobody needs to be asked, in one sentence a topic."""
    sentences = []
    for topic in dict.fromkeys(question.topic for question in questions):
        due = [column.due for one in questions if one.topic == topic for column in one.columns]
        words = _WORDS[topic].advice.format(_quoted_list(due) or "see the handout")
        sentences.append(f"To be sure of the points, {words}")
    return sentences


def refusal(question: Question) -> str:
    """Tells the student that the instructor has said no."""
    if not question.columns:
        return "Your instructor looked at this, and did not accept it."
    due = _quoted_list([column.due for column in question.columns])
    if shown := _quoted_list([column.shown for column in question.columns]):
        if not due:
            return f"Your instructor did not accept {shown}."
        if form := _REFUSED_FORMS.get(question.topic):
            return f"Your instructor did not accept {form} {shown}. The solution's is like {due}."
        return f"Your instructor did not accept {shown} in place of {due}."
    return f"Your instructor did not accept leaving out {due}."


def _quoted_list(texts: list[str]) -> str:
    return listed([f'"{text}"' for text in dict.fromkeys(texts) if text], most=_MOST_QUOTED)
