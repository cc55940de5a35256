"""Makes the console for tables. It stands alone because Rich is slow to import."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.text import Text

from ..text import printable


def console() -> Console:
    return Console(highlight=False, soft_wrap=not sys.stdout.isatty())


@contextlib.contextmanager
def showing_progress() -> Iterator[Callable[[str], None]]:
    """Yields a function that says what is going on now, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    with Console(stderr=True).status("") as status:
        yield lambda text: status.update(Text(printable(text)))
