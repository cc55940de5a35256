"""Tells which of the student's values is which, by the words of the solution's labels."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ...results import Topic
from ..running.questions import question
from .fault import Fault, fault_at, quoted
from .finding import Finder, Match
from .lines import Kind, Line, Token, shape_of
from .moments import Moment, Screens
from .numbers import decimals
from .slots import Slot
from .values import Value, sort_of
from .words import alike, apart, content

Label = tuple[str, ...]

_JOINING_WORDS = {"and", "e", "y", "und", "et"}
_MOST_LINES_UP = 4  # from the first row of a table to its heading


def label_of(token: Token, is_value: Callable[[Token], bool]) -> Label:
    """The words that belong to a value, and not to another on its line.

    They are those of its clause. If it has none there, it has those of a heading above.
    """
    line = token.line
    at = line.tokens.index(token)
    nearby = line.tokens[max(at - 40, 0) : at + 40]
    values = [
        one for one in nearby if one is token or (is_value(one) and not _same_print(one, token))
    ]
    words = [one for one in nearby if not is_value(one) and one is not token]
    if len(values) > 1:
        clause = next(clause for clause in _clauses(nearby) if token in clause)
        own = _beside(token, clause, values)
        words = [one for one in own or _beside(token, nearby, values) if one in words]
    label = tuple(one.word for one in words)
    if content(word for word in label if not word[0].isdigit()):
        return label
    return label + _heading(token, values, is_value)


def _same_print(one: Token, other: Token) -> bool:
    """Whether they are items of one list."""
    return one.hole == other.hole and one.kind is Kind.WORD


def _clauses(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    clause: list[Token] = []
    for token in tokens:
        if re.search(r"[,;|()!]|\.\s", token.gap) or _joins(token):
            yield clause
            clause = []
        clause.append(token)
    yield clause


def _beside(token: Token, tokens: Sequence[Token], values: Collection[Token]) -> list[Token]:
    """The stretch before the value, or the one after it if that is where the labels stand."""
    stretches: list[list[Token]] = [[]]
    for one in tokens:
        if one in values:
            stretches.append([])
        else:
            stretches[-1].append(one)
    at = [one for one in tokens if one in values].index(token)
    if len(stretches) == 2:
        return [one for one in stretches[0] + stretches[1] if not _joins(one)]
    last, between = ({one.word for one in own} for own in (stretches[-1], stretches[-2]))
    return stretches[at + 1 if content(last) - between else at]


def _heading(token: Token, values: Sequence[Token], is_value: Callable[[Token], bool]) -> Label:
    for line in _lines_above(token.line):
        if any(map(is_value, line.tokens)):
            break
        if not content(line.shape):
            continue
        if len(values) == 1:
            return tuple(one.word for one in line.tokens)
        for gap in (r"\s\s|\t|\|", r"\s|\|"):
            starts = [n for n, one in enumerate(line.tokens) if not n or re.search(gap, one.gap)]
            cells = list(itertools.pairwise([*starts, len(line.tokens)]))
            shown = [one for one in token.line.tokens if one.is_value or one in values]
            if len(cells) == len(shown):
                return tuple(one.word for one in line.tokens[slice(*cells[shown.index(token)])])
    return ()


def _lines_above(line: Line) -> Iterator[Line]:
    for _ in range(_MOST_LINES_UP):
        if not line.above:
            return
        yield (line := line.above)


def _is_short_for(one: str, other: str) -> bool:
    short, long = sorted((one.casefold(), other.casefold()), key=len)
    return alike(one, other) or (long.startswith(short) and len(short) != 2 and short.isalpha())


def _hits(words: Collection[str], keys: Collection[str], other_keys: Collection[str]) -> int:
    """How many of the words are one of the keys or its initial, and none of the other keys."""

    def fits(word: str, own: Collection[str]) -> bool:
        return any(_is_short_for(word, key) for key in own)

    return sum(word in keys or (fits(word, keys) and not fits(word, other_keys)) for word in words)


def shares_a_word(due: Label, shown: Label) -> bool:
    return any(alike(one, other) for one in content(due) for other in content(shown))


@dataclass(frozen=True)
class _Shown:
    """One value at one moment, on both screens."""

    value: Value
    due: Token
    got: Token
    due_label: Label
    label: Label
    is_echo: bool  # the student's slot only ever repeats one answer


def _evidence(one: _Shown, other: _Shown) -> tuple[int, int]:
    """On how many of the two sides the student's label is that of `one`, and that of `other`."""
    keys, other_keys = apart(one.due_label, other.due_label), apart(other.due_label, one.due_label)
    words = apart(one.label, other.label)
    own, others = content(one.label), content(other.label)
    if own and own != others and (keys or other_keys):
        if own == content(one.due_label):
            return 1, 0
        if own == content(other.due_label):
            return 0, 1
    right, wrong = _hits(words, keys, other_keys), _hits(words, other_keys, keys)
    return right > wrong, wrong > right


def _is_in_place(one: _Shown, other: _Shown) -> bool | None:
    """True if the labels show each to be in its place, False if they are swapped, else None."""
    in_order = _comes_first(one.got, other.got) == _comes_first(one.due, other.due)
    keys = apart(one.due_label, other.due_label), apart(other.due_label, one.due_label)
    if (named := _order_of_names(one, other, keys)) is not None:
        return named == _comes_first(one.got, other.got)
    right, wrong = map(sum, zip(_evidence(one, other), _evidence(other, one), strict=True))
    if right and not wrong:
        return True
    if wrong == 2 and all(any(len(word) > 1 for word in own) for own in keys):
        return False
    if not in_order and _has_the_pattern(one, other):
        return False
    are_bare = content(one.label) == content(other.label) and not _has_heading(one)
    return True if in_order and not wrong and (are_bare or not any(keys)) else None


def _has_the_pattern(one: _Shown, other: _Shown) -> bool:
    """Whether both stand in the solution's own pattern of signs, as in 1636-09-08 or 2:05."""
    if one.due.line is not other.due.line or one.got.line is not other.got.line:
        return False
    due, got = ([t.gap for t in own.line.tokens if t.is_value][1:] for own in (one.due, one.got))
    return got == due and all(gap in ("-", ":", "/") for gap in due)


def _has_heading(one: _Shown) -> bool:
    return not content(one.label) and any(content(ln.shape) for ln in _lines_above(one.got.line))


def _order_of_names(one: _Shown, other: _Shown, keys: Sequence[set[str]]) -> bool | None:
    """For two values on one line, whether `one` is named first, there or in a heading."""
    if one.got.line is not other.got.line or one.got.line.shape == one.due.line.shape:
        return None
    for line in (one.got.line, *_lines_above(one.got.line)):
        words = [token.word for token in line.tokens[:200] if not token.is_value]
        first, second = ([n for n, w in enumerate(words) if w in own] for own in keys)
        if first and second:
            return (
                None
                if (min(first) < min(second)) != (max(first) < max(second))
                or len(first + second) > 2
                else first < second
            )
    return None


def _comes_first(one: Token, other: Token) -> bool:
    if one.line is other.line:
        return one.line.tokens.index(one) < one.line.tokens.index(other)
    return one.line.row < other.line.row


class Labels:
    """Judges the labels of one program's values."""

    def __init__(
        self,
        finder: Finder,
        matches: Mapping[Value, Mapping[Moment, Match]],
        used: set[Token],
        due: Screens,
    ) -> None:
        self._finder, self._used, self._due = finder, used, due
        self._at: dict[Moment, list[_Shown]] = defaultdict(list)
        anchors = {token for value in matches for own in value.due.values() for token in own}
        self._rivals = {slot for slot in finder.slots.precise if self._is_rival(slot)}
        rivals = {token for slot in self._rivals for own in slot.tokens.values() for token in own}
        self._is_value: Callable[[Token], bool] = lambda token: token in used or token in rivals
        labels: dict[object, tuple[Label, Label]] = {}
        for value, found in matches.items():
            for moment, match in found.items():
                right, got = value.due[moment][0], match.tokens[0]
                key = value, match.view, got.line.shape, got.line.above and got.line.above.shape
                if key not in labels:
                    labels[key] = (
                        tuple(
                            w
                            for w in label_of(right, anchors.__contains__)
                            if w in right.line.shape or w[0].isalpha()
                        ),
                        label_of(got, self._is_value),
                    )
                is_echo = bool(match.view.slot and match.view.slot.is_echo)
                self._at[moment].append(_Shown(value, right, got, *labels[key], is_echo))

    def _is_rival(self, slot: Slot) -> bool:
        """Whether it shows a result of its own, which is neither typed nor the solution's."""
        if not slot.first.is_value or slot.first.line.is_prompt or slot.is_echo:
            return False
        return (
            slot.varies
            and not slot.is_counter
            and any(self._own_result(slot, m) for m in slot.tokens)
        )

    def _own_result(self, slot: Slot, moment: Moment) -> Token | None:
        due = [token.value for line in self._due[moment] for token in line.tokens][:50]
        unused = (token for token in slot.tokens[moment] if token not in self._used)
        return next(
            (token for token in unused if not any(_is_near(token, one) for one in due)), None
        )

    def swaps(self) -> Iterator[Fault]:
        unknown: dict[Value, _Shown] = {}
        first, judged = None, dict[object, bool | None]()
        for moment, shown in self._at.items():
            for one, other in itertools.combinations(shown, 2):
                if one.value.sort[::2] != other.value.sort[::2] or _are_equal(one, other, moment):
                    continue
                key = (
                    one.value,
                    other.value,
                    one.label,
                    other.label,
                    _comes_first(one.got, other.got),
                )
                if key not in judged:
                    judged[key] = _is_in_place(one, other)
                if judged[key] is False:
                    got, due = quoted(one.got.line), quoted(one.due.line)
                    text = f"Your program shows {got}, but {one.got.text} belongs as in {due}."
                    seen = ["swapped", one.value.line, other.value.line]
                    yield fault_at(
                        moment,
                        text,
                        seen,
                        one.got,
                        one.due.line,
                        lost_on=one.value.line,
                        hint="Is each value beside its own label?",
                    )
                elif judged[key] is None and _could_be_mixed_up(one, other):
                    unknown = {one.value: one, other.value: other} | unknown
                    first = first or (moment, one)
        if first:
            moment, one = first
            places = sorted(
                repr([value.name, own.label, _position(own.got)]) for value, own in unknown.items()
            )
            asked = question(
                Topic.LABELS, places, [(v.name, _with_value(own.got)) for v, own in unknown.items()]
            )
            text = "We cannot tell from your labels which value is which."
            yield fault_at(moment, text, None, one.got, one.due.line, question=asked)

    def under_the_label(self) -> Iterator[Fault]:
        """A wrong value stands in the solution's very wording, and the right one in another."""
        for moment, shown in self._at.items():
            for one in (one for one in shown if not (one.value.is_list or one.value.is_optional)):
                shape = one.due.line.shape
                if (
                    shape.count("_") > 1
                    or one.got.line.shape == shape
                    or not content(one.due_label)
                ):
                    continue
                for other in _in_wording(self._finder.screens[moment], shape):
                    label = label_of(one.got, lambda token: token.is_value)
                    if not (apart(shape, ["_", *label]) and content(label)):
                        break
                    is_operand = shape[-1] == "_" and moment.positions_of((other.value,))
                    if other in self._used or is_operand or _is_near(other, one.got.value):
                        continue
                    got, due = quoted(other.line), quoted(one.due.line)
                    text = f"Your program shows {got}, but {due} was due."
                    seen = ["under the label", one.value.precision.seen(other.value)]
                    yield fault_at(moment, text, seen, other, one.due.line, lost_on=one.value.line)

    def second_values(self, free: Collection[Moment]) -> Iterator[Fault]:
        """`free` are the moments at which the check lets the program show a value of its own."""
        asked: set[object] = set()
        for moment, shown in self._at.items():
            slots = [] if moment in free else self._finder.at[moment]
            for one, slot in itertools.product(shown, slots):
                # A pick that each branch shows in its own words may be any answer on its line.
                is_beside = (
                    one.is_echo and slot.is_echo and slot.tokens[moment][0].line is one.got.line
                )
                if (one.value, slot) in asked or not (is_beside or slot in self._rivals):
                    continue
                if not (rival := self._own_result(slot, moment)):
                    continue
                asked.add((one.value, slot))
                is_same_slot = one.got in slot.tokens[moment]
                is_operand = not one.value.is_picked and moment.positions_of((rival.value,))
                if (
                    one.value.is_optional
                    or is_operand
                    or not (is_same_slot or sort_of(slot) == one.value.sort)
                ):
                    continue
                label = label_of(rival, self._is_value)
                shares_the_label = (
                    rival.line is one.got.line and not content(label) and _is_next(one.got, rival)
                )
                if is_same_slot or shares_the_label or not _picks(one.due_label, one.label, label):
                    text = f"Your program shows {one.got.text}, but also {rival.text}. "
                    text += "We cannot tell which is its answer."
                    cells = " / ".join(dict.fromkeys([one.got.line.text, rival.line.text]))
                    key = [one.value.name, one.got.line.shape, one.label, rival.line.shape, label]
                    second = question(Topic.SECOND_VALUE, key, [(one.value.name, cells)])
                    yield fault_at(moment, text, None, rival, one.due.line, question=second)


def _in_wording(lines: Sequence[Line], shape: Sequence[str]) -> Iterator[Token]:
    """The numbers that stand in a clause which begins with just that wording."""
    for clause in (c for line in lines if not line.is_prompt for c in _clauses(line.tokens[:40])):
        tokens = clause[1:] if clause and _joins(clause[0]) else clause
        if shape_of(tokens[: len(shape)]) == shape:
            yield from (t for t in tokens[: len(shape)] if t.is_value and t.kind is Kind.NUMBER)


def _is_next(one: Token, other: Token) -> bool:
    """Whether the other follows it on its line with no word or sign between them."""
    tokens = one.line.tokens
    return tokens.index(other) == tokens.index(one) + 1 and other.gap.strip() in ("", ",")


def _joins(token: Token) -> bool:
    return token.text.lower() in _JOINING_WORDS


def _picks(due: Label, own: Label, rival: Label) -> bool:
    """Whether the solution's label is that of the right value, more than that of the rival."""
    keys = content(due)
    right, wrong = _hits(apart(own, rival), keys, ()), _hits(apart(rival, own), keys, ())
    is_plainer = content(own) < content(rival) and shares_a_word(due, own)
    return right > wrong or (is_plainer and not wrong)


def _is_near(token: Token, due: Decimal | str) -> bool:
    """Whether it is that value again, with more decimals or fewer."""
    if isinstance(token.value, str) or isinstance(due, str):
        return token.value == due
    places = min(decimals(token.value), decimals(due))
    return token.value == due or (
        places > 0 and abs(token.value - due) <= Decimal(6).scaleb(-places - 1)
    )


def _are_equal(one: _Shown, other: _Shown, moment: Moment) -> bool:
    first, second = ([token.value for token in own.value.due[moment]] for own in (one, other))
    return first == second or one.got is other.got


def _could_be_mixed_up(one: _Shown, other: _Shown) -> bool:
    values = one.value, other.value
    return one.value.sort == other.value.sort and not any(value.is_optional for value in values)


def _position(token: Token) -> list[object]:
    return [
        token.line.shape,
        sum(one.is_value for one in token.line.tokens[: token.line.tokens.index(token)]),
    ]


def _with_value(token: Token) -> str:
    is_alone = sum(one.is_value for one in token.line.tokens) == 1
    return token.line.text if is_alone else f"{token.text} in {token.line.text}"
