"""Makes up what is typed at one prompt."""

from typing import Any

from ..running.scripted_io import END_OF_INPUT
from ..usage.usage import Usage
from ..values.from_labels import names_a_count
from ..values.menus import choices_in_prompt
from ..values.numbers import Number
from ..values.seeded_random import SeededRandom
from ..values.sources import EdgeCase, ValueChooser
from ..values.texts import Text
from .text_shapes import text_shape

_MADE_FROM_PARTS = "\x00"  # An answer has this value until its parts have been chosen.


class Answer(Text):
    """Gives the answers to one prompt, or the values of one argument of the command line."""

    def __init__(self, prompt: str, screen: str, usage: Usage, secret: range | None = None) -> None:
        super().__init__(ignores_case="recased" in usage.signs, screen=screen)
        self.prompt, self.usage = prompt, usage
        self.samples: list[str] = []  # what the instructor's examples type here
        self._secret_range = secret  # The answer may be a guess at a draw from this.
        self.secret_word = ""  # The answer may be a guess at a letter of this, in the current run.
        self.is_typed = True  # It is no argument of the command line.
        self._update_shape()

    @property
    def is_count(self) -> bool:
        """Returns whether it may say how many values the next line holds."""
        return "int text" in self.usage.signs and (
            self.usage.label == "n" or names_a_count(self.prompt)
        )

    def add_sample(self, text: str) -> None:
        self.samples.append(text)
        self._update_shape()

    def _update_shape(self) -> None:
        """Works out how answers are made, from the code's use of them and from the samples."""
        samples = [one for one in self.samples if one not in self.options]
        shape = text_shape(self.usage, self.prompt, samples)
        if isinstance(shape, Number):
            if self._secret_range and not (samples or shape.edges[1:] or shape.decimals):
                ends = self._secret_range[0], self._secret_range[-1]
                shape = Number(*ends, 0, *ends)
            shape.screen = self.screen
        if not isinstance(shape, Text):
            self.parts = shape
            return
        self.parts, self.styles, self.examples = None, shape.styles, shape.examples
        self.may_change_style, self.is_free = shape.may_change_style, shape.is_free
        # The solution may test only a choice's first letter, so that no comparison shows the menu.
        if offered := choices_in_prompt(self.prompt):
            self.options, self.is_menu = offered, True

    def make(self, chooser: ValueChooser) -> str:
        text = chooser.take(self)
        if text == _MADE_FROM_PARTS:
            text = self.parts.make(chooser) if self.parts else self.usual_value(chooser.rng)
            chooser.typed.setdefault(self, []).append(str(text))
        return str(text)

    def usual_value(self, rng: SeededRandom) -> Any:
        if self.styles == ["letter"] and self.secret_word and rng.happens(0.7):
            return rng.one_of(self.secret_word)
        return _MADE_FROM_PARTS if self.parts else super().usual_value(rng)

    def unusual_kinds(self) -> list[str]:
        kinds = ["word", EdgeCase.EMPTY] if self.parts else super().unusual_kinds()
        kinds += [EdgeCase.EMPTY] if self.is_menu and self.usage.has("condition") else []
        return [*kinds, "end of input"] if self.is_typed else kinds

    def unusual_value(self, kind: str, rng: SeededRandom) -> Any:
        return END_OF_INPUT if kind == "end of input" else super().unusual_value(kind, rng)

    def could_give(self, value: Any) -> bool:
        return value in self.options if self.parts else super().could_give(value)

    def traits_of(self, value: Any) -> list[Any]:
        return [] if value == _MADE_FROM_PARTS else super().traits_of(value)
