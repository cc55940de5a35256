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
from .asides import Lack
from .disk import is_disk_full
from .file_uses import FileUses
from .forking import ForkLauncher
from .guest import Guest, StoppedError, full_disk
from .heavy import heavy_modules
from .inputs import Inputs
from .isolation import Isolation, NoWasmError, level_in_environment
from .launch import Launcher, PlainLauncher
from .program import DEFAULT_DAY, Budget, Limits, Program
from .run import Run, Transcript
from .scratch import ScratchRoot
from .wire import Message

_SETUP_SECONDS = 60  # this covers importing NumPy and its like, which no check is charged for
# A check's arguments may need these, whether or not the program imports them.
_PRELOADED = {"numpy": ["numpy.random"], "pandas": ["pandas"]}


def native_isolation() -> Isolation:
    """Returns `STRICT` if that works here, and else `PORTABLE`.

    It is for the user's own code, and for code that another tool confines already.
    """
    try:
        Sandbox(Isolation.STRICT, Limits()).close()
    except InputError:
        return Isolation.PORTABLE
    return Isolation.STRICT


class Sandbox:
    """Starts guests, which cannot read the `hidden` paths even inside Python's own folders.

    `for_suite` has pytest imported beforehand, and `packages` are those that the assignment
    requires. When root grades, the guests can become another `user`. They all take `today` for
    the date, so that no mark depends on the day of grading.

    A fork of the process that made it can go on using it, and leaves its parent's guests alone.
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
        self.limits, packages = limits, list(packages)
        self.lacks: set[Lack] = set()  # what guests have needed in vain, until it is cleared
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
        self._open_scratch_and_launcher(
            level_in_environment() if isolation == Isolation.AUTO else isolation
        )
        try:
            if self.isolation == Isolation.WASM and packages:
                self._require_in_wasm(packages)
        except BaseException:
            self.close()
            raise

    def _open_scratch_and_launcher(self, isolation: Isolation) -> None:
        self._root = ScratchRoot(self._user)
        self._guests: list[Guest] = []
        self._hidden.append(self._root.path)
        try:
            rules = policy.read_rules(self._hidden)
            self._settings |= {"scratch": str(self._root.path), "rules": rules}
            self.isolation, self.launcher = self._start_launcher(isolation)
        except BaseException:
            self._root.close()
            raise
        self._process_id = os.getpid()

    def _go_on_in_fork(self) -> None:
        self._process_id, self._guests = os.getpid(), []
        self._root.forget_spares()
        if not isinstance(self.launcher, ForkLauncher):  # only that kind can be shared
            _, self.launcher = self._start_launcher(self.isolation)

    def _start_launcher(self, isolation: Isolation) -> tuple[Isolation, Launcher]:
        """Starts the launcher for that level. `AUTO` tries strict and then wasm."""
        if isolation == Isolation.PORTABLE:
            return isolation, PlainLauncher(self._settings)
        also = ""
        if isolation != Isolation.WASM:
            try:
                return Isolation.STRICT, ForkLauncher(self._settings)
            except GraderError as error:
                also = f"Strict isolation is not available here: {error}. "
                if isolation == Isolation.STRICT:
                    raise InputError(also.strip()) from None
        try:
            from .wasm.launcher import WasmLauncher

            return Isolation.WASM, WasmLauncher(self._settings, self.lacks.add)
        except ImportError as error:
            why = f'{error.name} is not installed. Run pip install ".[wasm]" in the clone'
        except GraderError as error:
            why = f"{error}. GRADE_PYODIDE can name a folder with Pyodide's files"
        raise NoWasmError(f"{also}Pyodide cannot start: {why}.")

    def _require_in_wasm(self, packages: Iterable[str]) -> None:
        """Has a guest import each package, since one in pure Python may need a compiled one."""
        from .wasm.launcher import WasmLauncher
        from .wasm.packages import modules_of

        assert isinstance(self.launcher, WasmLauncher)
        for package in packages:
            source = "".join(f"import {module}\n" for module in modules_of(package))
            run = self.run_once(Program("trial.py", {"trial.py": source.encode()}), Inputs(), "0")
            if run.ending != "finished":
                seen = run.crash.message if run.crash else "a guest was stopped as it imported it"
                why = self.launcher.packages.problems.get(run.crash.name if run.crash else "", seen)
                raise NoWasmError(f"This assignment needs {package}, which Pyodide lacks: {why}.")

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
        if self._process_id != os.getpid():
            self._go_on_in_fork()
        folder, modules, room = self._root.lend(), heavy_modules(program), program.room
        try:
            process = self.launcher.start(folder, modules, room.file_bytes)
        except GraderError:  # one lost server must not cost the rest of the class
            self.launcher.close()
            _, self.launcher = self._start_launcher(self.isolation)
            process = self.launcher.start(folder, modules, room.file_bytes)
        guest = Guest(process, self._root, folder, self.limits, room)
        self._guests = [*(other for other in self._guests if other.alive), guest]
        guest.file_uses = self._file_uses
        request = {
            "do": "setup",
            "main": program.main,
            "files": {name: b2a_base64(data).decode() for name, data in program.files.items()},
            "room": room,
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
        """Ends all guests and removes their folders. In a fork it does nothing."""
        if self._process_id != os.getpid():
            return
        for guest in self._guests:  # Windows removes no folder in which a process is at work
            with contextlib.suppress(GraderError):  # the guest died with its server
                guest.close()
        self.launcher.close()
        self._root.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
