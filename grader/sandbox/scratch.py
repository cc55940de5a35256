"""Makes and removes the temporary folders that guests write in."""

import contextlib
import itertools
import os
import re
import stat
import sys
import tempfile
import time
from pathlib import Path

PREFIX = "dice-grader-"
NO_ROOM = "no_room"  # the reason that a guest gives for stopping on a full disk
_LOCK = "lock"
_TRIES = 5


class ScratchRoot:
    """Holds one sandbox's scratch folders. It is locked for as long as its owner lives."""

    def __init__(self, user: tuple[int, int] | None = None) -> None:
        self._user = user
        self._spare: list[Path] = []
        self._owner = os.getpid()
        _clear_leftovers()
        self.path = Path(tempfile.mkdtemp(prefix=PREFIX)).resolve()
        self._lock = os.open(self.path / _LOCK, os.O_CREAT | os.O_WRONLY, 0o600)
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(self._lock, fcntl.LOCK_EX)
        os.write(self._lock, b"in use")
        if user:
            self.path.chmod(0o711)

    def lend(self) -> Path:
        """Returns an empty folder. Folders are reused, since Landlock's rules for one take time."""
        if self._spare:
            return self._spare.pop()
        folder = tempfile.mkdtemp(dir=self.path)
        if self._user and sys.platform != "win32":
            os.chown(folder, *self._user)
        return Path(folder)

    def take_back(self, folder: Path) -> None:
        with contextlib.suppress(OSError):  # a folder that cannot be emptied is not lent again
            if _is_real_folder(folder):
                empty(folder)
                self._spare.append(folder)

    def forget_spares(self) -> None:
        """Makes a fork lend only new folders, since its parent may lend the spare ones too."""
        self._spare = []

    def close(self) -> None:
        os.close(self._lock)
        if self._owner == os.getpid():
            remove(self.path)
            _clear_leftovers()  # workers that Ctrl-C ended leave their folders behind


def _clear_leftovers() -> None:
    for root in Path(tempfile.gettempdir()).glob(f"{PREFIX}????????"):
        with contextlib.suppress(OSError):  # it is in use, or is another user's
            if not root.is_symlink() and _abandoned(root / _LOCK):
                remove(root)


def _abandoned(lock: Path) -> bool:
    """Tells whether the lock's folder has no owner left. It may raise OSError if it has one."""
    root = lock.parent
    if sys.platform != "win32" and root.lstat().st_uid != os.geteuid():
        return False
    if not os.path.lexists(lock):  # the folder is half removed, or else brand new
        names = os.listdir(root)
        only_ours = all(name.startswith(("tmp", "probe", "removing-")) for name in names)
        return only_ours and (bool(names) or time.time() - root.lstat().st_mtime > 60)
    found = lock.lstat()
    if not stat.S_ISREG(found.st_mode):
        return False
    if found.st_size == 0:  # its owner may be just about to take it
        return time.time() - found.st_mtime > 60
    if sys.platform == "win32":
        lock.unlink()  # refused while its owner has it open
    else:
        import fcntl

        with lock.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    return True


def remove(folder: Path) -> None:
    """Removes a folder. Unlike `shutil.rmtree`, it copes with unreadable folders and any depth."""
    for _ in range(_TRIES):  # another worker may take it for a leftover, and remove it meanwhile
        with contextlib.suppress(OSError):
            empty(folder)
            folder.rmdir()
        if not os.path.lexists(folder):
            return
        time.sleep(0.02)


def empty(folder: Path) -> None:
    """Removes all that a folder holds, whatever its depth and permissions."""
    prefix = f"removing-{time.monotonic_ns()}-"
    numbers = itertools.count()
    while names := os.listdir(folder):
        for name in names:
            if not _is_real_folder(path := os.path.join(folder, name)):
                os.unlink(path)
                continue
            # Lifting the folders keeps every path short, however deep the tree was.
            for child in [os.path.join(path, inner) for inner in os.listdir(path)]:
                if _is_real_folder(child):
                    os.rename(child, os.path.join(folder, f"{prefix}{next(numbers)}"))
                else:
                    os.unlink(child)
            os.rmdir(path)


def _is_real_folder(path: str | Path) -> bool:
    """Returns whether this is a folder and no link, after restoring the rights to remove it."""
    mode = os.lstat(path).st_mode
    if not stat.S_ISLNK(mode) and mode & 0o700 != 0o700:
        os.chmod(path, 0o700)
    return stat.S_ISDIR(mode)


def without_scratch_paths(text: str) -> str:
    """Removes the scratch folder's path from a text, as it differs from run to run."""
    folder = rf"(?:[A-Z]:)?[\\/][^\n:'\"]{{0,200}}?{PREFIX}\w{{8}}[\\/]+\w+[\\/]+work([\\/]*)"
    return re.sub(folder, lambda found: "" if found[1] else ".", text) if PREFIX in text else text
