"""Makes up texts that match a regular expression, and texts that nearly do."""

import importlib
import re
import string
from typing import Any

from .seeded_random import SeededRandom

_PARSER = importlib.import_module("re._parser")  # Python has no public way to take a pattern apart.
_CHARACTERS = string.ascii_lowercase + string.ascii_uppercase + string.digits + " -_.,:!"
_CLASSES = {"DIGIT": r"\d", "WORD": r"\w", "SPACE": r"\s"}
_MOST_LISTED = 62  # the letters and the digits
_USUAL_REPEATS = 4  # beyond the fewest, where the pattern allows any number


def text_matching(pattern: str, rng: SeededRandom) -> str:
    """Returns a text for the pattern. It may not match if that looks ahead or refers back."""
    text = _text_for(_PARSER.parse(pattern), rng)
    for number in reversed([*re.finditer(r"(?<!\w)\d+(?!\w)", text)]):
        start, end = number.span()
        takes_any = re.fullmatch(pattern, text[:start] + "9" * (end - start) + text[end:])
        numbers = _likelier_numbers(number[0], rng) if takes_any else []
        forms = (text[:start] + digits + text[end:] for digits in numbers)
        text = next((form for form in forms if re.fullmatch(pattern, form)), text)
    return text


def _likelier_numbers(digits: str, rng: SeededRandom) -> list[str]:
    """Returns numbers that a person would sooner write, the best first.

    Two digits may be a month and four a year, and a program may rely on that.
    """
    small = rng.between(1, 12)
    usual = {2: [str(small), f"{small:02}"], 4: [str(rng.between(1950, 2020))]}
    return [*usual.get(len(digits), []), str(int(digits))]


def near_miss_of(text: str, rng: SeededRandom) -> str:
    """Returns the text without its last part, with that twice, or with one odd character."""
    last = re.search(r"\W+\w*$|.$", text)
    if not last:
        return text
    at = rng.between(0, len(text) - 1)
    changed = text[:at] + ("x" if text[at].isdigit() else "7") + text[at + 1 :]
    return rng.one_of([text[: last.start()], text + last[0], text + text[-1], changed])


def _text_for(parts: Any, rng: SeededRandom) -> str:
    return "".join(_text_for_part(str(kind), about, rng) for kind, about in parts)


def _text_for_part(kind: str, about: Any, rng: SeededRandom) -> str:
    match kind:
        case "LITERAL":
            return chr(about)
        case "SUBPATTERN":
            return _text_for(about[-1], rng)
        case "BRANCH":
            return _text_for(rng.one_of(about[1]), rng)
        case "MAX_REPEAT" | "MIN_REPEAT":
            least, most, parts = about
            times = rng.between(least, min(most, least + _USUAL_REPEATS))
            return "".join(_text_for(parts, rng) for _ in range(times))
        case "ANY" | "NOT_LITERAL" | "IN":
            fitting = [one for one in _CHARACTERS if kind != "IN" or _is_in_set(one, about)]
            # Where nearly any character will do, small letters read best.
            letters = [one for one in fitting if one.islower() and len(fitting) > _MOST_LISTED]
            listed = (
                [chr(code) for own, code in about if str(own) == "LITERAL"] if not fitting else []
            )
            return rng.one_of(letters or fitting or listed or "a")
    return ""


def _is_in_set(character: str, members: Any) -> bool:
    """Returns whether the character is in a set such as [a-f\\d] or [^,]."""

    def is_member(kind: str, about: Any) -> bool:
        if kind == "CATEGORY":
            name = str(about).rpartition("_")[2]
            return bool(re.match(_CLASSES[name], character)) != ("_NOT_" in str(about))
        low, high = about if kind == "RANGE" else (about, about)
        return kind != "NEGATE" and low <= ord(character) <= high

    is_negated = str(members[0][0]) == "NEGATE"
    return any(is_member(str(kind), about) for kind, about in members) != is_negated
