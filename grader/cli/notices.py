"""Has the ways of printing that several commands share."""

import sys

from ..classroom.observer import Observer
from ..sandbox.isolation import Isolation
from ..text import printable


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def warn_if_portable(isolation: Isolation) -> None:
    if isolation == Isolation.PORTABLE:
        tell(
            "Isolation is portable. It stops accidents, but a program written to get past "
            "it is not kept from your files, the solution or the network."
        )


class Teller(Observer):
    """Passes notices on to standard error."""

    def notice(self, text: str) -> None:
        tell(text)
