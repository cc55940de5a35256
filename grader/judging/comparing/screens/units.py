"""Knows the names of common units. A difference in them raises a doubt, and costs no point."""

import re

from .lines import Token
from .words import fold

_DEGREES = r"(?:[°º] ?|(?i:degrees?|graus|grados) )?"
_UNIT = r"%|\$(?! ?\d)|[^\W\d]+(?!\w|\s*[:=])"  # but not the next value's sign or label
_NEXT_WORD = re.compile(rf" {{0,2}}{_DEGREES}({_UNIT})")
_NAMES = """
    mm millimeter millimetre milimetro; cm centimeter centimetre centimetro; m meter metre metro;
    km kilometer kilometre quilometro kilometro; inch inches; ft foot feet; mi mile milha; acre |
    mg milligram; g gram grama; kg kilo kilogram quilo; oz ounce; lb pound;
    ml milliliter millilitre; l liter litre litro; gal gallon; cup |
    sec second segundo; minute minuto; h hr hour hora; day dia; week semana; month mes meses;
    yr year ano | c celsius; f fahrenheit; kelvin | radian | j joule; kj kilojoule; kwh;
    kcal calorie | $ dollar euro real reais; cent centavo penny pennies | % percent
"""
_UNITS = {  # Each is numbered by what it measures, and then among those that measure the same.
    name + ending: (measure, number)
    for measure, units in enumerate(_NAMES.split("|"))
    for number, names in enumerate(units.split(";"))
    for name in names.split()
    for ending in ("", "s" if len(name) > 1 else "")
}


def is_percentage(token: Token) -> bool:
    return _unit_of(token) == _UNITS["%"]


def differ_in_unit(got: Token, due: Token) -> bool:
    """Returns whether both numbers have a known unit, and it is not the same."""
    own, right = _unit_of(got), _unit_of(due)
    return None not in (own, right) and own != right


def may_be_converted(got: Token, due: Token) -> bool:
    """Returns whether the numbers have two units of the same measure, such as grams and kilos."""
    own, right = _unit_of(got), _unit_of(due)
    return own is not None and right is not None and own[0] == right[0] and own != right


def word_after(number: Token) -> str:
    """Returns the folded word that may be the number's unit, or "" if there is none."""
    name = _NEXT_WORD.match(number.line.text[number.column + len(number.text) :][:30])
    return fold(name[1]) if name else ""


def _unit_of(token: Token) -> tuple[int, int] | None:
    return _UNITS.get(word_after(token), _UNITS["$"] if token.has_currency else None)
