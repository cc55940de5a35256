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

from ..errors import GraderError
from .interpreter import can_fork, start_python, start_server
from .link import Link, PollingLink, ThreadedLink
from .wire import Message


@dataclass(frozen=True)
class Process:
    pid: int
    link: Link
    kill: Callable[[], int]  # gives the exit status, negative for a signal


class PlainLauncher:
    def __init__(self, settings: Message) -> None:
        self._settings = settings

    def start(self, scratch: Path) -> Process:
        settings = self._settings | {"scratch": str(scratch), "parent": os.getpid()}
        child = start_python("guest", settings, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert child.stdin and child.stdout

        def kill() -> int:
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            return child.wait()

        return Process(child.pid, ThreadedLink(child.stdout, child.stdin), kill)

    def close(self) -> None:
        pass


class ForkLauncher:
    """Talks to the fork server. Raises `GraderError` at once if guests cannot be confined."""

    def __init__(self, settings: Message) -> None:
        if not can_fork():
            raise GraderError("it needs Linux")
        self._socket, self._server = start_server()
        try:
            self._ask({"do": "probe", "settings": settings})
        except BaseException:
            self.close()
            raise

    def start(self, scratch: Path) -> Process:
        their_input, our_output = os.pipe()
        our_input, their_output = os.pipe()
        link = PollingLink(our_input, our_output)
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
