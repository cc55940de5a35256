"""The two ways to start a guest: forked from a confining server, or as a plain subprocess."""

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


def _start_python(mode: str, settings: Message, **options: Any) -> "subprocess.Popen[bytes]":
    environment = {
        "PYTHONHASHSEED": "0",  # the order of a set must not differ between runs
        "PYTHONUTF8": "1",
        "MALLOC_ARENA_MAX": "1",  # each further arena reserves 64 MB of the memory limit
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "MPLBACKEND": "Agg",
    }
    for needed in ("SYSTEMROOT", "WINDIR", "LD_LIBRARY_PATH"):  # for Python to start, or fonts
        if needed in os.environ:
            environment[needed] = os.environ[needed]
    # Out of reach of the terminal, whose Ctrl-C would look like a crash of the student's.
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
    """A guest that has been started."""

    pid: int
    link: Link
    kill: Callable[[], int]  # gives the exit status, negative for a signal


class PlainLauncher:
    """Starts a new Python for each guest."""

    def __init__(self, settings: Message) -> None:
        self._settings = settings

    def start(self, scratch: Path) -> Process:
        settings = self._settings | {"scratch": str(scratch), "parent": os.getpid()}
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
    """Talks to the fork server. Raises `GraderError` at once if guests cannot be confined."""

    def __init__(self, settings: Message) -> None:
        if sys.platform != "linux":
            raise GraderError("it needs Linux")
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._socket.settimeout(_SERVER_PATIENCE)
        with theirs:
            self._server = _start_python(
                "server", settings, stdin=theirs, stdout=subprocess.DEVNULL
            )
        try:
            self._ask({"do": "probe"})
        except BaseException:
            self.close()
            raise

    def start(self, scratch: Path) -> Process:
        their_input, our_output = os.pipe()
        our_input, their_output = os.pipe()
        link = Link(os.fdopen(our_input, "rb"), os.fdopen(our_output, "wb"))
        try:
            pid = self._ask({"do": "fork", "scratch": str(scratch)}, their_input, their_output)
        except BaseException:
            link.close()
            raise
        finally:
            os.close(their_input)
            os.close(their_output)
        return Process(pid, link, lambda: self._ask({"do": "kill", "pid": pid}))

    def _ask(self, request: Message, *descriptors: int) -> int:
        try:
            socket.send_fds(self._socket, [json.dumps(request).encode()], descriptors)
            reply = json.loads(self._socket.recv(4096))
        except (OSError, ValueError) as error:
            raise GraderError("the fork server stopped answering") from error
        if "problem" in reply:
            raise GraderError(reply["problem"])
        return int(reply["result"])

    def close(self) -> None:
        self._socket.close()
        self._server.kill()  # its guests die with it
        self._server.wait()
