"""Carries out the requests that run a whole program, and asks the worker at each open prompt."""

import atexit
import itertools
import sys
import threading
from collections.abc import Callable
from types import CodeType, FunctionType

from .. import wire
from ..inputs import Experiment, Inputs
from ..wire import Message
from . import surroundings
from .making import making
from .prints import joined
from .prompts import Prompts
from .rounding import Rounding
from .state import GuestState, Unanswered

_MAX_CTRL_D = 25


class RunRequests:
    """Runs the program, one run at a time."""

    def __init__(self, state: GuestState) -> None:
        self._state = state
        self._abandoned = False

    def run(self, request: Message) -> Message:
        """Runs the program, or one function of the program that was loaded last."""
        state, function = self._state, request["function"]
        inputs = Inputs.read(request["inputs"])
        self._set_up_run(request, inputs)
        ending: Message = {"exit_code": 0}
        try:
            if function:
                arguments = wire.decode(function["args"])
                ending["value"] = wire.encode(state.names[function["name"]](*arguments))
                ending["arguments"] = wire.encode(arguments)
            else:
                state.loader.run_as_script()
        except Unanswered:
            state.workspace.close_files()
            return ending
        except wire.TooLargeError:
            raise
        except SystemExit as stop:
            if isinstance(stop.code, int):
                ending["exit_code"] = stop.code & 0xFF
            elif stop.code is not None:
                ending["exit_code"] = 1
                state.console.flush()
                state.console.write("err", f"{stop.code}\n")
        except BaseException as error:
            ending = {"exit_code": 1, "crash": state.crash(error)}
        if "crash" not in ending and not self._abandoned:
            _finish_as_python_does()
        state.console.flush()
        state.workspace.close_files()
        return ending | state.products()

    def _set_up_run(self, request: Message, inputs: Inputs) -> None:
        state = self._state
        if request["function"]:
            state.is_playing = True
            state.draws.draws = state.draws.used = 0
        else:
            state.begin(request["seed"], playing=True)
        self._abandoned = False
        making.begin(keeps_charts=True)
        surroundings.web = dict(inputs.web)
        state.draws.feed(inputs)
        state.workspace.lay(dict(inputs.files))
        state.file_hook.begin_run(dict(inputs.files))
        state.prompts = Prompts(inputs.experiment, state.sources)
        unanswered = self._press_ctrl_d() if inputs.eof else self._ask_worker
        state.console.script(inputs.answers, unanswered, inputs.stdin, state.prompts.reply)
        self._set_up_observation(inputs.experiment or Experiment())
        if request["function"] and inputs.experiment and inputs.experiment.of_solution:
            self._note_rounding_in_functions()
        sys.argv = [state.loader.main_name, *inputs.args]
        if request["live"]:
            state.console.go_live(lambda: state.channel.progress({}))
        atexit._clear()

    def _set_up_observation(self, experiment: Experiment) -> None:
        state = self._state
        state.describe_writes, state.rounding = joined, Rounding()
        if experiment.writes_observed:
            state.console.observe(state.sources)
            state.describe_writes = state.loader.new_prints(experiment.writes_observed).events
        state.loader.note_rounding(state.rounding.note if experiment.of_solution else None)

    def _note_rounding_in_functions(self) -> None:
        """Gives the loaded functions the code that they would have in a run of the whole file."""
        files = self._state.loader.loaded
        codes = (one for file in files for one in file.noting_rounding.co_consts)
        noting = {(c.co_filename, c.co_firstlineno): c for c in codes if isinstance(c, CodeType)}
        for function in self._state.names.values():
            if isinstance(function, FunctionType) and not (code := function.__code__).co_freevars:
                new = noting.get((code.co_filename, code.co_firstlineno), code)
                function.__code__ = new if new.co_qualname == code.co_qualname else code

    def _press_ctrl_d(self) -> Callable[[], None]:
        presses = itertools.count(1)

        def press() -> None:
            if next(presses) > _MAX_CTRL_D:
                self._state.channel.give_up("eof")

        return press

    def _ask_worker(self) -> str:
        """Reports a prompt and waits for its answer, or raises if the run is abandoned."""
        state = self._state
        if self._abandoned:
            state.channel.give_up("input")
        state.channel.reply("prompt", state.products() | state.watcher.report())
        request = state.channel.receive()
        if request["do"] == "abandon":
            self._abandoned = True
            raise Unanswered
        return str(request["text"])


def _finish_as_python_does() -> None:
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    atexit._run_exitfuncs()
