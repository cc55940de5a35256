"""Makes consoles and progress bars. It stands alone because Rich is slow to import."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from ..text import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_REDRAW_SECONDS = 0.1


def console() -> Console:
    return Console(highlight=False, soft_wrap=not sys.stdout.isatty())


class ProgressBar:
    """Draws one bar at a time on standard error, if that is a terminal.

    It needs no thread, which would keep workers from forking.
    """

    def __init__(self) -> None:
        self._progress: Progress | None = None
        self._drawn = 0.0

    def start(self, title: str, total: int) -> None:
        """Replaces any earlier bar by an empty one."""
        self.remove()
        if sys.stderr.isatty():
            from rich.progress import Progress

            self._progress = Progress(
                console=Console(stderr=True), auto_refresh=False, transient=True
            )
            self._task = self._progress.add_task(title, total=total)
            self._progress.start()

    def advance(self) -> None:
        """Counts one more as done, and redraws the bar unless it has just been drawn."""
        if self._progress:
            self._progress.advance(self._task)
            if (now := time.monotonic()) - self._drawn > _REDRAW_SECONDS:
                self._drawn = now
                self._progress.refresh()

    def remove(self) -> None:
        if self._progress:
            self._progress.stop()
            self._progress = None


@contextlib.contextmanager
def showing_progress() -> Iterator[Callable[[str], None]]:
    """Yields a function that says what is going on now, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    with Console(stderr=True).status("") as status:
        yield lambda text: status.update(Text(printable(text)))
