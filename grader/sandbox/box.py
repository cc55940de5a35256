"""Chooses the level of isolation and starts guests at that level."""

import contextlib
import os
import tempfile
from binascii import b2a_base64
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Self

from ..errors import GraderError, InputError
from . import policy
from .disk import is_disk_full
from .file_uses import FileUses
from .forking import ForkLauncher
from .guest import Guest, StoppedError, full_disk
from .heavy import heavy_modules
from .inputs import Inputs
from .isolation import Isolation
from .launch import PlainLauncher
from .program import DEFAULT_DAY, Budget, Limits, Program
from .run import Run, Transcript
from .scratch import ScratchRoot
from .wire import Message

_SETUP_SECONDS = 60  # this covers importing NumPy and its like, which no check is charged for
# A check's arguments may need these, whether or not the program imports them.
_PRELOADED = {"numpy": ["numpy.random"], "pandas": ["pandas"]}


class Sandbox:
    """Starts guests, which cannot read the `hidden` paths even inside Python's own folders.

    `for_suite` has pytest imported beforehand, and `packages` are those that the assignment
    requires. When root grades, the guests can become another `user`. They all take `today` for
    the date, so that no mark depends on the day of grading.

    In a fork of the process that made it, a sandbox starts afresh with folders and servers of its
    own, and leaves its parent's alone.
    """

    def __init__(
        self,
        isolation: Isolation,
        limits: Limits,
        hidden: Iterable[Path] = (),
        for_suite: bool = False,
        user: tuple[int, int] | None = None,
        packages: Iterable[str] = (),
        today: date = DEFAULT_DAY,
    ) -> None:
        self.limits = limits
        self.why_not_strict = ""
        if is_disk_full(temporary := Path(tempfile.gettempdir())):
            raise full_disk(temporary)
        self._hidden = list(hidden)
        self._user = user
        self._file_uses: FileUses | None = None
        self._settings: Message = {
            "packages": policy.package_folders(),
            "memory_mb": limits.memory_mb,
            "for_suite": for_suite,
            "preload": [name for package in packages for name in _PRELOADED.get(package, ())],
            "today": today.isoformat(),
            "user": user,
        }
        self._open(isolation)

    def _open(self, isolation: Isolation) -> None:
        self._root = ScratchRoot(self._user)
        self._guests: list[Guest] = []
        self._hidden.append(self._root.path)
        try:
            rules = policy.read_rules(self._hidden)
            self._settings |= {"scratch": str(self._root.path), "rules": rules}
            self._launcher = self._choose(isolation)
        except BaseException:
            self._root.close()
            raise
        self._owner = os.getpid()

    def _choose(self, isolation: Isolation) -> ForkLauncher | PlainLauncher:
        if isolation != Isolation.PORTABLE:
            try:
                return ForkLauncher(self._settings)
            except GraderError as error:
                if isolation == Isolation.STRICT:
                    raise InputError(f"Strict isolation is not available here: {error}.") from None
                self.why_not_strict = str(error)
        return PlainLauncher(self._settings)

    @property
    def isolation(self) -> Isolation:
        strict = isinstance(self._launcher, ForkLauncher)
        return Isolation.STRICT if strict else Isolation.PORTABLE

    @contextlib.contextmanager
    def noting(self, uses: FileUses) -> Iterator[FileUses]:
        """Has the guests that start meanwhile, which must be trusted, report their files."""
        outer, self._file_uses = self._file_uses, uses
        try:
            yield uses
        finally:
            self._file_uses = outer

    def start(self, program: Program, stand_ins: Message | None = None) -> Guest:
        """Starts a confined guest that holds `program` and has run none of it."""
        if self._owner != os.getpid():
            self._open(self.isolation)
        folder, modules, room = self._root.lend(), heavy_modules(program), program.room
        try:
            process = self._launcher.start(folder, modules, room.file_bytes)
        except GraderError:  # one lost server must not cost the rest of the class
            self._launcher.close()
            self._launcher = ForkLauncher(self._settings)
            process = self._launcher.start(folder, modules, room.file_bytes)
        guest = Guest(process, self._root, folder, self.limits, room)
        self._guests = [*(other for other in self._guests if other.alive), guest]
        guest.file_uses = self._file_uses
        request = {
            "do": "setup",
            "main": program.main,
            "files": {name: b2a_base64(data).decode() for name, data in program.files.items()},
            "stand_ins": stand_ins or {},
            "reports_files": bool(self._file_uses),
        }
        try:
            guest.serves_once = guest.ask(request, Budget(_SETUP_SECONDS), dict)["serves_once"]
        except BaseException as error:
            guest.close()
            if isinstance(error, StoppedError):
                raise GraderError(
                    f"The sandbox stopped ({error.reason}) before the program began; "
                    f"is a memory limit of {self.limits.memory_mb} MB too low for its imports?"
                ) from None
            raise
        return guest

    def run_once(self, program: Program, inputs: Inputs, seed: str) -> Transcript:
        """Runs the program in a new guest, up to its end or the first prompt without an answer."""
        with contextlib.closing(self.start(program)) as guest:
            return Run(guest, Budget(self.limits.seconds), inputs, seed, live=True)

    def close(self) -> None:
        if self._owner != os.getpid():
            return
        for guest in self._guests:  # Windows removes no folder in which a process is at work
            with contextlib.suppress(GraderError):  # the guest died with its server
                guest.close()
        self._launcher.close()
        self._root.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
