"""Runs the guest's main loop, which answers the worker's requests one at a time."""

import contextlib
import functools
from collections.abc import Callable
from typing import NoReturn

from .. import wire
from ..wire import Message
from .channel import Channel
from .draws import Draws
from .function_requests import FunctionRequests
from .run_requests import RunRequests
from .state import GuestState
from .suite_requests import run_tests
from .watcher import OutOfSteps

Handler = Callable[[Message], Message]


def serve(channel: Channel, scratch: str, draws: Draws) -> NoReturn:
    requests = Requests(channel, scratch, draws, channel.receive())
    while True:
        requests.answer(channel.receive())


class Requests:
    """Answers the request `setup` as it is made, and then each further one that it is given."""

    def __init__(self, channel: Channel, scratch: str, draws: Draws, setup: Message) -> None:
        self._state = state = GuestState(channel, scratch, draws, setup)
        channel.reply("done", {"serves_once": state.loader.may_leave_state})
        functions = FunctionRequests(state)
        self._handlers: dict[str, Handler] = {
            "reset": functools.partial(_reset, state),
            "load": functions.load,
            "call": functions.call,
            "step": functions.step,
            "parse": functions.parse,
            "constants": functions.constants,
            "run": RunRequests(state).run,
            "suite": functools.partial(run_tests, state),
        }

    def answer(self, request: Message) -> None:
        """Handles a request and replies, or stops if memory or the reply's size runs over."""
        state = self._state
        try:
            state.channel.reply("done", _watched(state, self._handlers[request["do"]], request))
        except MemoryError:
            state.out_of("memory")
        except wire.TooLargeError:
            state.out_of("value")


def _watched(state: GuestState, handle: Handler, request: Message) -> Message:
    """Handles a request. With "watch" orders, the program is first edited, and is traced."""
    if not (orders := request.get("watch")):
        return handle(request)
    try:
        state.loader.change(orders["change"])
    except SyntaxError:
        state.loader.change(None)  # the program stays as wrong as it was
    state.watcher.begin(orders)
    reply = {}
    with contextlib.suppress(OutOfSteps):
        reply = handle(request)
    return reply | state.watcher.end()


def _reset(state: GuestState, request: Message) -> Message:
    """Restores the scratch folder. A spoilt guest dies here, where no check is blamed."""
    state.workspace.reset()
    return {}
