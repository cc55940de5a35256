"""Corrects which tokens are values and which are wording, by comparing all the runs."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from decimal import Decimal

from ....sandbox.events import Source
from .lines import Kind, Line, Token, tokens_in, values_of
from .moments import Moment, Screens, moments_by
from .slots import Field, is_echo


def settle_sources(screens: Screens) -> None:
    """Marks each word and bar as a value or as wording, by whether it changes from run to run."""
    _add_empty_bars([line for lines in screens.values() for line in lines])
    holes: dict[Hashable, list[tuple[Moment, Field]]] = defaultdict(list)
    bars: dict[Hashable, list[tuple[Moment, Token]]] = defaultdict(list)
    for moment, lines in screens.items():
        filled: dict[Hashable, Field] = defaultdict(list)
        for token in tokens_in(lines):
            if _is_a_filled_in_operator(token, moment):
                _move_into_gap(token)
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


def _is_a_filled_in_operator(token: Token, moment: Moment) -> bool:
    """Returns whether a + or * between two values is typed, or joins the items of a list.

    It was read as a bar, but is neither a value nor wording.
    """
    if token.text not in ("+", "*"):
        return False
    at = token.line.tokens.index(token)
    beside = token.line.tokens[max(at - 1, 0) : at] + token.line.tokens[at + 1 : at + 2]
    joins_items = all(one.hole == token.hole and one.kind is Kind.NUMBER for one in beside)
    is_typed = token.text in moment.texts[: moment.given]
    return len(beside) == 2 and all(one.is_value for one in beside) and (joins_items or is_typed)


def _move_into_gap(token: Token) -> None:
    tokens = token.line.tokens
    following = tokens[tokens.index(token) + 1]
    following.gap = token.gap + token.text + following.gap
    tokens.remove(token)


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
