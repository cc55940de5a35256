"""Holds the parts of a guest that every kind of request works with."""

import errno
import os
import sys
import threading
from binascii import a2b_base64
from collections.abc import Callable, Sequence
from os import _exit
from time import sleep  # the real one, as a program's own takes no time
from typing import Any, NoReturn

from ..scratch import NO_ROOM
from ..wire import Message
from .calls import Caller, receive_functions
from .channel import Channel
from .console import Console
from .crashes import describe, place_of
from .draws import Draws
from .endless import endless_loop
from .file_hook import FileHook
from .loader import Loader, SourceFile, Statement
from .making import making
from .prints import Write, joined
from .prompts import Prompts
from .rounding import Rounding
from .stand_ins import StandIns
from .watcher import OutOfSteps, Watcher
from .workspace import Workspace, is_full_disk

_ENTERS_WHILE_LOADING = 3  # per statement: enough for a pause or a name, too few to play long
_ENTERS_PER_CALL = 25
_BETWEEN_LOOKS = 0.01  # seconds


class Unanswered(BaseException):
    """Unwinds the student's code from a prompt that will get no answer."""


class GuestState:
    """Sets a guest up for one program, and adds what the program did to each message."""

    def __init__(self, channel: Channel, scratch: str, draws: Draws, setup: Message) -> None:
        files = {name: a2b_base64(text) for name, text in setup["files"].items()}
        self.channel = channel
        self.workspace = workspace = Workspace(scratch, files, lambda: channel.give_up(NO_ROOM))
        self.sources = workspace.sources
        making.channel = channel
        receive_functions()
        self.file_hook = FileHook(workspace.folder, self.sources, setup["reports_files"])
        self.console = Console(overflow=lambda: channel.give_up("output"))
        self.draws = draws
        draws.student_files.update(self.sources)
        self.stand_ins = StandIns(setup["stand_ins"], draws)
        self.names: dict[str, Any] = {}  # of the program that was loaded last
        self._thread = threading.get_ident()
        self.caller = Caller(self.console, draws, self._script_call, self.crash)
        self.prompts = Prompts(None, ())
        self.describe_writes: Callable[[Sequence[Write]], list[Any]] = joined
        self.rounding = Rounding()
        self.watcher = Watcher(
            self.sources, self.console, lambda seen: channel.give_up("cpu", **seen)
        )
        self.is_playing = False  # what is printed goes to the worker, as in a run
        self._reserve = bytes(2_000_000)  # freed to report that memory ran out

        self.loader = Loader(
            [
                SourceFile(path, name, files[name].decode(errors="replace"), self.stand_ins)
                for path, name in self.sources.items()
            ],
            setup["main"],
        )
        vars(os)["_exit"] = self._hard_exit
        self.loader.preload_packages()
        self.stand_ins.install()
        workspace.remember()
        workspace.reset()
        channel.status, channel.whereabouts = self._drain_status, self._current_place_and_case
        channel.is_endless = self._is_endless

    def _drain_status(self) -> Message:
        """Returns the output, prompts, draws and file uses since the last message, and totals."""
        return {
            "output": self.describe_writes(self.console.drain()) if self.is_playing else (),
            "rounds": self.rounding.happened,
            "unrounded": sorted(self.rounding.unrounded),
            "prompts_seen": _take_all(self.prompts.reports),
            "draws_seen": _take_all(self.draws.reports),
            "file_uses": _take_all(self.file_hook.reports),
            "dice_used": self.draws.used,
            "draws": self.draws.draws,
            "steered_draws": self.draws.steered,
            "stand_ins_used": list(self.stand_ins.used),
            "stand_ins_called": list(self.stand_ins.called),
        }

    def _current_place_and_case(self) -> Message:
        frame = sys._current_frames().get(self._thread)
        return {"place": place_of(frame, self.sources), "case": self.caller.case}

    def _is_endless(self) -> bool:
        """Looks twice, since the program runs on while another thread reads its variables."""

        def look() -> object:
            return endless_loop(sys._current_frames().get(self._thread), self.loader.by_path)

        try:
            if self.watcher.is_watching or not (first := look()):
                return False
            sleep(_BETWEEN_LOOKS)
            return look() == first
        except Exception:  # The condition raised, or the data changed while it was read.
            return False

    def begin(self, seed: str, playing: bool) -> None:
        """Resets the screen, the draws and the records before a load, or a run if `playing`."""
        self.console.install()
        self.draws.reset(seed)
        self.file_hook.begin_run()
        self.stand_ins.used.clear()
        self.caller.case, self.is_playing = -1, playing

    def out_of(self, reason: str, error: BaseException | None = None) -> NoReturn:
        self._reserve = b""
        self.channel.give_up(reason, place=describe(error, self.sources) if error else {})

    def crash(self, error: BaseException) -> Message:
        """Describes the error, unless it means that a limit was reached, which stops the guest."""
        if isinstance(error, OutOfSteps):
            raise error
        if isinstance(error, Unanswered):
            self.out_of("input", error)
        if isinstance(error, MemoryError):
            self.out_of("memory", error)
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            self.out_of("disk", error)
        if is_full_disk(error):
            self.out_of(NO_ROOM)
        crash = describe(error, self.sources)
        # The folder's name differs from run to run, and feedback must not.
        crash["message"] = crash["message"].replace(f"{self.workspace.folder}{os.sep}", "")
        return crash

    def products(self) -> Message:
        """Reports the files that the run has written so far, and all else that it has made."""
        return {"files": self.workspace.written(), **making.report()}

    def _hard_exit(self, status: int) -> NoReturn:
        self.console.flush()
        if self.is_playing and status == 0:
            self.channel.reply("done", {"exit_code": 0, "leaving": True, **self.products()})
            _exit(0)
        self.channel.give_up("exit")

    def press_enter(self, times: int) -> Callable[[], str]:
        """Returns a function that presses Enter that many `times`, and then unwinds the program."""
        asked = 0

        def answer() -> str:
            nonlocal asked
            asked += 1
            if asked > times + 3:
                self.channel.give_up("input")
            if asked > times:
                raise Unanswered
            return ""

        return answer

    def _script_call(self, answers: Sequence[str]) -> None:
        self.console.script(answers, self.press_enter(_ENTERS_PER_CALL))

    def admit(self, request: Message, statement: Statement) -> bool:
        """Returns whether a top-level statement is to run in loading, and readies it if so."""
        if request["without_demo"] and statement.demo:
            return False
        if not statement.quick:
            if [statement.file, statement.line] in request["skip"]:
                return False
            if request["definitions_only"] and not statement.defines:
                return False
            self.channel.progress({"statement": {"file": statement.file, "line": statement.line}})
        self.console.script((), self.press_enter(_ENTERS_WHILE_LOADING))
        self.watcher.renew()
        return True


def _take_all(reports: list[Message]) -> list[Message]:
    taken = reports[:]
    del reports[: len(taken)]  # the program's thread may be adding more
    return taken
