"""Makes the texts of cases, in a few styles that read like a person's."""

import re
from collections.abc import Callable

from .picks import Chance

_WORDS = """apple river stone music garden window banana orange quiet zebra yellow umbrella island
cat sun fox book jump mountain education letter sky pencil coffee world python eagle at we"""
_NAMES = "Ann Bo Carla Dev Emma Farid Gus Hana Ivan Julia Kim Leo Maria Omar Paula Sam"
_SURNAMES = "Silva Jones Okafor Lee Novak Garcia Smith Tanaka Costa Ali"
_SENTENCES = (
    "the quick brown fox",
    "we like to read books",
    "rain falls in autumn",
    "a dog saw a cat",
    "one fish two fish",
    "python is fun",
    "good morning",
    "my uncle plays jazz every day",
    "it is what it is",
    "open the window",
    "six zebras avoid the quay",
)
_PANGRAM = "pack my box with five dozen liquor jugs"
_PALINDROMES = ("level", "noon", "racecar", "madam", "kayak", "deed", "reader", "alpha", "test")
# A solution names only some of a family, and leaves the rest to its `else`.
FAMILIES = (
    "january february march april may june july august september october november december",
    "monday tuesday wednesday thursday friday saturday sunday",
    "rock paper scissors",
    "yes no",
    "y n",
)


def _from(text: str) -> Callable[[Chance], str]:
    return lambda chance: chance.one_of(text.split())


def spelled(alphabet: str, chance: Chance, shortest: int = 2, longest: int = 8) -> str:
    return "".join(chance.one_of(alphabet) for _ in range(chance.between(shortest, longest)))


_word, _name = _from(_WORDS), _from(_NAMES)


def _sentence(chance: Chance) -> str:
    return chance.one_of(_SENTENCES)


def _password(chance: Chance) -> str:
    parts = [_word(chance), _name(chance), str(chance.between(1, 999)), chance.one_of("!#$@")]
    return "".join(chance.shuffled(parts)[: chance.between(2, 4)])


STYLES: dict[str, Callable[[Chance], str]] = {
    "word": _word,
    "sentence": _sentence,
    "name": _name,
    "full name": lambda c: " ".join([_name(c), *c.shuffled(_SURNAMES.split())[: c.between(1, 2)]]),
    "letter": lambda chance: chance.one_of(_word(chance)),
    "digits": lambda chance: str(chance.between(10, 10 ** chance.between(2, 5))),
    "palindrome": lambda chance: chance.one_of(_PALINDROMES),
    "mirrored phrase": lambda chance: chance.one_of(["top spot", "never odd or even"]),
    "pangram": lambda chance: _PANGRAM.replace(chance.one_of("az--"), "e"),  # or nearly one
    "password": _password,
    "joined words": lambda chance: _sentence(chance).title().replace(" ", ""),
    "punctuated": lambda c: f"{_word(c)}, {_sentence(c)}{c.one_of('.!?')}",
    "with digits": lambda chance: f"{_word(chance)}{chance.between(1, 99)}",
    "empty": lambda chance: "",
}
# A text of no known style is tried in these, and keeps those for which the solution has a branch.
OTHER_STYLES = [s for s in STYLES if s not in ("name", "full name", "mirrored phrase", "empty")]


def _piece(text: str, chance: Chance) -> str:
    """Returns a few letters of the text, and most often such as stand in it twice."""
    pieces = re.findall(r"(?=(\w\w))", text) + re.findall(r"\w{3}", text) or [text]
    repeated = [piece for piece in pieces if text.count(piece) > 1]
    return str(chance.one_of(repeated if repeated and chance.happens(0.6) else pieces))


RELATIONS: dict[str, Callable[[str, Chance], str]] = {
    "piece": _piece,
    "letter": lambda text, chance: chance.one_of(text.replace(" ", "")),
    "shuffled": lambda text, c: "".join(c.shuffled(text + c.one_of(["", text[0]]))).strip(),
}


def words_of(text: str) -> str:
    """Returns a prompt or a name in small letters, with spaces between the words of a name."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text).lower()


def like(example: str, chance: Chance) -> str:
    """Returns a text with the example's pattern of words, capitals, digits and signs."""

    def other(match: re.Match[str]) -> str:
        old = match[0]
        if old.isdigit():
            first = "0" if old[0] == "0" else str(chance.between(1, max(2, int(old[0]))))
            return first + spelled("0123456789", chance, len(old) - 1, len(old) - 1)
        if chance.happens(0.3):
            return old
        if old in ("X", "O"):  # These are the marks of a board game.
            return chance.one_of("XO")
        if old.isupper():
            return spelled("ABCDEFGHKMPRST", chance, len(old), len(old))
        if len(old) == 1:
            return chance.one_of(_word(chance))
        return _name(chance) if old.istitle() else _word(chance)

    return re.sub(r"[0-9]+|[A-Z]?[a-z]+|[A-Z]+", other, example)
