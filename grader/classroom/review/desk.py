"""Keeps an output folder open for marking, while other commands go on using it."""

import contextlib
import threading
from collections.abc import Iterator
from pathlib import Path

from ..folder import Update, no_run_in
from ..gradebook.live import LiveMarks
from ..gradebook.records import Batch, Undo
from ..gradebook.store import Store
from ..hand_back import is_copy
from ..observer import Observer
from ..opening import append_to_folder, existing_folder, marker_name, open_folder
from .roll import Member, Share, roll_of
from .trying import Trials
from .view import View
from .writer import Writer, withdraw_uploads


class Desk:
    """Gives any thread access to the gradebook of one output folder.

    It keeps no connection open, so the folder can be copied at any time.
    """

    def __init__(
        self, out: Path | None, marker: str | None, share: Share, observer: Observer
    ) -> None:
        self.path, self.marker, self.share = existing_folder(out), marker_name(marker), share
        self.saved: list[str] = []  # the ids of the events that were saved here, without undos
        self._lock, self._live = threading.RLock(), LiveMarks()
        self._roll: list[Member] = []
        self._roll_of: object = None
        with open_folder(self.path, observer) as folder:  # checks and upgrades the gradebook
            run = self._current_view(folder.store).marks.run
        self.is_copy = is_copy(run, self.path)
        self.writer = Writer(self.path, observer, self._lock)
        self.trials = Trials([self.path.resolve(), Path(run.course), *map(Path, run.downloads)])

    @contextlib.contextmanager
    def view(self) -> Iterator[View]:
        """Yields the class as it is now. Other threads wait until the block ends."""
        with self._lock, append_to_folder(self.path, self.marker) as store:
            yield self._current_view(store)

    def save(self, record: Batch | Undo, view: View) -> None:
        """Stores a decision at once, and has the outputs rewritten a little later."""
        if record != Batch():
            event = view.store.add(record)
            if isinstance(record, Batch):
                self.saved.append(event)
            self.writer.write_soon()
            withdraw_uploads(self.path, view.store)

    def close(self) -> Update:
        """Writes the outputs a last time, and ends the guests of any trial runs."""
        try:
            return self.writer.finish()
        finally:
            self.trials.close()

    def _current_view(self, store: Store) -> View:
        if not (marks := self._live.marks(store)):
            raise no_run_in(self.path)
        if (basis := (marks.run, marks.rows, marks.export)) != self._roll_of:
            self._roll, self._roll_of = roll_of(marks, store, self.share), basis
        return View(marks, self._roll, store)
