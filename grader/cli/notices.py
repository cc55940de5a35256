"""Has the ways of printing that several commands share."""

import sys

from ..classroom.observer import Observer
from ..sandbox.isolation import Isolation
from ..text import printable


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def warn_if_portable(isolation: Isolation, why_not_strict: str) -> None:
    if isolation == Isolation.PORTABLE:
        why = f" (strict is not available: {why_not_strict})" if why_not_strict else ""
        tell(
            f"Isolation is portable{why}. It stops accidents, but a program written to get past "
            "it is not kept from your files, the solution or the network."
        )


class Teller(Observer):
    """Passes notices on to standard error."""

    def notice(self, text: str) -> None:
        tell(text)
