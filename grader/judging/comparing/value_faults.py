"""Says what follows from where each value was found: nothing, a question, or a fault."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from ...results import Topic
from ...text import shorten
from ..running.questions import question
from .fault import Fault, fault_at, quoted
from .finding import Finder, Match, View, views_of
from .fitting import Fit, fit_at, items_fit
from .labels import label_of, shares_a_word
from .lines import Kind, Token
from .moments import Moment
from .values import Value, spelling

Matches = Mapping[Value, Mapping[Moment, Match]]

_MOST_SPELLED = 12  # A larger number is not written as a word.


def value_faults(
    finder: Finder, matches: Matches, used: set[Token], has_more: bool
) -> Iterator[Fault]:
    """`used` are the matched tokens. `has_more` says that the runs differ in something."""
    for number, (value, found) in enumerate(matches.items()):
        yield from _doubts_about_form(value, found, matches)
        if missing := [moment for moment in value.due if moment not in found]:
            yield from _Absence(finder, value, number, used, has_more).faults(missing)


def _doubts_about_form(
    value: Value, found: Mapping[Moment, Match], matches: Matches
) -> Iterator[Fault]:
    for fit in (Fit.FEWER_DECIMALS, Fit.OTHER_ORDER, Fit.OTHER_FORM):
        own = {moment: match for moment, match in found.items() if match.fit is fit}
        if not own:
            continue
        moment, match = next(iter(own.items()))
        got, due = match.tokens, value.due[moment]
        text = f"Your program shows {_shown(got)} where the solution shows {_shown(due)}."
        column = [(value.name, got[0].line.text)]
        asked = question(
            Topic.OTHER_FORM,
            [[spelling(m.tokens), m.tokens[0].line.shape] for m in own.values()],
            column,
        )
        if fit is Fit.FEWER_DECIMALS:
            asked = question(Topic.DECIMALS, match.view.places, column)
        elif fit is Fit.OTHER_ORDER:
            asked = question(Topic.ITEM_ORDER, value.line, column)
        is_mixed_up = fit is Fit.OTHER_ORDER and not all(
            _rows_agree(value, m, matches) for m in own
        )
        yield fault_at(
            moment,
            text,
            "order",
            got[0],
            due[0].line,
            lost_on=value.line,
            question=None if is_mixed_up else asked,
        )


def _rows_agree(value: Value, moment: Moment, matches: Matches) -> bool:
    """In a table whose rows stand in another order, each must still have its own cells."""
    size = len(value.due[moment])
    columns = [c for c in value.columns if moment in matches[c] and len(c.due[moment]) == size]
    columns = [column for column in columns if not column.is_optional]

    def rows(cells: Sequence[Sequence[Token]]) -> Counter[object]:
        seen = (
            [c.precision.seen(t.value) for t in own] for c, own in zip(columns, cells, strict=True)
        )
        return Counter(zip(*seen, strict=False))

    got, due = [matches[c][moment].tokens for c in columns], [c.due[moment] for c in columns]
    return len(columns) < 2 or rows(got) == rows(due)


class _Absence:
    """One value that was not found at some moments."""

    def __init__(
        self, finder: Finder, value: Value, number: int, used: set[Token], has_more: bool
    ) -> None:
        self._finder, self._value, self._number = finder, value, number
        self._used, self._has_more = used, has_more
        self._suspects = self._likeliest_places()

    def faults(self, missing: Sequence[Moment]) -> Iterator[Fault]:
        value = self._value
        wrong = [m for m in missing if not self._fits_at(m)] or missing
        topics = [self._excuse(moment) for moment in wrong]
        for moment, topic in zip(wrong, topics, strict=True):
            if topic and not all(topics):
                continue
            got = self._shown_at(moment)
            seen = [self._number, [value.precision.seen(token.value) for token in got]]
            text, mine, right = self._in_words(moment, got)
            asked = None
            if topic:
                said = [sorted({line.shape for m in wrong for line in self._finder.screens[m]})]
                shown = [[spelling(own) for own in map(self._shown_at, wrong) if own]]
                key = [value.line, *(said if topic is Topic.OTHER_FORM else []), *shown]
                line = mine.line.text if mine else ""
                if topic is Topic.OTHER_FORM and not mine:
                    line = " / ".join(own.text for own in self._finder.screens[moment][:3])
                asked = question(topic, key, [(value.name, line)])
            yield fault_at(moment, text, seen, mine, right.line, lost_on=value.line, question=asked)
            if topic:
                return

    def _likeliest_places(self) -> list[View]:
        """The views in which the student most likely meant to show the value, the best first."""
        value, ranked = self._value, []
        label = label_of(value.slot.first, lambda token: token.is_value)
        for slot in self._finder.slots_for(value):
            view = next(views_of(slot, value), None)
            if not view or all(own[0] in self._used for own in view.tokens.values()):
                continue
            first = next(iter(view.tokens.values()))[0]
            right = sum(
                fit_at(value, m, own, view.places) < Fit.WRONG for m, own in view.tokens.items()
            )
            is_named = shares_a_word(label, label_of(first, lambda token: token.is_value))
            is_result = first.is_value and not slot.is_echo and not first.line.is_prompt
            if is_result or (is_named and first.is_value and not first.line.is_prompt):
                is_like = any(len(own) > 1 for own in view.tokens.values()) == value.is_list
                ranked.append(((is_result and right, is_named, is_like, is_result), view))
        ranked.sort(key=lambda pair: pair[0], reverse=True)
        self._is_named = bool(ranked) and ranked[0][0][1]
        is_plain = sum(rank[3] for rank, _ in ranked) == 1
        return [view for rank, view in ranked if rank[0] or rank[1] or (is_plain and rank[3])]

    def _view_at(self, moment: Moment) -> View | None:
        return next((view for view in self._suspects if moment in view.tokens), None)

    def _shown_at(self, moment: Moment) -> Sequence[Token]:
        return view.tokens[moment] if (view := self._view_at(moment)) else ()

    def _fits_at(self, moment: Moment) -> bool:
        view = self._view_at(moment)
        return bool(
            view and fit_at(self._value, moment, view.tokens[moment], view.places) < Fit.OTHER_ORDER
        )

    def _excuse(self, moment: Moment) -> Topic | None:
        """Why the program may be right although the value is not there."""
        value, got, due = self._value, self._shown_at(moment), self._value.due[moment]
        if value.slot.is_counter and len(got) == len(due) > len({token.value for token in got}):
            return None  # Rows may be numbered from another start, but not all alike.
        if value.is_optional:
            return Topic.OTHER_FORM if got else Topic.LEFT_OUT
        if got and self._differs_in_sign_only(moment):
            return Topic.OTHER_FORM
        if all(token.value == 0 for token in due) and not got:
            return Topic.LEFT_OUT
        if value.is_constant_at(moment) and self._has_more and not (got and self._is_named):
            return Topic.LEFT_OUT
        return Topic.OTHER_FORM if self._may_be_in_words(moment) else None

    def _differs_in_sign_only(self, moment: Moment) -> bool:
        """The wording can stand for the sign, as in "5 below zero", if it comes only with that."""
        value, view = self._value, self._view_at(moment)
        if not view or value.is_list or value.kinds != {Kind.NUMBER}:
            return False
        for at, (got, *_) in view.tokens.items():
            if not value.precision.agree(-Decimal(got.value), value.due[at][0].value):
                return False
        has_other_wording = len(view.tokens) < len(value.due)
        runs = {at.run for at in self._finder.screens}
        return has_other_wording or {at.run for at in value.due} != runs

    def _may_be_in_words(self, moment: Moment) -> bool:
        """Whether a line of the student's is printed only with this small number, or this text."""
        value, due = self._value, self._value.due[moment]
        screens = self._finder.screens
        if value.has_items:
            tokens = [token for line in screens[moment] for token in line.tokens]
            items, wanted = ([t.value for t in own if t.is_item] for own in (tokens, due))
            has_own_words = not any(
                t.is_item for ls in screens.values() for ln in ls for t in ln.tokens
            )
            numbers = [t.value for t in tokens if t.is_value and t.kind is Kind.NUMBER]
            is_numbered = items == wanted and len(numbers) == len(due)
            return is_numbered or (
                has_own_words and len(screens[moment]) >= len(due) > len(numbers)
            )
        if Kind.WORD in value.kinds:
            letters = "".join(str(token.value) for token in due)
            joined = (t for line in screens[moment] for t in line.tokens if t.kind is Kind.WORD)
            return any(letters in str(t.value) != letters and t.is_joined for t in joined)
        number = Decimal(due[0].value)
        if value.is_list or self._shown_at(moment) or number not in range(_MOST_SPELLED + 1):
            return False
        others = [m for m, own in value.due.items() if own[0].value != number]
        elsewhere = {line.shape for m in others for line in screens[m]}
        return bool(others) and any(line.shape not in elsewhere for line in screens[moment])

    def _in_words(self, moment: Moment, got: Sequence[Token]) -> tuple[str, Token | None, Token]:
        """The sentence, and the student's token and the solution's at which they differ."""
        value, due = self._value, self._value.due[moment]
        view = self._view_at(moment)
        if got and view and not self._fits_at(moment):
            pairs = enumerate(zip(got, due, strict=False))
            differs = (
                n for n, (a, b) in pairs if items_fit(value, [a], [b], view.places) is Fit.WRONG
            )
            at = next(differs, min(len(got), len(due)))
            start = max(0, at - 3) if max(len(got), len(due)) > 8 else 0
            mine, right = (("... " if start else "") + _shown(own[start:]) for own in (got, due))
            text = f"Your program shows {mine}, but {right} was due."
            return text, got[min(at, len(got) - 1)], due[min(at, len(due) - 1)]
        tokens = (token for line in self._finder.screens[moment] for token in line.tokens)
        if there := next(
            (t for t in tokens if items_fit(value, [t], due[:1], 99) is Fit.SAME), None
        ):
            if len(due) > 1:
                return (
                    f"Your program does not show just {_shown(due)}, in that order.",
                    None,
                    due[0],
                )
            text = f"Your program has {_shown(due)} on its screen, "
            text += f"but not as the result in {quoted(due[0].line)}."
            return text, there if got else None, due[0]
        return f"Your program does not show {_shown(due)}.", None, due[0]


def _shown(tokens: Sequence[Token]) -> str:
    if len(tokens) == 1 and tokens[0].kind is Kind.NUMBER:
        return shorten(tokens[0].text, 60)
    separator = " / " if tokens[0].kind is Kind.BAR else " "
    return f'"{shorten(separator.join(token.text for token in tokens[:40]), 60)}"'
