"""Carries out the requests that run tests: an instructor's on the program, or a student's own."""

import functools

from ..wire import Message
from . import on_demand
from .state import GuestState


def run_tests(state: GuestState, request: Message) -> Message:
    """Runs an instructor's suite on the program, or one side of a student's own tests."""
    if side := request.get("side"):  # of a student's own tests: "testing" or "tested"
        reply: Message = on_demand.extra(side).serve(state, request)
        return reply
    # Only a guest with a suite has pytest, which these modules need.
    from .suite import Reporter, run_suite
    from .suite_imports import SuiteImports

    theirs = {p: name for p, name in state.sources.items() if name not in request["ours"]}
    state.draws.clock.test_files = state.sources.keys() - theirs.keys()
    state.sources = theirs  # a fault is never placed in the instructor's files

    state.file_hook.begin_suite(theirs, request["sealed"])

    def describe_if_theirs(error: BaseException) -> Message | None:
        crash = state.crash(error)
        return crash if crash.get("line") or crash["kind"] == "ModuleNotFoundError" else None

    def reseed(test: str) -> None:
        state.draws.reset(f"{request['seed']}/{test}")

    state.begin(str(request["seed"]), playing=False)
    state.console.script((), str, piped="")
    send, admit = state.channel.progress, functools.partial(state.admit, request)
    imports = SuiteImports(request, state.loader, theirs, admit, send)
    reporter = Reporter(request["only"], send, describe_if_theirs, reseed, imports)
    run_suite(request, reporter, state.workspace.folder.parent)
    return {}
