"""Asks about values that are there, but with fewer decimals, or in another order or form."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ....results import Question, Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.lines import Kind, Token, spelling
from ..screens.moments import Moment
from .boards import Marks, is_misplaced
from .figures import has_the_same_gaps
from .finding import Findings, Match
from .fitting import Fit
from .value import Value, in_a_sentence, in_a_table


def form_faults(found: Findings, value: Value) -> Iterator[Fault]:
    """Yields the questions about one value. It fails only if the rows of a table are mixed up."""
    matches = found.matches[value]
    marks = {moment: match.tokens for moment, match in matches.items()}
    if is_misplaced(value.due, marks) or any(_has_other_gaps(found, value, m) for m in marks):
        yield _board_question(value, marks)
    for fit in (Fit.FEWER_DECIMALS, Fit.OTHER_ORDER, Fit.OTHER_FORM):
        if not (own := {moment: match for moment, match in matches.items() if match.fit is fit}):
            continue
        asked = _form_question(value, fit, own)
        for moment, match in own.items():
            got, due = match.tokens, value.due[moment]
            is_here = got[0].line in found.screens[moment]
            text = _describe_form(got, due)
            fault = fault_at(moment, text, "order", got[0] if is_here else None, due[0].line)
            is_right = fit is not Fit.OTHER_ORDER or _rows_agree(found, value, moment)
            yield replace(fault, question=asked if is_right else None, lost_on=value.line)


def _has_other_gaps(found: Findings, value: Value, moment: Moment) -> bool:
    """Returns whether a figure such as a hollow square has its marks further apart, or nearer."""
    steps = found.screens[moment], value.screens[moment]
    return value.kinds == {Kind.BAR} and has_the_same_gaps(*steps) is False


def _form_question(value: Value, fit: Fit, matches: Mapping[Moment, Match]) -> Question:
    """Returns the question for one fit. One answer about decimals or order suits any wording."""
    example = value.example if value.example in matches else next(iter(matches))
    column = in_a_table(value.due[example]), in_a_table(matches[example].tokens)
    if fit is Fit.FEWER_DECIMALS:
        return question(Topic.DECIMALS, matches[example].view.places, [column])
    if fit is Fit.OTHER_ORDER:
        return question(Topic.ITEM_ORDER, value.name, [column])
    shown = [[spelling(one.tokens), one.tokens[0].line.shape] for one in matches.values()]
    if column[0] == column[1]:
        column = column[0], f"{column[1]} (laid out otherwise)"
    return question(Topic.OTHER_FORM, shown, [column])


def _describe_form(got: Sequence[Token], due: Sequence[Token]) -> str:
    """Quotes both values or, if they read the same, their lines, where a unit may differ."""
    values, lines = (in_a_sentence(got), in_a_sentence(due)), (got[0].line, due[0].line)
    for mine, right in (values, map(quoted, lines)):
        if mine != right:
            return f"Your program shows {mine} where the solution shows {right}."
    return f"Your program shows {values[0]}, but not at the step or in the layout that is due."


def _board_question(value: Value, shown: Marks) -> Fault:
    """Asks about a board, at the first step at which it is drawn unlike the solution's."""

    def drawn(marks: Sequence[Token]) -> str:
        lines = dict.fromkeys(mark.line for mark in marks)
        return " / ".join(f"row {line.row + 1}: {line.text}" for line in lines)

    boards = {moment: (drawn(value.due[moment]), drawn(marks)) for moment, marks in shown.items()}
    moment = max(boards, key=lambda moment: len(set(boards[moment])))
    asked = question(Topic.OTHER_FORM, list(boards.values()), list(boards.values())[:3])
    text = "Your program's marks do not seem to stand where the solution's do."
    return fault_at(moment, text, None, shown[moment][0], value.due[moment][0], question=asked)


def _rows_agree(found: Findings, value: Value, moment: Moment) -> bool:
    """Returns whether a table with its rows in another order still has the same rows."""
    columns = [c for c in value.columns if moment in found.matches[c] and not c.is_optional]
    columns = [column for column in columns if len(column.due[moment]) == len(value.due[moment])]

    def rows(cells: Sequence[Sequence[Token]]) -> Counter[object]:
        pairs = zip(columns, cells, strict=True)
        seen = ([column.precision.seen(t.value) for t in own] for column, own in pairs)
        return Counter(zip(*seen, strict=False))

    got = [found.matches[column][moment].tokens for column in columns]
    return len(columns) < 2 or rows(got) == rows([column.due[moment] for column in columns])
