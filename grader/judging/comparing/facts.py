"""Finds what the solution's screens prove, its values and outcomes, and judges students by it."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from ...results import Topic
from ...text import listed, shorten
from ..dialogue.dialogue import Dialogue
from ..dialogue.ignoring import is_ignored
from ..running.questions import cell, question
from .extras.judging import extra_faults
from .fault import Fault, fault_at, quoted
from .outcomes.due import Outcomes
from .outcomes.judging import outcome_faults
from .outcomes.sayings import NamedWords
from .screens.items import item_words, mark_items
from .screens.lines import Kind, Line, read_lines
from .screens.moments import Moment, Screens, join_questions
from .screens.numbers import Commas
from .screens.precision import Precision
from .screens.slots import Slots
from .screens.sources import settle_menus, settle_sources
from .screens.words import fold
from .values.absence import Absence
from .values.due import echoes_as_values, find_values, require_if_all_optional
from .values.finding import Findings
from .values.forms import form_faults
from .values.refusals import false_details, take_out_details
from .values.rivals import Rivals
from .values.swaps import swap_faults


def read_screens(
    moments: Sequence[Moment], dialogues: Sequence[Dialogue], commas: Commas
) -> dict[Moment, list[Line]]:
    """Returns the lines of each moment. A step that a run did not reach has none."""
    screens: dict[Moment, list[Line]] = {}
    for moment in moments:
        dialogue = dialogues[moment.run]
        prints = dialogue.prints[moment.index] if moment.index <= dialogue.taken else []
        screens[moment] = read_lines(prints, commas, moment.then is not None)
    return screens


class Facts:
    """Holds the solution's values and outcomes, and judges any student's screens by them.

    `words` and `ignore` are the author's options. `noise` are the words that the solution leaves to
    chance. `is_steered` says that the scripts give draws or files. With `may_need_echoes`, the
    answers that the solution repeats are its values if it has no other facts.
    """

    def __init__(
        self,
        screens: Mapping[Moment, list[Line]],
        precision: Precision,
        words: NamedWords | None,
        ignore: Collection[str],
        noise: Collection[str],
        is_steered: bool,
        may_need_echoes: bool,
    ) -> None:
        self.screens = {
            m: [ln for ln in own if not is_ignored(ln.text, ignore)] for m, own in screens.items()
        }
        self._free = {m for m in screens if len(screens[m]) > len(self.screens[m])}
        settle_sources(self.screens)
        settle_menus(self.screens)
        self._refusals = take_out_details(self.screens)
        self._items = item_words(self.screens)
        mark_items(self.screens, self._items)
        join_questions(self.screens)
        slots = Slots(self.screens).precise
        self._echoes = {token for slot in slots if slot.is_echo for token in slot.all_tokens}
        values = find_values(slots, self.screens, precision)
        self.values = [v for v in values if not any(t.value in noise for t in v.slot.all_tokens)]
        self._words = words
        tokens = {t for one in self.values if not one.slot.is_echo for t in one.slot.all_tokens}
        self.outcomes = Outcomes(self.screens, words, tokens, noise, is_steered)
        if all(outcome.has_value for outcome in self.outcomes.all):
            require_if_all_optional(self.values)
        if may_need_echoes and not (self.values or self.outcomes.all or noise):
            self.values = echoes_as_values(slots, self.screens, precision)
        closing = self.outcomes.closing_lines
        self._winners = [
            o for o in closing if not o.has_value and self.outcomes.players_named_in(o)
        ]
        said = (s.line for outcome in (*self.outcomes.all, *self._winners) for s in outcome.sayings)
        shown = (own[0].line for value in self.values for own in value.due.values())
        self._used_shapes = {line.shape for line in (*said, *shown)}
        self._vary = bool(self.outcomes.all) or any(value.slot.varies for value in self.values)

    def faults(self, screens: Mapping[Moment, list[Line]]) -> list[Fault]:
        """Returns all that is wrong or doubtful on one student's screens."""
        if all(self._is_copied(screens[moment], due) for moment, due in self.screens.items()):
            return []
        faults = self._faults_in(screens)
        if faults and (at_the_end := self._other_steps_question(screens)):
            return [at_the_end]
        return faults

    def _faults_in(self, screens: Mapping[Moment, list[Line]]) -> list[Fault]:
        settle_sources(screens)
        mark_items(screens, self._items)
        found, faults = Findings(screens, self.values), list(false_details(self._refusals, screens))
        for value in self.values:
            faults += [*form_faults(found, value), *Absence(found, value, self._vary).faults()]
        rivals = Rivals(found, self.screens)
        faults += [*swap_faults(rivals.labelled), *outcome_faults(self.outcomes, found)]
        faults += rivals.faults(self._free)
        return [*faults, *extra_faults(self.screens, self._echoes, found, self._free)]

    def _other_steps_question(self, screens: Screens) -> Fault | None:
        """Asks about a program that has just the solution's lines, but keeps some for the end."""
        own, due = (
            [(m, line) for m in self.screens for line in one[m] if not line.is_prompt]
            for one in (screens, self.screens)
        )
        if [(m.run, line.text) for m, line in own] != [(m.run, line.text) for m, line in due]:
            return None
        pairs = zip(own, due, strict=True)
        moved = [(m, at, line) for (m, _), (at, line) in pairs if m is not at]
        if not moved or any(moment.then is not None for moment, _, _ in moved):
            return None
        _, moment, line = moved[0]
        asked = question(Topic.OTHER_FORM, "at the end", [(line.text, f"at the end: {line.text}")])
        text = f"Your program shows {quoted(line)} only at the end."
        return fault_at(moment, text, None, None, line, question=asked)

    def _is_copied(self, lines: Sequence[Line], due: Sequence[Line]) -> bool:
        """Returns whether the lines are the solution's, apart from a prompt that holds no fact."""
        is_free = not any(line.is_prompt and line.shape in self._used_shapes for line in due)
        kept = ([ln for ln in one if not (is_free and ln.is_prompt)] for one in (lines, due))
        own, right = ([_without_padding(line) for line in one] for one in kept)
        return own == right

    def compared(self) -> list[str]:
        """Returns the values and the outcomes, in words for the author."""
        places: Counter[tuple[str, str]] = Counter()
        for value in self.values:
            kind = next(kind for kind in Kind if kind in value.kinds)
            noun = "list" if value.is_list and kind is Kind.NUMBER else kind.value
            places[noun, shorten(value.line, 50)] += 1
        values = [
            f'the {times} {noun}s in "{line}"' if times > 1 else f'the {noun} in "{line}"'
            for (noun, line), times in places.items()
        ]
        are_rivals = sum(outcome.has_value for outcome in self.outcomes.all) > 1
        outcomes = (one for one in self.outcomes.all if are_rivals or not one.has_value)
        values += [f'the player in "{shorten(one.text, 50)}"' for one in self._winners]
        return [*values, *dict.fromkeys(f'the outcome "{shorten(o.text, 50)}"' for o in outcomes)]

    def not_compared(self) -> list[str]:
        """Returns the lines, other than prompts, that have no value and are no outcome."""
        others: dict[object, str] = {}
        for line in itertools.chain(*self.screens.values()):
            if line.shape and not (line.is_prompt or line.shape in self._used_shapes):
                others.setdefault(line.shape, f'"{shorten(cell(line.text), 50)}"')
        return list(others.values())

    def warnings(self) -> Iterator[str]:
        """Yields advice for the author about unused words= and values that never vary."""
        said = {name for own in self.outcomes.said.values() for one in own for name in one.names}
        shown = {t.value for value in self.values for own in value.due.values() for t in own}
        words = self._words or ()
        unsaid = [f'"{w}"' for w in words if f'"{w}"' not in said and fold(w) not in shown]
        if names := listed(unsaid, "or"):
            yield f"The solution says {names} in no script. Is that spelled right in words=?"
        same = (value for value in self.values if not value.slot.varies and len(value.due) > 1)
        lines = listed(list(dict.fromkeys(f'"{shorten(v.line, 50)}"' for v in same)), most=3)
        if lines and self._vary:
            yield (
                f"The value in {lines} is the same in every script, so a program that has it in "
                "quotes passes. If it is a result, add a script in which it differs."
            )


def _without_padding(line: Line) -> str:
    """Returns the line with single spaces, unless it is a row of a figure, where spaces count."""
    text = line.text.rstrip()
    return text if line.has_only_marks else re.sub(r"(?<=\S) +", " ", text)
