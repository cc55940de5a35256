"""Keeps what was learned from the solution on disk, for the other workers and for later runs."""

import contextlib
import os
import pickle
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

from ...versions import digest

T = TypeVar("T")

_DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Cache:
    """Keeps values in a folder, whose name must depend on all that the values depend on.

    The folder holds pickles, so only this user may write there. Without a folder, nothing is kept.
    """

    folder: Path | None = None

    def get(
        self,
        key: object,
        work_out: Callable[[], T],
        is_current: Callable[[T], bool] = lambda _: True,
    ) -> T:
        """Returns the kept value if it is current, or else works it out and keeps it."""
        if not self.folder:
            return work_out()
        path = self.folder / digest(key)
        with contextlib.suppress(Exception):  # A missing or damaged entry is worked out anew.
            if is_current(kept := cast(T, pickle.loads(path.read_bytes()))):
                return kept
        value = work_out()
        with contextlib.suppress(Exception):  # The disk may be full, or the value may not pickle.
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.mkdir(exist_ok=True)
            (unfinished := path.with_suffix(f".{os.getpid()}")).write_bytes(pickle.dumps(value))
            unfinished.replace(path)
        return value


def tidy(root: Path, everything: bool = False) -> None:
    """Removes what is over a day old, since each edit of an assignment leaves a folder behind."""
    with contextlib.suppress(OSError):
        for folder in root.iterdir():
            if everything or folder.stat().st_mtime < time.time() - _DAY:
                shutil.rmtree(folder)
