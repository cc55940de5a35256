"""Rewrites the outputs when the marker pauses, and not after each key."""

import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from ...errors import InputError
from ...report.names import FOR_THE_LMS, GRADES
from ..folder import Folder, Update
from ..gradebook.store import Store
from ..observer import Observer
from ..opening import existing_folder, open_folder
from ..outputs import Outputs

PAUSE = 3.0  # seconds


def withdraw_uploads(path: Path, store: Store) -> None:
    """Removes the files for the LMS until they are rewritten, so that no old mark is uploaded."""
    for name in FOR_THE_LMS:
        Outputs(path, store).withdraw(name)


class Writer:
    """Rewrites the outputs in the background. It holds the lock `saving` to keep saves out."""

    def __init__(
        self, path: Path, observer: Observer, saving: AbstractContextManager[object]
    ) -> None:
        self._path, self._observer, self._saving = path, observer, saving
        self._timer: threading.Timer | None = None
        self._writing = threading.Lock()
        self.trouble = ""  # why the outputs could not be written
        self.warnings: list[str] = []
        self.notices: Sequence[str] = ()  # what the last writing had to say about handing back

    def write_soon(self) -> None:
        self._cancel_timer()
        self._timer = threading.Timer(PAUSE, self._write_or_note_trouble)
        self._timer.daemon = True
        self._timer.start()

    def finish(self) -> Update:
        self._cancel_timer()
        with self._writing, open_folder(existing_folder(self._path), self._observer) as folder:
            return self._write(folder)

    def download(self, name: str) -> bytes:
        """Returns an output file that has every mark saved so far."""
        with (
            self._writing,
            open_folder(existing_folder(self._path), self._observer) as folder,
            self._saving,
        ):
            if name not in (GRADES, *self._write(folder).for_the_lms):
                raise InputError(f"There is no {name} for these marks.")
            try:
                return (self._path / name).read_bytes()
            except OSError as error:
                raise InputError(f"Cannot read {self._path / name}: {error.strerror}.") from None

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _write_or_note_trouble(self) -> None:
        try:
            with self._writing, open_folder(existing_folder(self._path), Observer()) as folder:
                self._write(folder)
        except InputError as error:
            if self.trouble != str(error):
                self._observer.notice(str(error))
            self.trouble = str(error)

    def _write(self, folder: Folder) -> Update:
        """Writes the outputs, passes on warnings, and withdraws uploads that a save outdated."""
        last = folder.store.last_event()
        try:
            update = folder.write(folder.current_marks(), None)
        finally:
            if folder.store.last_event() != last:  # A save came meanwhile, so these are outdated.
                withdraw_uploads(self._path, folder.store)
        self.trouble, self.notices = "", update.notices
        for warning in update.warnings:
            self.warnings.append(warning)
            self._observer.notice(warning)
        return update
