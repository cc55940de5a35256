"""Holds the words, names and sentences from which texts are made, so that cases read naturally."""

import re
from collections.abc import Callable

from .seeded_random import SeededRandom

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
KEYS = {"word": "cat dog fish fox rain", "name": "Ann Bo Carla Dev Emma"}
_ROMAN_NUMERALS = "I III IV VIII IX XIV XL LVIII XCIX CD DCCC CM MMXXIV MCMXCIV CDXLIV"
_PANGRAM = "pack my box with five dozen liquor jugs"
_PALINDROMES = ("level", "noon", "racecar", "madam", "kayak", "deed")
_NEAR_PALINDROMES = ("reader", "alpha", "test")


def random_letters(alphabet: str, rng: SeededRandom, shortest: int, longest: int) -> str:
    return "".join(rng.one_of(alphabet) for _ in range(rng.between(shortest, longest)))


def _random_word(rng: SeededRandom) -> str:
    return rng.one_of(_WORDS.split())


def _random_name(rng: SeededRandom) -> str:
    return rng.one_of(_NAMES.split())


def _random_full_name(rng: SeededRandom) -> str:
    return " ".join([_random_name(rng), *rng.shuffled(_SURNAMES.split())[: rng.between(1, 2)]])


def _random_password(rng: SeededRandom) -> str:
    parts = [_random_word(rng), _random_name(rng), str(rng.between(1, 999)), rng.one_of("!#$@")]
    return "".join(rng.shuffled(parts)[: rng.between(2, 4)])


STYLES: dict[str, Callable[[SeededRandom], str]] = {
    "word": _random_word,
    "sentence": lambda rng: rng.one_of(_SENTENCES),
    "name": _random_name,
    "full name": _random_full_name,
    "email": lambda rng: _random_full_name(rng).lower().replace(" ", ".") + "@example.org",
    "letter": lambda rng: rng.one_of(_random_word(rng)),
    "digits": lambda rng: str(rng.between(10, 10 ** rng.between(2, 5))),
    "bits": lambda rng: f"{rng.between(1, 200):b}",
    "dna": lambda rng: random_letters("ACGT", rng, 3, 9),
    "roman": lambda rng: rng.one_of(_ROMAN_NUMERALS.split()),
    "signed": lambda rng: f"{rng.one_of([*'+-', '+-', ''])}{rng.between(1, 99)}",
    "palindrome": lambda rng: rng.one_of(_PALINDROMES + _NEAR_PALINDROMES),
    "mirrored phrase": lambda rng: rng.one_of(["top spot", "never odd or even"]),
    "pangram": lambda rng: _PANGRAM.replace(rng.one_of("az--"), "e"),  # Half of them lack a letter.
    "password": _random_password,
    "joined words": lambda rng: rng.one_of(_SENTENCES).title().replace(" ", ""),
    "punctuated": lambda rng: f"{_random_word(rng)}, {rng.one_of(_SENTENCES)}{rng.one_of('.!?')}",
    "with digits": lambda rng: f"{_random_word(rng)}{rng.between(1, 99)}",
    "empty": lambda rng: "",
}
# A text of no known style is tried in these, and keeps those for which the solution has a branch.
_ONLY_ON_REQUEST = (
    "name",
    "full name",
    "email",
    "bits",
    "dna",
    "roman",
    "signed",
    "mirrored phrase",
    "empty",
)
OTHER_STYLES = [style for style in STYLES if style not in _ONLY_ON_REQUEST]


def _random_piece(text: str, rng: SeededRandom) -> str:
    """Returns two or three letters of the text, and most often such as occur in it twice."""
    pieces = re.findall(r"(?=(\w\w))", text) + re.findall(r"\w{3}", text) or [text]
    repeated = [piece for piece in pieces if text.count(piece) > 1]
    return str(rng.one_of(repeated if repeated and rng.happens(0.6) else pieces))


# Each of these makes a second text from a first, for a solution that seeks one in the other.
RELATIONS: dict[str, Callable[[str, SeededRandom], str]] = {
    "piece": _random_piece,
    "letter": lambda text, rng: rng.one_of(text.replace(" ", "")),
    "shuffled": lambda text, rng: "".join(rng.shuffled(text + rng.one_of(["", text[0]]))).strip(),
}


def text_with_pattern_of(example: str, rng: SeededRandom) -> str:
    """Returns a text with the example's pattern of words, capitals, digits and signs."""

    def replacement(match: re.Match[str]) -> str:
        old = match[0]
        if old.isdigit():
            first = "0" if old[0] == "0" else str(rng.between(1, max(2, int(old[0]))))
            return first + random_letters("0123456789", rng, len(old) - 1, len(old) - 1)
        if rng.happens(0.3):
            return old
        if old in ("X", "O"):  # These are the marks of a board game.
            return rng.one_of("XO")
        if len(old) == 1 and example[match.end() :][:1].isdigit():  # It names a square or a note.
            return rng.one_of("ABCDEFG" if old.isupper() else "abcdefgh")
        if old.isupper():
            return random_letters("ABCDEFGHKMPRST", rng, len(old), len(old))
        if len(old) == 1:
            return rng.one_of(_random_word(rng))
        return _random_name(rng) if old.istitle() else _random_word(rng)

    return re.sub(r"[0-9]+|[A-Z]?[a-z]+|[A-Z]+", replacement, example)
