"""Runs the guest's main loop, which answers the worker's requests one at a time."""

import atexit
import builtins
import contextlib
import errno
import functools
import importlib
import itertools
import os
import sys
import threading
import warnings
from binascii import a2b_base64
from collections.abc import Callable, Sequence
from os import _exit
from typing import Any, NoReturn

from .. import wire
from ..inputs import Experiment, Inputs
from ..names import parameters_of
from ..scratch import NO_ROOM
from ..wire import Message
from . import numpy_draws, surroundings
from .calls import Caller
from .channel import Channel
from .console import Console
from .crashes import describe, place_of
from .draws import Draws
from .file_hook import FileHook
from .loader import Loader, SourceFile, Statement
from .objects import Objects
from .prints import Write, joined
from .prompts import Prompts
from .rounding import NOTE, Rounding
from .stand_ins import StandIns
from .watcher import OutOfSteps, Watcher
from .workspace import Workspace, is_full_disk

_ENTERS_WHILE_LOADING = 3  # per statement: enough for a pause or a name, too few to play long
_ENTERS_PER_CALL = 25
_MAX_CTRL_D = 25


class Unanswered(BaseException):
    """Unwinds the student's code from a prompt that will get no answer."""


def prepare(today: str) -> Draws:
    """Sets up the clock and the random draws. The fork server does this once for all guests."""
    warnings.simplefilter("ignore")
    draws = Draws(today)
    draws.clock.install()
    draws.patch_random()
    draws.reset("")  # from Python 3.13 on, the first seed imports a module
    surroundings.install(
        {
            "secrets": draws.patch_secrets,
            "numpy.random": lambda module: numpy_draws.patch(module, draws),
        }
    )
    return draws


def preload(settings: Message) -> None:
    """Imports what every program of the assignment needs, so that no check pays for it."""
    for name in settings["preload"]:
        with contextlib.suppress(ImportError):  # The student's own import will report it.
            importlib.import_module(name)
    if settings["for_suite"]:
        from . import suite

        suite.warm_up()


def serve(channel: Channel, scratch: str, draws: Draws) -> NoReturn:
    handler = RequestHandler(channel, scratch, draws, channel.receive())
    channel.reply("done", {"serves_once": handler.may_leave_state})
    handlers = {
        "reset": handler.reset,
        "load": handler.load,
        "call": handler.call,
        "step": handler.step,
        "parse": handler.parse,
        "constants": handler.constants,
        "run": handler.run,
        "suite": handler.suite,
    }
    while True:
        request = channel.receive()
        try:
            channel.reply("done", handler.watched(handlers[request["do"]], request))
        except MemoryError:
            handler.out_of("memory")
        except wire.TooLargeError:
            handler.out_of("value")


class RequestHandler:
    """Carries out the worker's requests, with a method for each kind."""

    def __init__(self, channel: Channel, scratch: str, draws: Draws, setup: Message) -> None:
        files = {name: a2b_base64(text) for name, text in setup["files"].items()}
        self._channel = channel
        self._workspace = workspace = Workspace(scratch, files, lambda: channel.give_up(NO_ROOM))
        self._sources = workspace.sources
        self._file_hook = FileHook(workspace.folder, self._sources, setup["reports_files"])
        self._console = Console(overflow=lambda: channel.give_up("output"))
        self._draws = draws
        draws.student_files.update(self._sources)
        self._stand_ins = StandIns(setup["stand_ins"], draws)
        self._names: dict[str, Any] = {}
        self._objects = Objects({}, {})
        self._thread = threading.get_ident()
        self._caller = Caller(self._console, draws, self._script_call, self._crash)
        self._prompts = Prompts(None, ())
        self._describe_writes: Callable[[Sequence[Write]], list[Any]] = joined
        self._rounding = Rounding()
        self._watcher = Watcher(
            self._sources, self._console, lambda seen: channel.give_up("cpu", **seen)
        )
        self._playing = self._abandoned = False
        self._reserve = bytes(2_000_000)  # freed to report that memory ran out

        self._loader = Loader(
            [
                SourceFile(path, name, files[name].decode(errors="replace"), self._stand_ins)
                for path, name in self._sources.items()
            ],
            setup["main"],
        )
        vars(os)["_exit"] = self._hard_exit
        self._loader.preload_packages()
        self.may_leave_state = self._loader.may_leave_state
        self._stand_ins.install()
        workspace.remember()
        workspace.reset()
        channel.status, channel.whereabouts = self._status, self._whereabouts

    def _status(self) -> Message:
        return {
            "output": self._describe_writes(self._console.drain()) if self._playing else (),
            "rounds": self._rounding.happened,
            "halves": sorted(self._rounding.halves),
            "prompts_seen": _drained(self._prompts.reports),
            "draws_seen": _drained(self._draws.reports),
            "file_uses": _drained(self._file_hook.reports),
            "dice_used": self._draws.used,
            "draws": self._draws.draws,
            "steered_draws": self._draws.steered,
            "stand_ins_used": list(self._stand_ins.used),
            "stand_ins_called": list(self._stand_ins.called),
        }

    def _whereabouts(self) -> Message:
        frame = sys._current_frames().get(self._thread)
        return {"place": place_of(frame, self._sources), "case": self._caller.case}

    def watched(self, handle: Callable[[Message], Message], request: Message) -> Message:
        """Handles a request. With "watch" orders, the program is first edited, and is traced."""
        if not (orders := request.get("watch")):
            return handle(request)
        try:
            self._loader.change(orders["change"])
        except SyntaxError:
            self._loader.change(None)  # the program stays as wrong as it was
        self._watcher.begin(orders)
        reply = {}
        with contextlib.suppress(OutOfSteps):
            reply = handle(request)
        return reply | self._watcher.end()

    def reset(self, request: Message) -> Message:
        """Restores the scratch folder. A spoilt guest dies here, where no check is blamed."""
        self._workspace.reset()
        return {}

    def _begin(self, seed: str, playing: bool) -> None:
        self._console.install()
        self._draws.reset(seed)
        self._file_hook.begin_run()
        self._stand_ins.used.clear()
        self._caller.case, self._playing, self._abandoned = -1, playing, False

    def out_of(self, reason: str, error: BaseException | None = None) -> NoReturn:
        self._reserve = b""
        self._channel.give_up(reason, place=describe(error, self._sources) if error else {})

    def _crash(self, error: BaseException) -> Message:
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
        crash = describe(error, self._sources)
        # The folder's name differs from run to run, and feedback must not.
        crash["message"] = crash["message"].replace(f"{self._workspace.folder}{os.sep}", "")
        return crash

    def _hard_exit(self, status: int) -> NoReturn:
        self._console.flush()
        if self._playing and status == 0:
            self._channel.reply(
                "done", {"exit_code": 0, "leaving": True, "files": self._workspace.written()}
            )
            _exit(0)
        self._channel.give_up("exit")

    def _press_enter(self, times: int) -> Callable[[], str]:
        """Returns a function that presses Enter that many `times`, and then unwinds the program."""
        asked = 0

        def answer() -> str:
            nonlocal asked
            asked += 1
            if asked > times + 3:
                self._channel.give_up("input")
            if asked > times:
                raise Unanswered
            return ""

        return answer

    def load(self, request: Message) -> Message:
        if request["reset"]:
            self._workspace.reset()
        self._begin(request["seed"], playing=False)

        self._loader.load_leniently(functools.partial(self._admit, request))
        self._stand_ins.called.clear()
        self._console.flush()
        self._console.drain()
        # The main file's names win; a function that is only in a helper module counts too.
        modules = reversed(self._loader.modules)
        self._names = {str(name): value for m in modules for name, value in vars(m).items()}
        functions = {
            name: {"parameters": parameters_of(value), "unwritten": name in self._loader.stubs}
            for name, value in self._names.items()
            if callable(value) and not isinstance(value, type)
        }
        files = self._loader.loaded
        found = {
            "functions": functions,
            "variables": [name for name in self._names if name not in functions],
            "crashes": self._loader.crashes,
            "classes": [name for name, value in self._names.items() if isinstance(value, type)],
            "methods": {name: stub for file in files for name, stub in file.methods.items()},
            "has_demo": any(file.demo_lines for file in files),
        }
        self._objects = Objects(self._names, self._sources)
        return {"contents": wire.dump(found).decode()}

    def _admit(self, request: Message, statement: Statement) -> bool:
        if request["without_demo"] and statement.demo:
            return False
        if not statement.quick:
            if [statement.file, statement.line] in request["skip"]:
                return False
            if request["definitions_only"] and not statement.defines:
                return False
            self._channel.progress({"statement": {"file": statement.file, "line": statement.line}})
        self._console.script((), self._press_enter(_ENTERS_WHILE_LOADING))
        self._watcher.renew()
        return True

    def parse(self, request: Message) -> Message:
        return {"files": {file.name: file.outline() for file in self._loader.files}}

    def step(self, request: Message) -> Message:
        call = functools.partial(self._caller.once, Inputs.read(request["inputs"]))
        return {"outcome": self._objects.take_step(request, call)}

    def constants(self, request: Message) -> Message:
        constants = {}
        for name in [name for name in self._names if not name.startswith("_")]:
            with contextlib.suppress(wire.TooLargeError):
                constants[name] = wire.encode(self._names[name])
        return {"constants": constants}

    def call(self, request: Message) -> Message:
        return self._caller.call(self._names[request["name"]], request)

    def _script_call(self, answers: Sequence[str]) -> None:
        self._console.script(answers, self._press_enter(_ENTERS_PER_CALL))

    def run(self, request: Message) -> Message:
        """Runs the program, or one function of the program that was loaded last."""
        if function := request["function"]:
            self._playing = True
            self._draws.draws = self._draws.used = 0
        else:
            self._begin(request["seed"], playing=True)
        inputs = Inputs.read(request["inputs"])
        self._draws.feed(inputs)
        self._workspace.lay(dict(inputs.files))
        self._file_hook.begin_run(dict(inputs.files))
        self._prompts = Prompts(inputs.experiment, self._sources)
        unanswered = self._press_ctrl_d() if inputs.eof else self._ask_worker
        self._console.script(inputs.answers, unanswered, inputs.stdin, self._prompts.reply)
        self._observe(inputs.experiment or Experiment())
        sys.argv = [self._loader.main_name, *inputs.args]
        if request["live"]:
            self._console.go_live(lambda: self._channel.progress({}))
        atexit._clear()
        ending: Message = {"exit_code": 0}
        try:
            if function:
                value = self._names[function["name"]](*wire.decode(function["args"]))
                ending["value"] = wire.encode(value)
            else:
                self._loader.run_as_script(
                    bool(inputs.experiment and inputs.experiment.of_solution)
                )
        except Unanswered:
            self._workspace.close_files()
            return ending
        except wire.TooLargeError:
            raise
        except SystemExit as stop:
            if isinstance(stop.code, int):
                ending["exit_code"] = stop.code & 0xFF
            elif stop.code is not None:
                ending["exit_code"] = 1
                self._console.flush()
                self._console.write("err", f"{stop.code}\n")
        except BaseException as error:
            ending = {"exit_code": 1, "crash": self._crash(error)}
        if "crash" not in ending and not self._abandoned:
            _finish_as_python_does()
        self._console.flush()
        self._workspace.close_files()
        return ending | {"files": self._workspace.written()}

    def _observe(self, experiment: Experiment) -> None:
        self._describe_writes, self._rounding = joined, Rounding()
        if experiment.writes_observed:
            self._console.observe(self._sources)
            self._describe_writes = self._loader.new_prints(experiment.writes_observed).events
        if experiment.of_solution:
            vars(builtins)[NOTE] = self._rounding.note

    def _press_ctrl_d(self) -> Callable[[], None]:
        presses = itertools.count(1)

        def press() -> None:
            if next(presses) > _MAX_CTRL_D:
                self._channel.give_up("eof")

        return press

    def suite(self, request: Message) -> Message:
        from .suite import Reporter, run_suite
        from .suite_imports import SuiteImports

        theirs = {p: name for p, name in self._sources.items() if name not in request["ours"]}
        self._draws.clock.test_files = self._sources.keys() - theirs.keys()
        self._sources = theirs  # a fault is never placed in the instructor's files

        self._file_hook.begin_suite(theirs, request["sealed"])

        def describe_if_theirs(error: BaseException) -> Message | None:
            crash = self._crash(error)
            return crash if crash.get("line") or crash["kind"] == "ModuleNotFoundError" else None

        def reseed(test: str) -> None:
            self._draws.reset(f"{request['seed']}/{test}")

        self._begin(str(request["seed"]), playing=False)
        self._console.script((), str, piped="")
        send, admit = self._channel.progress, functools.partial(self._admit, request)
        imports = SuiteImports(request, self._loader, theirs, admit, send)
        reporter = Reporter(request["only"], send, describe_if_theirs, reseed, imports)
        run_suite(request, reporter, self._workspace.folder.parent)
        return {}

    def _ask_worker(self) -> str:
        if self._abandoned:
            self._channel.give_up("input")
        self._channel.reply(
            "prompt", {"files": self._workspace.written(), **self._watcher.report()}
        )
        request = self._channel.receive()
        if request["do"] == "abandon":
            self._abandoned = True
            raise Unanswered
        return str(request["text"])


def _drained(reports: list[Message]) -> list[Message]:
    taken = reports[:]
    del reports[: len(taken)]  # the program's thread may be adding more
    return taken


def _finish_as_python_does() -> None:
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    atexit._run_exitfuncs()
