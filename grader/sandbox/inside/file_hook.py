"""Sees the program open its files, to report that or to refuse it."""

import os
import sys
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from types import FrameType
from typing import Any

from ..stats import noting_stat
from .crashes import place_of

# Each of these events has as many paths as it has words here, which are fields of `FileUses`.
_EVENTS = {
    "open": ("read",),
    "sqlite3.connect": ("read",),
    "os.rename": ("read", "written"),
    "os.remove": ("written",),
    "os.mkdir": ("written",),
}
_MACHINERY = ("_sandbox.", "importlib.", "_frozen_importlib")


class FileHook:
    """Watches `folder`. A use is the program's if one of `sources` is on the stack."""

    def __init__(self, folder: Path, sources: Mapping[str, str], reports_uses: bool) -> None:
        self.reports: list[Any] = []
        self._folder = folder
        self._sources = sources
        self._reports_uses = reports_uses
        self._seen: set[str] = set()
        self._sealed: Collection[str] = ()
        self._has_tests = False
        if reports_uses:
            sys.addaudithook(self._on_audit_event)
            vars(os)["stat"] = noting_stat(
                os.stat, lambda path: self._report_or_deny("absent", path)
            )

    def begin_run(self, supplied: Iterable[str] = ()) -> None:
        self._seen = set(supplied)
        if self._reports_uses:
            self.reports += [("supplied", name) for name in self._seen]

    def begin_suite(self, sources: Mapping[str, str], sealed: Collection[str]) -> None:
        """From now on, only the tests may open the files that are `sealed`."""
        self._sources, self._sealed, self._has_tests = sources, sealed, True
        if sealed and not self._reports_uses:
            sys.addaudithook(self._on_audit_event)

    def _on_audit_event(self, event: str, args: tuple[Any, ...]) -> None:
        """Passes on each path that is opened, changed or listed."""
        if event in ("os.listdir", "os.scandir") and self._reports_uses:
            self._note_listing(args[0], sys._getframe(1))
        if event not in _EVENTS:
            return
        hows = ("written",) if event == "open" and _only_writes(args[2]) else _EVENTS[event]
        for how, path in zip(hows, args, strict=False):
            if isinstance(path, str | bytes | os.PathLike):
                self._report_or_deny(how, os.fsdecode(path))

    def _note_listing(self, path: Any, caller: FrameType) -> None:
        """Reports that the program lists its own folder. Imports and our own `open` do so too."""
        is_ours = str(caller.f_globals.get("__name__")).startswith(_MACHINERY)
        if is_ours or isinstance(path, int) or not place_of(caller, self._sources):
            return
        if Path(os.path.abspath(os.fsdecode(path or "."))) == self._folder:
            self.reports.append(("listed", "."))

    def _report_or_deny(self, how: str, path: str) -> None:
        """Reports the program's use of a file in its folder, or refuses a sealed one."""
        if self._folder not in (whole := Path(os.path.abspath(path))).parents:
            return
        name = whole.relative_to(self._folder).as_posix()
        if not place_of(sys._getframe(), self._sources):
            if self._has_tests and self._reports_uses:
                self.reports.append(("tested", name))
        elif how == "absent":
            if not os.path.lexists(whole):
                self.reports.append((how, name))
        elif name in self._sealed:
            raise PermissionError(13, "Permission denied", name)
        elif self._reports_uses and name not in self._seen:
            self._seen.add(name)
            self.reports.append((how, name))


def _only_writes(flags: int) -> bool:
    return bool(flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL))
