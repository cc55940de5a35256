"""Decides whether a number on the student's screen equals a number on the solution's."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from ...running.values import float_error
from .numbers import decimals

_UNROUNDED_DIGITS = 12  # Nobody rounds to so many.
_FLOAT_NOISE = Decimal("1e-12")


@dataclass(frozen=True)
class Precision:
    """Says how closely a value must be met. `places` is None where the solution does not round.

    `unrounded` are the numbers that the solution rounded. Where one lay exactly halfway, the last
    bit of a float decides which way it goes, so both ways are right. If the solution `rounds`, but
    not this value, then its `places` only say what is near enough to ask about.
    """

    within: float | None = None
    rounds: bool = False
    unrounded: frozenset[Decimal] = frozenset()
    places: int | None = None
    is_rounded: bool = False

    def of(self, shown: Iterable[Decimal | str]) -> "Precision":
        """Returns the precision of a value: the most decimals shown, or none for `round(x, 0)`."""
        numbers = [number for number in shown if isinstance(number, Decimal)]
        if not self.rounds or any(len(n.as_tuple().digits) > _UNROUNDED_DIGITS for n in numbers):
            return self
        most = max(map(decimals, numbers), default=0)
        is_whole = most == 1 and all(n == n.to_integral_value() for n in numbers)
        for places in (most, 0) if is_whole else (most,):
            results = {abs(Decimal(f"{number:.{places}f}")) for number in self.unrounded}
            if not results or not results.isdisjoint(abs(n) for n in numbers if n):
                return replace(self, places=places, is_rounded=True)
        return replace(self, places=most)

    def agree(self, got: Decimal | str, due: Decimal | str) -> bool:
        """Returns whether both are equal at this precision. Words and integers must be the same."""
        if isinstance(got, str) or isinstance(due, str) or got == due:
            return got == due
        if not (decimals(due) or decimals(got) or self.within or due.as_tuple().exponent):
            return self.places == 0 and abs(got - due) == 1 and (got + due) / 2 in self.unrounded
        slack = Decimal(float_error(float(abs(got)), float(abs(due)), not due.as_tuple().exponent))
        if self.within is not None:
            slack = Decimal(str(self.within)) + slack / 1000
        elif self.places and self.is_rounded:
            is_halfway = (got + due) / 2 in self.unrounded and decimals(got) <= self.places
            slack = _half_unit(self.places) * (2 if is_halfway else 1) + slack / 1000
        return slack.is_finite() and abs(got - due) <= slack

    def could_be(self, got: Decimal, due: Decimal) -> bool:
        """Returns whether `got` could be what `due` was before the solution rounded."""
        if self.places is not None and decimals(got) and abs(got - due) <= _half_unit(self.places):
            return True
        return self.agree(got, due)

    def is_rounded_from(self, got: Decimal, due: Decimal, places: int) -> bool:
        """Returns whether `got` is `due` rightly rounded to fewer decimals, namely to `places`."""
        if places >= decimals(due):
            return False
        is_exact = not self.places or due in self.unrounded
        if is_exact and abs(got - due) == _half_unit(places):  # 7.5 never rounds to 7.
            return abs(got) > abs(due) or got == Decimal(f"{float(due):.{places}f}")
        own_error = abs(due) * _FLOAT_NOISE if is_exact else _half_unit(self.places or 0)
        return abs(got - due) <= _half_unit(places) + own_error

    def seen(self, got: Decimal | str) -> str:
        """Returns a text that is equal for one wrong value in different forms, as 7.5 and 7.50."""
        if isinstance(got, str):
            return got
        return f"{got:.6e}" if self.places is None else f"{got:.{self.places}f}"


def _half_unit(places: int) -> Decimal:
    return Decimal(5).scaleb(-places - 1)
