"""Defines moments: the steps of the solution's runs, with the questions around each."""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from .lines import Line, Token, spelling, values_of
from .words import fold

Answer = tuple[Decimal | str, ...]

_NEAR_THE_START = 12  # So many values, such as a count and a menu's choice, may precede a list.


@dataclass(eq=False)
class Moment:
    """Stands for one step of one run, and is the same object for the student and the solution.

    `asked` is the question that was just answered, and `then` the next question, or None. `inputs`
    are all the run's arguments and answers, of which the first `given` have been given by now.
    """

    run: int
    index: int
    inputs: Sequence[Answer]
    texts: Sequence[str]  # the inputs as they were typed
    given: int
    drawn: Sequence[Decimal | str]  # the values that the script gives for draws, in order
    asked: Hashable = None
    then: Hashable = None
    files: Sequence[Sequence[Answer]] = ()  # the lines of each text file that is given
    latest: Mapping[Hashable, Answer] = field(default_factory=dict)  # by question

    @property
    def typed(self) -> Sequence[Answer]:
        return self.inputs[: self.given]

    @property
    def last_answer(self) -> Answer:
        return self.inputs[self.given - 1] if self.given else ()

    def was_typed(self, token: Token) -> bool:
        return (token.value,) in self.typed

    def has_typed_inside(self, word: Decimal | str) -> bool:
        """Returns whether a folded word is a part of an input, as "name" is of "firstName"."""
        texts = self.texts[: self.given]
        return isinstance(word, str) and any(word in fold(text) for text in texts)

    def has_as_typed(self, tokens: Sequence[Token]) -> bool:
        """Returns whether an input has these tokens, with the same capitals and signs."""
        text = spelling(tokens)
        return any(text in " ".join(typed.split()) for typed in self.texts[: self.given])

    def starts_of(self, tokens: Sequence[Token]) -> set[int]:
        """Returns where, near the inputs' start, these values were typed one after another."""
        typed, shown = [*itertools.chain(*self.typed)], values_of(tokens)
        return {at for at in range(_NEAR_THE_START) if typed[at : at + len(shown)] == shown}

    def positions_of(self, answer: Answer) -> set[Hashable]:
        """Returns where `answer` was typed: counted from the start, from the end, by question."""
        found = [at for at in range(self.given) if self.inputs[at] == answer]
        questions = (("answer to", name) for name, own in self.latest.items() if own == answer)
        return {*found, *(at - self.given for at in found), *questions}


Screens = Mapping[Moment, Sequence[Line]]


def is_number(answer: Answer) -> bool:
    return len(answer) == 1 and isinstance(answer[0], Decimal)


def moments_by(moments: Iterable[Moment], by: str) -> dict[Hashable, list[Moment]]:
    groups = defaultdict(list)
    for moment in moments:
        groups[getattr(moment, by)].append(moment)
    return groups


def join_questions(screens: Screens) -> None:
    """Gives one name to the prompts that ask the same question. Each is first named by its site.

    Two prompts ask the same question if they have the same wording, or if they take turns in one
    loop, as do "Too low. Guess:" and "Too high. Guess:".
    """
    names: dict[Hashable, Hashable] = {}

    def name(question: Hashable) -> Hashable:
        while question in names:
            question = names[question]
        return question

    def join(one: Hashable, other: Hashable) -> None:
        if name(one) != name(other):
            names[name(one)] = name(other)

    worded: dict[tuple[str, ...], Hashable] = {}
    for moment, lines in screens.items():
        if lines and lines[-1].is_prompt:
            join(moment.then, worded.setdefault(lines[-1].shape, moment.then))
    following = defaultdict(set)
    for moment in screens:
        following[name(moment.asked)].add(name(moment.then))
    for asked, choices in list(following.items()):
        for one, other in itertools.combinations(choices - {None, asked}, 2):
            after_one, after_other = following[one], following[other]
            is_mutual = other in after_one and one in after_other
            loops = {one, other} & (after_one | after_other)
            if is_mutual or (loops and (after_one & after_other) - {one, other}):
                join(one, other)
    latest: Mapping[Hashable, Answer] = {}
    for moment in screens:
        moment.asked, moment.then = name(moment.asked), name(moment.then)
        is_answered = moment.index and moment.given
        moment.latest = latest = {**latest, moment.asked: moment.typed[-1]} if is_answered else {}
