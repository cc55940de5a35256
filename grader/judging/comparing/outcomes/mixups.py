"""Decides whether one line of the student's surely stands for an outcome that is not due."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..screens.words import (
    DENIALS,
    content_words,
    is_among,
    is_comparative,
    telling_words,
    words_beyond,
)
from .due import Outcome
from .meanings import key_words, point_to, words_of
from .sayings import Saying
from .scenes import Scene, Scenes

_LONGEST_SHORT_WORD = 5


@dataclass
class Mixup:
    """Holds a line that the student says in `scene`, and that may stand for a `wrong` outcome.

    The solution has that outcome in the scene `other`. `right` is due in its place, if any is.
    """

    scenes: Scenes
    scene: Scene
    other: Scene
    line: Saying
    wrong: Outcome
    right: Outcome | None

    @property
    def due(self) -> Sequence[Saying]:
        return self.scenes.due.said[self.scene.first]

    @property
    def said_at_other(self) -> Sequence[Saying]:
        return self.scenes.said[self.other.first]

    def says_wrong_outcome(self) -> bool:
        """Returns whether the line has the words of the wrong outcome, and none that alter them."""
        sayings = self.wrong.sayings
        if self.line.line.is_prompt:
            sayings = [saying for saying in sayings if saying.line.is_prompt]
        return any(map(self._means_the_same_as, sayings))

    def may_be_true_too(self) -> bool:
        """Returns whether both outcomes are said and may hold, as "even" and "a multiple of 4"."""
        line, wrong, right = self.line, self.wrong, self.right
        if self._has_operands_turned() or self._may_show_no_change():
            return True
        rest = [saying for saying in self.scene.said if saying is not line]
        has_the_right_one = bool(right and point_to(rest, (), right, wrong))
        if wrong.is_verbatim(line):
            return has_the_right_one and self._may_be_a_courtesy()
        # Among several lines that say True or False, another label may belong to any of them.
        truths = [saying for saying in (line, *self.due) if saying.words & {"true", "false"}]
        if not right or (line in truths and len(truths) > 2):
            return True
        further = words_beyond(line.words, wrong.words)
        is_reworded = further and words_beyond(wrong.words, line.words)
        is_a_label = line.shape[-1] == "_" and wrong.sayings[0].shape[-1] != "_"  # "Correct: 9"
        are_opposites = not (is_reworded or is_a_label) and len(right.words ^ wrong.words) <= 2
        return has_the_right_one and not are_opposites

    def _may_be_a_courtesy(self) -> bool:
        """Returns whether the line may be a mere "Goodbye" that the solution has in another branch.

        A missing `else` would instead bring all of that branch, both here and where it is due.
        """
        here = {saying.shape for saying in self.scenes.said[self.scene.first]}
        has_all = all(saying.shape in here for saying in self.wrong.sayings)
        return not (has_all and self.line in self.said_at_other)

    def _may_show_no_change(self) -> bool:
        """Returns whether a result follows the due message, as the old balance may a refusal."""
        moment, rest = self.scene.first, [one for one in self.scene.said if one is not self.line]
        if not (self.wrong.has_value and self.right and point_to(rest, (), self.right, self.wrong)):
            return False
        shown = (t for t in self.scenes.line_of(self.line, moment).tokens if t.is_value)
        texts = [self.scenes.line_of(self.line, one).text for one in self.scene.moments]
        is_constant = len(texts) > 1 and len(set(texts)) == 1
        return moment.then is not None or is_constant or all(map(moment.was_typed, shown))

    def _has_operands_turned(self) -> bool:
        """Returns whether it has the due line's values backwards, as "9 > 2" for "2 < 9"."""
        moment = self.scene.first
        lines = self.scenes.line_of(self.line, moment), self.scenes.due.line_of(self.right, moment)
        own, due = ([t.value for t in line.tokens if t.is_value] if line else [] for line in lines)
        return own != due and own[::-1] == due

    def _means_the_same_as(self, saying: Saying) -> bool:
        """Returns whether the student's line surely means this saying of the solution's."""
        line = self.line
        is_copy = line.shape == saying.shape
        is_part_of_due = any(line.words < one.words for one in self.due)  # as "Game over" may be
        if self.right and is_copy and "_" not in line.shape and not is_part_of_due:
            return True
        due_keys = self._keys_of(saying)
        keys = {key for key in due_keys if is_among(key, line.words)}
        if not keys or bool(line.denials) != bool(saying.denials) or self._varies_as_is_due():
            return False
        if saying.denies(keys) and not line.denies(keys):
            return False  # Its denial is about something else: "Prime, as no number divides it".
        further = words_beyond(line.content, saying.content)
        if any(map(is_comparative, keys)) and line.words != saying.words:
            return False  # "Your number is lower" is "My number is higher".
        # The student may mark the outcome with a further word, as in "[x] Leap".
        marked = [one.content for one in self.said_at_other if keys <= one.words]
        if not is_copy and marked and all(line.content < words for words in marked):
            return False
        # Further words may turn the meaning, as in "Above freezing", unless other steps show it.
        if keys == due_keys and (not further or self._is_said_at_other()):
            return True
        return self._keeps_the_sense(saying, keys) and self._are_swapped()

    def _varies_as_is_due(self) -> bool:
        """Returns whether the student's words change between the scenes as the solution's do.

        Whatever else the line seems to say, that speaks for it. Any denial does for any other.
        """

        def meet(own: set[str], due: set[str]) -> bool:
            has_key = any(is_among(word, due) for word in content_words(own))
            return has_key or bool(own & DENIALS and due & DENIALS)

        if self.line in self.said_at_other:
            return False
        here, there = self.line.words, words_of(self.said_at_other)
        due_here, due_there = words_of(self.due), words_of(self.scenes.due.said[self.other.first])
        only_there = there - words_of(self.scenes.said[self.scene.first])
        return meet(here - there, due_here - due_there) or meet(only_there, due_there - due_here)

    def _keeps_the_sense(self, saying: Saying, keys: set[str]) -> bool:
        """Returns whether the keys mean in the student's own sentence what they do in `saying`.

        A short word needs the whole saying, as "Aim high" is not "Too high". A long one needs only
        what follows it, as "Computer loses" is not "Computer wins".
        """
        words = telling_words(word for clause in saying.clauses for word in clause)
        long_keys = [key for key in words if key in keys and len(key) > _LONGEST_SHORT_WORD]
        needed = words[words.index(long_keys[-1]) :] if long_keys else words
        return all(is_among(word, self.line.words) for word in needed)

    def _keys_of(self, saying: Saying) -> set[str]:
        """Returns the words that the line must have in order to mean the solution's `saying`."""
        line, due = self.line, self.due
        keys = words_beyond(saying.content, words_of(due))
        twins = (one for one in due if one.content == saying.content)
        if not keys and any(one.denials != saying.denials for one in twins):
            # "Prime" and "not prime" differ in the denial alone, so their topic is the key.
            rest = [one for one in due if one.content != saying.content and not one.line.is_prompt]
            topic = saying.content - words_of(rest)
            is_near = len(topic & line.content) >= len(topic) / 2
            has_other_topic = (line.content - saying.content) & words_of(rest)
            return topic & line.content if is_near and not has_other_topic else topic
        rights = self.scene.outcomes_beyond(self.other)
        right_keys = (key for right in rights for key in key_words(right, self.wrong))
        return set() if any(is_among(key, line.content) for key in right_keys) else keys

    def _is_said_at_other(self) -> bool:
        """Returns whether the student uses the line's words where the wrong outcome is due too."""
        typed = {str(value) for answer in self.scene.first.typed for value in answer}
        own_words = self.line.content - typed
        return any(own_words <= one.content for one in self.said_at_other)

    def _are_swapped(self) -> bool:
        """Returns whether the student says the right outcome where the wrong one is due."""
        if not self.right:
            return False
        denials = [saying for saying in self.said_at_other if saying.denials]
        is_denied = any(one.denies(self.right.words) or not one.content for one in denials)
        if self.wrong.denies != self.right.denies == is_denied:
            return True
        there = [one for one in self.said_at_other if self.right.denies or not one.denials]
        words = words_beyond(words_of(there), words_of(self.scene.said))
        return any(is_among(key, words) for key in key_words(self.right, self.wrong))
