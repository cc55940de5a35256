"""Carries out the requests that load a program and use its functions, classes and constants."""

import contextlib
import functools
from collections import ChainMap

from .. import wire
from ..inputs import Inputs
from ..names import parameters_of
from ..wire import Message
from . import surroundings
from .making import making
from .objects import Objects
from .state import GuestState


class FunctionRequests:
    """Has a method for each of these requests."""

    def __init__(self, state: GuestState) -> None:
        self._state = state
        self._objects = Objects({}, {})

    def load(self, request: Message) -> Message:
        """Loads the program leniently, and lists what it defines."""
        state = self._state
        if request["reset"]:
            state.workspace.reset()
        state.begin(request["seed"], playing=False)
        making.begin()
        surroundings.web = wire.decode_files(request.get("web", {}))

        state.loader.load_leniently(functools.partial(state.admit, request))
        state.stand_ins.called.clear()
        state.console.flush()
        state.console.drain()
        # The main file's names win; a function that is only in a helper module counts too.
        modules = reversed(state.loader.modules)
        state.names = {str(name): value for m in modules for name, value in vars(m).items()}
        functions = {
            name: {"parameters": parameters_of(value), "unwritten": name in state.loader.stubs}
            for name, value in state.names.items()
            if callable(value) and not isinstance(value, type)
        }
        files = state.loader.loaded
        found = {
            "functions": functions,
            "variables": [name for name in state.names if name not in functions],
            "crashes": state.loader.crashes,
            "classes": [name for name, value in state.names.items() if isinstance(value, type)],
            "methods": {name: stub for file in files for name, stub in file.methods.items()},
            "has_demo": any(file.demo_lines for file in files),
        }
        # A story must see a variable as it is at that step, and not as it was after loading.
        self._objects = Objects(ChainMap(*map(vars, state.loader.modules)), state.sources)
        return {"contents": wire.dump(found).decode()}

    def parse(self, request: Message) -> Message:
        return {"files": {file.name: file.outline() for file in self._state.loader.files}}

    def step(self, request: Message) -> Message:
        """Takes one step of a story, or reports what the story has drawn and written."""
        if request["action"] == "made":
            files = self._files_written(*wire.decode(request["operands"]))
            return {"outcome": {"value": wire.encode(files), **making.report()}}
        if request["number"] == 0:
            surroundings.forget_file_uses()
            making.begin(keeps_charts=True)
        call = functools.partial(self._state.caller.once, Inputs.read(request["inputs"]))
        return {"outcome": self._objects.take_step(request, call)}

    def _files_written(self, names: list[str] | None) -> dict[str, str | None]:
        """Returns those written files or, without `names`, all that the story has not also read."""
        workspace = self._state.workspace
        read = surroundings.read | surroundings.databases  # It is copied, as reporting reads too.
        files = workspace.written() if surroundings.written or names else {}
        if names is None:
            names = [name for name in files if str(workspace.folder / name) not in read]
        return {name: files[name] for name in names if name in files}

    def constants(self, request: Message) -> Message:
        """Returns the values of the program's public names, leaving out any that are too large."""
        constants = {}
        for name in [name for name in self._state.names if not name.startswith("_")]:
            with contextlib.suppress(wire.TooLargeError):
                constants[name] = wire.encode(self._state.names[name])
        return {"constants": constants}

    def call(self, request: Message) -> Message:
        return self._state.caller.call(self._state.names[request["name"]], request)
