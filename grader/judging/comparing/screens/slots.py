"""Gathers what a program shows at the same place of its wording, over all steps of all runs."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from ....sandbox.events import Source
from .lines import Kind, Line, Token, shape_of, tokens_in, values_of
from .moments import Moment, Screens, moments_by

Field = list[Token]  # what one hole of one print was filled with, on one line
_MOST_COLUMNS = 8
_OPERATORS = ("+", "*")  # Only these two make tokens, as they are also marks for bars.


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


def settle_sources(screens: Screens) -> None:
    """Corrects which tokens are values and which are wording, by comparing all the runs."""
    _add_empty_bars([line for lines in screens.values() for line in lines])
    holes: dict[Hashable, list[tuple[Moment, Field]]] = defaultdict(list)
    bars: dict[Hashable, list[tuple[Moment, Token]]] = defaultdict(list)
    for moment, lines in screens.items():
        filled: dict[Hashable, Field] = defaultdict(list)
        for token in tokens_in(lines):
            if token.text in _OPERATORS and token.text in moment.texts and token.line.tokens[1:]:
                token.line.tokens.remove(token)  # It repeats an answer, and so is no wording.
            elif token.kind is Kind.BAR:
                bars[token.site].append((moment, token))
            elif token.source is not Source.FIXED:
                filled[token.maker.number, token.hole].append(token)
        for tokens in filled.values():
            holes[tokens[0].hole].append((moment, tokens))
    for fields in holes.values():
        if any(token.kind is Kind.WORD for _, tokens in fields for token in tokens):
            _settle_words(fields)
    for found in bars.values():
        # A bar is a value if it is worked out and its length varies. Else it is decoration.
        are_values = len({token.value for _, token in found}) > 1
        are_values &= any(token.is_value for _, token in found)
        for _, token in found:
            token.source = Source.WORKED_OUT if are_values else Source.FIXED


def settle_menus(screens: Screens) -> None:
    """Turns the lines that always precede a repeated question into wording, as in a menu."""
    for question, moments in moments_by(screens, "then").items():
        if question is not None and len(moments) > len({moment.run for moment in moments}):
            always = set.intersection(*({line.text for line in screens[m]} for m in moments))
            for token in tokens_in(ln for m in moments for ln in screens[m] if ln.text in always):
                token.source = Source.FIXED


def _add_empty_bars(lines: Sequence[Line]) -> None:
    """Adds a bar of length 0 to each row of a chart that has its label but no mark."""

    def label(tokens: Sequence[Token]) -> tuple[object, ...]:
        words = {t for t in tokens if t.kind is Kind.WORD and t.source is Source.FIXED}
        return tuple(token.value if token in words else token.kind for token in tokens)

    bars = (line for line in lines if line.tokens[-1].kind is Kind.BAR and line.tokens[-1].is_value)
    rows = {
        label(line.tokens[:-1]): line.tokens[-1]
        for line in bars
        if line.tokens[0].kind is not Kind.BAR
    }
    for line in (line for line in lines if rows and not line.is_prompt):
        if bar := rows.get(label(line.tokens)):
            maker = bar.maker._replace(number=line.tokens[-1].maker.number)
            line.tokens.append(Token("", Decimal(0), Kind.BAR, " ", maker, Source.WORKED_OUT, line))


def _settle_words(fields: Sequence[tuple[Moment, Field]]) -> None:
    """Decides which words of one expression are values: typed ones are, constant ones are not."""
    if is_echo(fields):
        for token in (token for _, tokens in fields for token in tokens):
            token.source = Source.WORKED_OUT
        return
    different = {tuple(values_of(tokens)) for _, tokens in fields}
    always = set.intersection(*map(set, different)) if len(different) > 1 else set()
    # A word that is cut out of the answers is a result, even if all the scripts happen to share it.
    moments = {moment for moment, _ in fields}
    always = {word for word in always if not all(m.has_typed_inside(word) for m in moments)}
    for moment, tokens in fields:
        typed = {value for answer in moment.typed for value in answer}
        has_worked_words = any(token.is_value and token.kind is Kind.WORD for token in tokens)
        for token in (token for token in tokens if token.kind is Kind.WORD):
            if token.value in typed and has_worked_words:
                token.source = Source.WORKED_OUT
            elif token.value in always and len(token.text) > 1 and token.value not in typed:
                token.source = Source.PICKED  # such as the heading of a table that a library drew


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
        return token.hole, token.is_item, token.kind is Kind.BAR and id(token)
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
    """Splits a slot that always has the same few numbers, as in 2:05, into a slot for each."""
    fields = [one for own in slot.fields.values() for one in own]
    width = len(fields[0])
    are_numbers = all(token.kind is Kind.NUMBER for one in fields for token in one)
    is_list = fields[0][0].gap.rstrip().endswith(("[", "{")) or len(fields) < 2
    if is_list or not are_numbers or {len(one) for one in fields} != {width} or slot.is_echo:
        width = 1
    if not 1 < width <= _MOST_COLUMNS:
        yield slot
        return
    for column in range(width):
        yield Slot(slot.row, {m: [[one[column]] for one in own] for m, own in slot.fields.items()})
