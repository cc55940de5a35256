"""When a number on the student's screen is the one on the solution's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ..answers.numbers import is_whole
from ..answers.tokens import Token

_UNROUNDED_DIGITS = 12  # nobody rounds to so many
_NINE_DIGITS = Decimal("1e-9")
_FLOAT_NOISE = Decimal("1e-12")


@dataclass(frozen=True)
class Precision:
    """That of one kind of fact. `places` is None where the solution does not round."""

    places: int | None = None
    within: float | None = None

    @classmethod
    def of(cls, shown: Iterable[Token], rounds: bool, within: float | None) -> "Precision":
        """`round(x, 2)` prints 7.5 too, so the number with the most decimals tells."""
        forms = [token.value.as_tuple() for token in shown if isinstance(token.value, Decimal)]
        if not rounds or not forms or any(len(form.digits) > _UNROUNDED_DIGITS for form in forms):
            return cls(None, within)
        return cls(max(-int(form.exponent) for form in forms), within)

    def agree(self, got: Token, due: Token) -> bool:
        if isinstance(got.value, str) or isinstance(due.value, str) or got.value == due.value:
            return got.value == due.value
        if is_whole(due.text) and is_whole(got.text) and self.within is None:
            return False
        slack = max(abs(due.value), Decimal(1)) * _FLOAT_NOISE
        if self.within is not None:
            slack += Decimal(str(self.within))
        elif is_whole(due.text):
            pass
        elif self.places is None:
            slack += abs(due.value) * _NINE_DIGITS
        else:
            slack += Decimal(5).scaleb(-self.places - 1)
        return abs(got.value - due.value) <= slack

    def all_agree(self, gots: Sequence[Token], dues: Sequence[Token]) -> bool:
        return len(gots) == len(dues) and all(map(self.agree, gots, dues))

    def seen(self, got: Token | None) -> str:
        """The same for two programs that show one wrong value in different forms."""
        if got is None or isinstance(got.value, str):
            return str(got and got.value)
        return (
            f"{got.value:.{max(self.places, 0)}f}"
            if self.places is not None
            else f"{got.value:.6e}"
        )
