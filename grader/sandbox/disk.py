"""Measures what a guest has written to its scratch folder, and what room the disk has left."""

import os
import shutil
import sys
from pathlib import Path

from .meter import Meter
from .program import MEGABYTE, Room

# While we list a folder, Windows refuses to let the program remove or rename it.
LISTING_DISTURBS = sys.platform == "win32"


class FolderGauge:
    """Tells whether one guest's folder is past its limits."""

    def __init__(self, folder: Path, room: Room, meter: Meter) -> None:
        self._folder = folder
        self._room = room
        self._meter = meter
        self._free_when_listed = _free_bytes(folder)

    def is_overfull(self, is_running: bool) -> bool:
        """Lists the folder, unless that could disturb a program that has written little.

        It has written little until the disk has lost as much room as one file may take.
        """
        if LISTING_DISTURBS:
            free = _free_bytes(self._folder)
            if is_running and self._free_when_listed - free < self._room.file_bytes:
                return False
            self._free_when_listed = free
        return is_overfull(self._folder, self._meter.deleted_bytes(), self._room)


def is_disk_full(folder: Path) -> bool:
    return _free_bytes(folder) < MEGABYTE


def _free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def is_overfull(folder: Path, size: int, room: Room) -> bool:
    """Returns whether the folder is past its limits, counting `size` bytes of deleted files."""
    entries = 0
    folders = [str(folder)]
    while folders:
        try:
            with os.scandir(folders.pop()) as listing:
                for entry in listing:
                    entries += 1
                    own = os.lstat(entry).st_size  # on Windows, entry.stat() lags for an open file
                    size += own
                    if own > room.file_bytes:  # Windows does not enforce this limit itself
                        return True
                    if size > room.total_bytes or entries > room.entries:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # the guest removed it meanwhile
        except OSError:
            return True  # a folder that we cannot look into could hold anything
    return size > room.total_bytes
