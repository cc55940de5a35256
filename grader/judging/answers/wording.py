"""What a program's source says about its screens: which words are its own, and not worked out."""

import re
from dataclasses import dataclass, replace

from .numbers import NumberStyle
from .tokens import words_in

# Patterns, because the parser is for the sandbox alone.
_STRING = re.compile(
    r"""\#[^\n]*|("{3}|'{3})((?:\\.|[^\\])*?)(?:\1|\Z)|(["'])((?:\\.|[^\\\n])*?)(?:\3|$)""",
    re.DOTALL | re.MULTILINE,
)
_FIELD = re.compile(r"\{[^{}]*\}")
_GAP = re.compile(r"\{[^{}]*\}|%[-+0,]*\d*(?:\.\d+)?[sdifgr]|\\(?:033|x1b)\[[\d;]*m|\\[nt]|\n|\d+")
_ROUNDS = re.compile(r"\bround\(|quantize\(|[:%\"'][^\"'{}\n]{0,8}\.\d+[fFeEg%}]")


@dataclass(frozen=True)
class Wording:
    """A phrase is the words of one stretch of text in quotes."""

    phrases: frozenset[tuple[str, ...]] = frozenset()
    rounds: bool = False
    groups_digits: bool = False
    has_dash_before_values: bool = False  # as in "Total:-"

    @classmethod
    def of(cls, source: str) -> "Wording":
        texts = _strings(source)
        texts += [inner for text in texts for f in _FIELD.findall(text) for inner in _strings(f)]
        phrases = {words_in(piece) for text in texts for piece in _GAP.split(text)} - {()}
        return cls(
            frozenset(phrases),
            bool(_ROUNDS.search(source)),
            bool(
                re.search(
                    r":[<>^]?\d*,[.\d]*[fd]?\}|[\"'],\.?\d*[fd][\"']|locale|\d,\d{3}\b", source
                )
            ),
            any(re.search(r"-\$?($|\{|%)", text) for text in texts),
        )

    def shown_in(self, screens: str) -> "Wording":
        """Without the phrases that these screens do not give away."""
        words = set(words_in(screens))
        return replace(self, phrases=frozenset(filter(words.issuperset, self.phrases)))

    def styles(self) -> list[NumberStyle]:
        """The ways in which its numbers could be meant, the likeliest first."""
        minus = ["after a gap", "after a dash"] * self.has_dash_before_values + ["anywhere"]
        grouped = self.groups_digits, not self.groups_digits
        return [NumberStyle(commas, dashes) for commas in grouped for dashes in minus]


def _strings(source: str) -> list[str]:
    found = (match[2] or match[4] for match in _STRING.finditer(source))
    return [re.sub(r"\\([\"'])", r"\1", text) for text in found if text]
