"""Starts a guest in one of two ways: forked from a confining server, or as a plain subprocess."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import GraderError
from .link import Link
from .wire import Message

_BOOT = Path(__file__).absolute().parent / "inside" / "boot.py"
_SERVER_PATIENCE = 60

Modules = tuple[str, ...]


def _start_python(mode: str, settings: Message, **options: Any) -> "subprocess.Popen[bytes]":
    environment = {
        "PYTHONHASHSEED": "0",  # the order of a set must not differ between runs
        "PYTHONUTF8": "1",
        "TZ": "UTC0",  # the clock must read the same on every machine
        "MALLOC_ARENA_MAX": "1",  # each further arena reserves 64 MB of the memory limit
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "MPLBACKEND": "Agg",
    }
    for needed in ("SYSTEMROOT", "WINDIR", "LD_LIBRARY_PATH"):  # Python and fonts need these
        if needed in os.environ:
            environment[needed] = os.environ[needed]
    # The guest is detached from the terminal, whose Ctrl-C would look like the student's crash.
    if sys.platform == "win32":
        options["creationflags"] = subprocess.DETACHED_PROCESS
    else:
        options["start_new_session"] = True
    # In a Windows virtual environment, sys.executable is a launcher with a process id of its own.
    python = getattr(sys, "_base_executable", sys.executable)
    return subprocess.Popen(
        [python, "-S", "-P", _BOOT, mode, json.dumps(settings)],
        env=environment,
        cwd=settings["scratch"],
        stderr=subprocess.DEVNULL,
        **options,
    )


@dataclass(frozen=True)
class Process:
    """Stands for a guest that has been started."""

    pid: int
    link: Link
    kill: Callable[[], int]  # gives the exit status, negative for a signal


class PlainLauncher:
    """Starts a new Python for each guest."""

    def __init__(self, settings: Message) -> None:
        self._settings = settings

    def start(self, scratch: Path, modules: Modules, file_bytes: int) -> Process:
        own = {"scratch": str(scratch), "parent": os.getpid(), "file_bytes": file_bytes}
        settings = self._settings | own
        child = _start_python("guest", settings, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert child.stdin and child.stdout

        def kill() -> int:
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            return child.wait()

        return Process(child.pid, Link(child.stdout, child.stdin), kill)

    def close(self) -> None:
        pass


class ForkLauncher:
    """Talks to the fork servers. Raises `GraderError` at once if guests cannot be confined."""

    def __init__(self, settings: Message) -> None:
        if sys.platform != "linux":
            raise GraderError("it needs Linux")
        first, theirs = _socket_pair()
        self._sockets: dict[Modules, socket.socket] = {(): first}  # by what a server has imported
        with theirs:
            self._server = _start_python(
                "server", settings, stdin=theirs, stdout=subprocess.DEVNULL
            )
        try:
            _ask(first, {"do": "probe"})
        except BaseException:
            self.close()
            raise

    def start(self, scratch: Path, modules: Modules, file_bytes: int) -> Process:
        """Forks a guest from a server that has already imported the `modules`."""
        server = self._server_with(modules)
        their_input, our_output = os.pipe()
        our_input, their_output = os.pipe()
        link = Link(os.fdopen(our_input, "rb"), os.fdopen(our_output, "wb"))
        request = {"do": "fork", "scratch": str(scratch), "file_bytes": file_bytes}
        try:
            pid = _ask(server, request, their_input, their_output)
        except BaseException:
            link.close()
            raise
        finally:
            os.close(their_input)
            os.close(their_output)
        return Process(pid, link, lambda: _ask(server, {"do": "kill", "pid": pid}))

    def _server_with(self, modules: Modules) -> socket.socket:
        if modules not in self._sockets:
            parent, (ours, theirs) = self._server_with(modules[:-1]), _socket_pair()
            try:
                with theirs:
                    _ask(parent, {"do": "branch"}, theirs.fileno())
                _ask(ours, {"do": "import", "module": modules[-1]})
            except GraderError:  # the guest's own import will report the error
                ours.close()
                ours = parent
            self._sockets[modules] = ours
        return self._sockets[modules]

    def close(self) -> None:
        for server in self._sockets.values():
            server.close()
        self._server.kill()  # the other servers and all guests die with it
        self._server.wait()


def _socket_pair() -> tuple[socket.socket, socket.socket]:
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    ours.settimeout(_SERVER_PATIENCE)
    return ours, theirs


def _ask(server: socket.socket, request: Message, *descriptors: int) -> int:
    try:
        socket.send_fds(server, [json.dumps(request).encode()], descriptors)
        reply = json.loads(server.recv(4096))
    except (OSError, ValueError) as error:
        raise GraderError("the fork server stopped answering") from error
    if "problem" in reply:
        raise GraderError(reply["problem"])
    return int(reply["result"])
