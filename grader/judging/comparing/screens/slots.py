"""Gathers what a program shows at the same place of its wording, over all steps of all runs."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from ....sandbox.events import Source
from .lines import Kind, Line, Token, shape_of, tokens_in, values_of
from .moments import Moment, Screens

Field = list[Token]  # what one hole of one print was filled with, on one line
_MOST_COLUMNS = 8


@dataclass(eq=False)
class Slot:
    """Holds all that was shown at one place in a wording, such as after "Total:", by moment.

    `row` is equal for the slots that one print fills. A slot that `is_one_of_several` is picked
    from the answers, like the smallest, even if the scripts always have it in the same position.
    """

    row: Hashable = None
    fields: dict[Moment, list[Field]] = field(default_factory=lambda: defaultdict(list))
    is_one_of_several: bool = False

    @cached_property
    def tokens(self) -> dict[Moment, list[Token]]:
        return {moment: [*itertools.chain(*own)] for moment, own in self.fields.items()}

    @cached_property
    def all_tokens(self) -> list[Token]:
        return [token for own in self.tokens.values() for token in own]

    @cached_property
    def first(self) -> Token:
        return next(iter(self.tokens.values()))[0]

    @cached_property
    def is_list(self) -> bool:
        return any(len(own) > 1 for own in self.tokens.values())

    @property
    def may_repeat(self) -> bool:
        """Returns whether the slot could be a mere repeat of what was typed."""
        return self.first.kind is not Kind.BAR and not self.is_one_of_several

    @cached_property
    def is_echo(self) -> bool:
        """Returns whether the slot always repeats the same input, such as the first answer."""
        fields = ((moment, one) for moment, own in self.fields.items() for one in own)
        return self.may_repeat and is_echo(fields)

    @cached_property
    def lists_inputs(self) -> bool:
        """Returns whether the slot always shows the inputs as typed, from the same one on."""
        starts = (moment.starts_of(own) for moment, own in self.tokens.items())
        return self.may_repeat and bool(set.intersection(*starts))

    @cached_property
    def is_picked(self) -> bool:
        """Returns whether the slot always shows something typed, as the largest of three does."""
        shown = self.tokens.items()
        return all(set(values_of(own)) <= set(itertools.chain(*m.typed)) for m, own in shown)

    @cached_property
    def is_drawn(self) -> bool:
        """Returns whether the slot shows draws as they came.

        Any small number is among many draws by chance. So what is shown only once a run must be
        the same draw in each run, counted from the first or from the last.
        """
        places = [
            {n for at, one in enumerate(m.drawn) if one == t.value for n in (at, at - len(m.drawn))}
            for m, own in self.tokens.items()
            for t in own
        ]
        is_once_a_run = len(places) == len({moment.run for moment in self.tokens})
        return bool(set.intersection(*places)) if is_once_a_run else all(places)

    @cached_property
    def is_result(self) -> bool:
        """Returns whether the slot is worked out, and is neither an echo nor part of a prompt."""
        return self.first.is_value and not (self.is_echo or self.first.line.is_prompt)

    @cached_property
    def sort(self) -> tuple[Kind, bool, bool]:
        """Returns the slot's kind, whether it is a list, and whether it is an amount (no count)."""
        numbers = (token.value for token in self.all_tokens if isinstance(token.value, Decimal))
        is_amount = any(number != number.to_integral_value() for number in numbers)
        return self.first.kind, self.is_list, is_amount or self.first.has_currency

    @cached_property
    def varies(self) -> bool:
        return len({tuple(values_of(own)) for own in self.tokens.values()}) > 1

    @cached_property
    def is_counter(self) -> bool:
        """Returns whether the slot counts up by one, as for rounds or the rows of a table."""
        runs: dict[int, list[Decimal | str]] = defaultdict(list)
        for moment, own in self.tokens.items():
            runs[moment.run] += values_of(own)
        starts = {values[0] for values in runs.values()}
        steps = [pair for values in runs.values() for pair in itertools.pairwise(values)]
        rises = [not isinstance(one, str) and one + 1 == other for one, other in steps]
        restarts = (other in starts and one != other for one, other in steps)
        is_regular = all(map(max, rises, restarts))
        return len(starts) == 1 and starts <= {0, 1, 2} and any(rises) and is_regular


def is_echo(fields: Iterable[tuple[Moment, Field]]) -> bool:
    """Returns whether all fields repeat the same input, such as the first answer or the latest."""
    positions: set[Hashable] | None = None
    for moment, values in dict.fromkeys((m, tuple(values_of(one))) for m, one in fields):
        found = moment.positions_of(values)
        positions = found if positions is None else positions & found
        if not positions:
            return False
    return True


@dataclass(eq=False)
class Phrase:
    """Holds what one print put on one line, with any label that was printed just before."""

    tokens: list[Token]
    fields: list[Field]
    shape: tuple[str, ...]
    site: Hashable


def phrases_in(line: Line) -> Iterator[Phrase]:
    """Yields the line's phrases with a value or a fixed number, each under the line's label."""
    tokens: list[Token] = []
    label = shape_of(list(itertools.takewhile(lambda token: not token.is_value, line.tokens)))
    for _, printed in itertools.groupby(line.tokens, key=lambda token: token.maker.number):
        tokens += printed
        groups = itertools.groupby(tokens, key=_field_of)
        if fields := [list(group) for key, group in groups if key]:
            if all(token.is_item for token in tokens):
                fields = [tokens]
            shape = shape_of(tokens) if tokens[0] is line.tokens[0] else label + shape_of(tokens)
            shape = tuple(word.removesuffix("s") for word in shape)  # "1 goal" is like "2 goals".
            yield Phrase(tokens, fields, shape, fields[0][0].site)
            tokens = []


def _field_of(token: Token) -> Hashable:
    """Returns a key that the tokens of one field share, or False for a fixed word."""
    if token.is_value:
        return token.hole, token.kind is Kind.BAR and id(token)
    return token.kind is not Kind.WORD and id(token)


class Slots:
    """Gathers the slots of one program.

    Prints with the same wording share their slots, so that it does not matter which branch of an
    `if` printed a line. Where two such prints follow each other in a step, `precise` keeps them
    apart. `broad` groups the same tokens more loosely, for a list that is printed in another way.
    """

    def __init__(self, screens: Screens) -> None:
        self._phrases = {
            moment: [phrase for line in lines for phrase in phrases_in(line)]
            for moment, lines in screens.items()
        }
        self._screens = screens
        self.precise = list(self._precise_slots())

    def _precise_slots(self) -> Iterator[Slot]:
        """Yields a slot for each field of each wording. A loop's prints share one, as a list."""
        counts = (Counter((p.site, p.shape) for p in own) for own in self._phrases.values())
        in_loops = {key for count in counts for key, times in count.items() if times > 1}
        slots: dict[Hashable, Slot] = {}
        for moment, phrases in self._phrases.items():
            seen: Counter[Hashable] = Counter()
            for phrase in phrases:
                has_items = any(one[0].is_item for one in phrase.fields)
                is_row = has_items or (phrase.site, phrase.shape) in in_loops
                seen[phrase.shape] += not is_row
                row = phrase.shape, len(phrase.fields), 0 if is_row else seen[phrase.shape]
                for number, one in enumerate(phrase.fields):
                    slots.setdefault((row, number), Slot(row)).fields[moment].append(one)
        for slot in slots.values():
            yield from _split_columns(slot)

    @cached_property
    def broad(self) -> list[Slot]:
        """Holds slots that go by a phrase's fixed words alone, or by the expression in the code."""
        slots: dict[Hashable, Slot] = defaultdict(Slot)
        for moment, phrases in self._phrases.items():
            for phrase in phrases:
                words = tuple(t.value for t in phrase.tokens if t.is_fixed_word)
                for number, one in enumerate(phrase.fields):
                    slots[words, len(phrase.fields), number].fields[moment].append(one)
            tokens = tokens_in(self._screens[moment])
            for token in (token for token in tokens if token.source is not Source.FIXED):
                slots["hole", token.hole].fields[moment].append([token])
        return list(slots.values())


def _split_columns(slot: Slot) -> Iterator[Slot]:
    """Splits a slot whose fields are alike rows with numbers, as in 2:05, into its columns."""
    fields = [one for own in slot.fields.values() for one in own]
    kinds, *others = {tuple(token.kind for token in one) for one in fields}
    is_list = fields[0][0].gap.rstrip().endswith(("[", "{")) or len(fields) < 2
    has_rows = len(fields) > len(slot.fields) or any(token.is_item for token in fields[0])
    is_table = set(kinds) == {Kind.NUMBER} or (Kind.NUMBER in kinds and has_rows)
    width = 1 if is_list or others or not is_table or slot.is_echo else len(kinds)
    if not 1 < width <= _MOST_COLUMNS:
        yield slot
        return
    for column in range(width):
        yield Slot(slot.row, {m: [[one[column]] for one in own] for m, own in slot.fields.items()})
