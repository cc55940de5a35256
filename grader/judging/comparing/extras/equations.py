"""Finds false equations on the student's screen, such as "7 x 5 = 42"."""

import functools
import operator
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ..screens.lines import Kind, Line, Token, values_of
from ..screens.moments import Moment, Screens
from ..screens.numbers import decimals
from ..values.finding import Findings
from .suspect import Suspect

_OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "/": operator.truediv,
    "\u00f7": operator.truediv,
    "**": operator.pow,
    "^": operator.pow,
} | dict.fromkeys(["*", "x", "X", "\u00d7"], operator.mul)
_NUMBER = "\0"  # stands for each number while a line is matched
_SIGNS = "|".join(re.escape(sign) for sign in _OPERATIONS if sign != "-")
# One kind of operation joins all the numbers. A dash without spaces is a range, as in 1-10.
_EQUATION = re.compile(
    rf"(?:^|[:,;|]|[^\W\d]{{2}}) *(?P<left>\0(?P<sign> *(?:{_SIGNS}) *| +- +)\0(?:(?P=sign)\0)*)"
    r" *= *\0(?= *(?:$|[.,;|]|[^\W\d]{2}))"
)
_ROUNDING_OF_TERMS = 0.02


def false_equations(due: Screens, found: Findings) -> Iterator[Suspect]:
    """Yields the first false result, unless the solution has false equations too, as a quiz may.

    It is surely a mistake if the solution shows a true one of that form, with that result.
    """
    first = next(_false_results(found.screens), None)
    if first and not any(_false_results(due)):
        moment, sign, numbers = first
        equations = (one for line in due[moment] for one in _equations_in(line))
        alike = (own[-1] for other, own in equations if (other, len(own)) == (sign, len(numbers)))
        twin = next((result for result in alike if result.value == numbers[-1].value), None)
        yield Suspect(moment, numbers[-1], twin, is_sure=bool(twin))


def is_true_all_the_same(suspect: Suspect) -> bool:
    """Returns whether its line is a true equation, or a true sum or product with the due term."""
    line = suspect.got.line
    ways = [*_equations_in(line)] if "=" in line.text else []
    numbers = [token for token in line.tokens if token.kind is Kind.NUMBER]
    if not ways and suspect.due and len(numbers) == 3:
        ways = [(sign, numbers) for sign in "+*" if suspect.due.value in values_of(numbers[:2])]
    return any(_could_be_true(sign, own[:-1], Decimal(own[-1].value)) for sign, own in ways)


def _false_results(screens: Screens) -> Iterator[tuple[Moment, str, list[Token]]]:
    """Yields the sign and the numbers of each equation that cannot be true."""
    for moment, lines in screens.items():
        equations = (one for line in lines if "=" in line.text for one in _equations_in(line))
        for sign, (*terms, result) in equations:
            if not _could_be_true(sign, terms, Decimal(result.value)):
                yield moment, sign, [*terms, result]


def _equations_in(line: Line) -> Iterator[tuple[str, list[Token]]]:
    """Yields the sign and the numbers of each equation in the line. The result is the last."""
    numbers, text = [], ""
    for token in line.tokens:
        text += token.gap.replace("$", "").replace(_NUMBER, "")
        if token.kind is Kind.NUMBER:
            numbers.append((len(text), token))
        text += _NUMBER if token.kind is Kind.NUMBER else token.text
    last, at = line.tokens[-1], dict(numbers)
    for found in _EQUATION.finditer(text + line.text[last.column + len(last.text) :]):
        yield found["sign"].strip(), [at[n] for n in range(*found.span()) if n in at]


def _could_be_true(sign: str, terms: Sequence[Token], result: Decimal) -> bool:
    """Returns whether the terms give the result, if any of them may be rounded or cut off."""
    numbers = [Decimal(term.value) for term in terms]
    try:
        exact = functools.reduce(_OPERATIONS[sign], map(float, numbers))
    except ArithmeticError:
        return True
    slack = max(10.0 ** -decimals(result) * 0.999, abs(exact) * 1e-9)
    if any(number != number.to_integral_value() for number in numbers):
        slack += _ROUNDING_OF_TERMS * max(abs(exact), 1)
    return not abs(exact - float(result)) > slack
