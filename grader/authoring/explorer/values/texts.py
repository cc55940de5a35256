"""Makes up the texts of one input."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from typing import Any

from .numbers import numbers_not_among
from .patterns import near_miss_of, text_matching
from .sample_texts import OTHER_STYLES, RELATIONS, STYLES, random_letters, text_with_pattern_of
from .seeded_random import SeededRandom
from .sources import EdgeCase, ValueSource


@dataclass(eq=False)
class Text(ValueSource):
    """Gives texts like its examples or, without any, in its styles, which are keys of `STYLES`."""

    styles: list[str] = field(default_factory=lambda: ["word"])
    examples: list[str] = field(default_factory=list)
    may_change_style: bool = True  # Nothing is known that rules out other styles.
    alphabet: str = ""  # the characters that the solution looks for
    lengths: Sequence[int] = ()  # the constants that the solution compares a length with
    keywords: Sequence[str] = ()  # the words that the solution looks for among the text's words
    frames: dict[str, str] = field(default_factory=dict)  # such as "*.pdf", each with its kind
    non_letter_styles: Sequence[str] = ()  # for a solution that tells letters from other characters
    relations: Sequence[str] = ()  # how it may relate to another text, as keys of `RELATIONS`
    patterns: dict[str, str] = field(default_factory=dict)  # each with its test, such as "search"
    is_free: bool = False  # Its label or its use shows that any word will do.
    is_read_by_letter: bool = False  # The solution takes letters or slices of it by their place.
    has_pieces: bool = False  # The solution seeks its keywords anywhere, and not as whole words.
    has_capitals: bool = False
    needs_capitals: bool = False  # The solution knows no small letters.
    ignores_case: bool = False
    parts: Any = None  # the shape that makes the text, if the solution converts or splits it

    @property
    def is_category(self) -> bool:
        """Returns whether nothing shows that it may be any text, as a name or a password may."""
        has_form = self.parts or self.frames or self.patterns
        return self.styles == ["word"] and not (has_form or self.is_free)

    def new_value(self, rng: SeededRandom, is_typical: bool) -> Any:
        text = super().new_value(rng, is_typical)
        if self.ignores_case and text in self.options and not is_typical and rng.happens(0.25):
            return text.lower() if text != text.lower() else text.title()
        return text

    def usual_value(self, rng: SeededRandom) -> Any:
        if self.patterns and rng.happens(0.8):
            return self._text_for_patterns(rng)
        if self.examples and (not self.styles or rng.happens(0.5)):
            text = self._text_like_examples(rng)
        else:
            text = self._text_in_style(rng.one_of(self.styles), rng)
        if self.has_pieces and not self.is_menu and rng.happens(0.6):
            near_misses = [part for word in self.keywords for part in (word[:-1], word[-1])]
            pieces = [*self.keywords, *self.keywords, *near_misses, *self.alphabet, "a", "b"]
            text = "".join(rng.one_of(pieces) for _ in range(rng.between(1, 5))) or text
        elif self.keywords and " " in text and rng.happens(0.6):
            text = text.replace(" ", f" {rng.one_of(self.keywords)} ", 1)
        if self.frames and rng.happens(0.6):
            text = rng.one_of([*self.frames]).replace("*", text)
        if self.non_letter_styles and rng.happens(0.3):
            text = self._text_in_style(rng.one_of(self.non_letter_styles), rng)
        if self.needs_capitals:
            return text.upper()
        if self.options and all(str(one).istitle() and one[1:] for one in self.options):
            return text.title()  # A handout spells all the values of one input alike.
        if self.has_capitals and text.islower() and rng.happens(0.5):
            return rng.one_of([text.capitalize(), text.capitalize(), text.title(), text.upper()])
        return text

    def _text_for_patterns(self, rng: SeededRandom) -> str:
        """Returns a text for one pattern, with a piece for some of those that are only sought."""
        pattern = rng.one_of(list(self.patterns))
        text = text_matching(pattern, rng)
        if self.patterns[pattern] != "search" or pattern.startswith("^"):
            return self.near_miss_of(text, rng) if rng.happens(0.15) else text
        sought = [one for one, test in self.patterns.items() if test == "search" and one != pattern]
        pieces = (text_matching(one, rng) for one in sought if rng.happens(0.7))
        return f"{STYLES['word'](rng)}{' ' * (len(text) > 5)}{text}{''.join(pieces)}"

    def near_miss_of(self, text: str, rng: SeededRandom) -> str:
        """Returns a slightly wrong text, unless a pattern would still find a match in a part."""
        miss = near_miss_of(text, rng)
        tests = self.patterns.items()
        is_taken = any(
            getattr(re, test)(one, miss) and not re.fullmatch(one, miss) for one, test in tests
        )
        return text if is_taken else miss

    def _text_like_examples(self, rng: SeededRandom) -> str:
        """Returns an example, a text with its pattern, or one from the examples' small alphabet."""
        example, joined = rng.one_of(self.examples), "".join(self.examples)
        if rng.happens(0.2):
            return example
        alphabet = "".join(sorted(set(joined)))
        repeats = len(joined) - len(alphabet)
        if len(alphabet) > 6 or repeats < (3 if alphabet.isupper() else len(alphabet) + 2):
            return text_with_pattern_of(example, rng)
        lengths = [len(one) for one in self.examples if one]
        slack = 0 if len(lengths) > 1 == len(set(lengths)) else 2
        return random_letters(alphabet, rng, max(1, min(lengths) - slack), max(lengths) + slack)

    def _text_in_style(self, style: str, rng: SeededRandom) -> str:
        """Makes a text in one of the `STYLES`, or with the characters that the solution seeks."""
        if style == "alphabet":
            size = rng.one_of([*self.lengths, *self.lengths, rng.between(1, 8)])
            return random_letters(self.alphabet, rng, size, size)
        if style == "alphabet in words":
            one, other = (STYLES["word"](rng) for _ in range(2))
            sign = rng.one_of(self.alphabet)
            text = f"{one} {other}{sign}" if sign in ".?!" else one + sign + other
            return text.upper() if self.has_capitals and rng.happens(0.3) else text
        return STYLES[style](rng)

    def value_related_to(self, earlier: Any, rng: SeededRandom) -> str | None:
        if not self.relations or self.is_menu or type(earlier) is not str or len(earlier) < 3:
            return None
        relation = "letter" if self.styles == ["letter"] else rng.one_of(self.relations)
        return RELATIONS[relation](earlier, rng) if self.may_change_style else None

    def crowded_value(self, rng: SeededRandom) -> Any:
        if not self.is_read_by_letter or self.is_menu or self.parts or self.patterns:
            return None
        letters = self.alphabet if "alphabet" in self.allowed_kinds else self.alphabet[:2] + "ab"
        pieces = [*self.keywords, *letters] if self.has_pieces else letters
        return "".join(rng.one_of(pieces) for _ in range(rng.between(2, 6)))

    def unusual_kinds(self) -> list[str]:
        if self.is_menu:
            return [EdgeCase.OTHER]
        styles = []
        if self.may_change_style:
            styles += ["alphabet in words", "alphabet"] if self.alphabet else []
            has_digits = self.non_letter_styles or any(map(str.isdigit, self.alphabet))
            styles += [one for one in OTHER_STYLES if has_digits or one != "password"]
        else:
            styles += ["alphabet"] if self.alphabet and self.examples else []
            styles += ["name", "full name"] if {"name", "full name"} & {*self.styles} else []
        return [style for style in (*styles, EdgeCase.EMPTY) if style not in self.styles]

    def unusual_value(self, kind: str, rng: SeededRandom) -> Any:
        if kind != EdgeCase.OTHER:
            return self._text_in_style(kind, rng)
        if all(option.isdecimal() for option in self.options):  # Many programs convert these.
            return str(rng.one_of(numbers_not_among([*map(int, self.options)])))
        # Many programs look only at the first letter of a choice.
        initials = {option[:1].lower() for option in self.options}
        is_short = all(len(option) <= 1 for option in self.options)
        others = list("xzk") if is_short else [self.usual_value(rng) for _ in range(8)]
        return next((one for one in others if one[:1].lower() not in initials), others[0])

    def could_give(self, value: Any) -> bool:
        if self.is_menu or value in self.options:
            return value in self.options
        is_word = type(value) is str and value.isalpha() and len(value) > 1
        return is_word and self.styles[:1] in (["word"], ["name"])

    def edge_case_of(self, value: Any) -> EdgeCase | None:
        on_screen = re.search(rf"(?i)(?<!\w){re.escape(value)}(?!\w)", self.screen)
        if on_screen and self._is_option_in_any_case(value):
            return EdgeCase.CAPITALS
        return None if value else EdgeCase.EMPTY

    def _is_option_in_any_case(self, value: str) -> bool:
        return value.lower() in (str(option).lower() for option in self.options)

    def traits_of(self, value: Any) -> list[Any]:
        if value in self.options or not value:
            return [value]
        patterns = ["[A-Z]"] if self.has_capitals else []
        patterns += [r"[^\w ]", r"\d"] if self.non_letter_styles else []
        traits: list[Any] = [pattern for pattern in patterns if re.search(pattern, value)]
        traits += [word for word in self.keywords if f" {word} " in value]
        traits += [
            kind for frame, kind in self.frames.items() if fnmatch(value, frame.replace("*", "?*"))
        ]
        if self.patterns:  # Each form that it has or nearly has is a trait, such as "0:0 a".
            traits.append(re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", value))[:20])
        if self._is_option_in_any_case(value):
            traits.append("recased")
        letters = value.lower().replace(" ", "")
        if "palindrome" in self.styles and len(letters) > 2 and letters == letters[::-1]:
            traits.append(("palindrome", len(value) % 2, " " in value, value.islower()))
        return traits
