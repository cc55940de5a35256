"""Asks about values that are there, but with fewer decimals, or in another order or form."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ....results import Topic
from ...running.questions import question
from ..fault import Fault, fault_at, quoted
from ..screens.lines import Token, spelling
from ..screens.moments import Moment
from .boards import Marks, is_misplaced
from .due import Value, in_a_sentence, in_a_table
from .finding import Findings
from .fitting import Fit


def form_faults(found: Findings, value: Value) -> Iterator[Fault]:
    """Yields the questions about one value. It fails only if the rows of a table are mixed up."""
    matches = found.matches[value]
    if is_misplaced(value.due, shown_marks := {m: match.tokens for m, match in matches.items()}):
        yield _board_question(value, shown_marks)
    for fit in (Fit.FEWER_DECIMALS, Fit.OTHER_ORDER, Fit.OTHER_FORM):
        if not (own := {moment: match for moment, match in matches.items() if match.fit is fit}):
            continue
        example = value.example if value.example in own else next(iter(own))
        shown = [[spelling(one.tokens), one.tokens[0].line.shape] for one in own.values()]
        topic, key = {
            Fit.FEWER_DECIMALS: (Topic.DECIMALS, own[example].view.places),
            Fit.OTHER_ORDER: (Topic.ITEM_ORDER, value.name),
        }.get(fit, (Topic.OTHER_FORM, shown))
        column = in_a_table(value.due[example]), in_a_table(own[example].tokens)
        asked = question(topic, key, [column])
        for moment, match in own.items():
            got, due = match.tokens, value.due[moment]
            mine, right = in_a_sentence(got), in_a_sentence(due)
            if mine == right and got[0].line.text != due[0].line.text:
                # What differs may stand beside the value, such as a unit or a dash.
                mine, right = quoted(got[0].line), quoted(due[0].line)
            text = f"Your program shows {mine} where the solution shows {right}."
            is_right = fit is not Fit.OTHER_ORDER or _rows_agree(found, value, moment)
            more = {"question": asked} if is_right else {"lost_on": value.line}
            yield fault_at(moment, text, "order", got[0], due[0].line, **more)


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
