"""Starts guests under strict isolation, by asking servers that have done the imports to fork."""

import atexit
import contextlib
import json
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

from ..errors import GraderError
from . import policy
from .launch import Modules, Process, start_python
from .link import PollingLink
from .wire import Message

_SERVER_PATIENCE = 60
_LOST = "the fork server stopped answering"


class _Starter:
    """Talks to the one process from which the root server of each of our sandboxes is forked.

    That process has only imported the guest's code, which is most of the cost of a server.
    """

    def __init__(self) -> None:
        self._owner = os.getpid()
        self._lock = threading.Lock()
        self._socket, theirs = _socket_pair()
        with theirs:
            self._process = start_python(
                "server",
                {"packages": policy.package_folders()},
                stdin=theirs,
                stdout=subprocess.DEVNULL,
                cwd=os.sep,
            )

    @property
    def is_usable(self) -> bool:
        return self._owner == os.getpid() and self._process.poll() is None

    def ask(self, request: Message, *descriptors: int) -> int:
        with self._lock:
            try:
                return _ask_server(self._socket, request, *descriptors)
            except KeyboardInterrupt:  # the reply would be taken for that of the next request
                self.close()
                raise

    def close(self) -> None:
        self._socket.close()
        if self._owner == os.getpid():
            self._process.kill()
            self._process.wait()


_starter: _Starter | None = None
_starter_lock = threading.Lock()


def _usable_starter() -> _Starter:
    global _starter
    with _starter_lock:
        if not (_starter and _starter.is_usable):
            close_starter()
            _starter = _Starter()
        return _starter


def start_early() -> None:
    """Lets the starter do its imports on another core, while this process does its own."""
    if sys.platform == "linux":
        _usable_starter()


@atexit.register
def close_starter() -> None:
    if _starter:
        _starter.close()


class ForkLauncher:
    """Talks to the fork servers. Raises `GraderError` at once if guests cannot be confined.

    A fork of this process can go on using it, and so shares the libraries that were imported.
    """

    def __init__(self, settings: Message) -> None:
        if sys.platform != "linux":
            raise GraderError("it needs Linux")
        self._root, theirs = _socket_pair()
        # Each process has its own guest server for each set of imports.
        self._servers: dict[tuple[int, Modules], socket.socket] = {}
        self._starter = _usable_starter()
        with theirs:
            self._pid = self._starter.ask({"do": "branch"}, theirs.fileno())
        self._owner: int | None = os.getpid()  # None once it is closed
        try:
            _ask_server(self._root, {"do": "prepare", "settings": settings})
        except BaseException:
            self.close()
            raise

    def start(self, scratch: Path, modules: Modules, file_bytes: int) -> Process:
        """Forks a guest from a server that has already imported the `modules`."""
        server = self._preloaded_server(modules)
        their_input, our_output = os.pipe()
        our_input, their_output = os.pipe()
        link = PollingLink(our_input, our_output)
        request = {"do": "fork", "scratch": str(scratch), "file_bytes": file_bytes}
        try:
            pid = _ask_server(server, request, their_input, their_output)
        except BaseException:
            link.close()
            raise
        finally:
            os.close(their_input)
            os.close(their_output)
        return Process(pid, link, lambda: _ask_server(server, {"do": "kill", "pid": pid}))

    def _preloaded_server(self, modules: Modules) -> socket.socket:
        """Returns this process's server with those imports, or with as many as succeed."""
        if (key := (os.getpid(), modules)) not in self._servers:
            ours, theirs = _socket_pair()
            try:
                with theirs:
                    _send(self._root, {"do": "open", "modules": modules}, theirs.fileno())
                _ask_server(ours, {"do": "greet"})
            except GraderError:
                ours.close()
                if not modules:
                    raise
                ours = self._preloaded_server(modules[:-1])  # the guest's own import will fail too
            self._servers[key] = ours
        return self._servers[key]

    def close(self) -> None:
        for server in [self._root, *self._servers.values()]:
            server.close()
        if self._owner == os.getpid():
            self._owner = None
            with contextlib.suppress(GraderError):  # the server has died with the starter
                self._starter.ask({"do": "kill", "pid": self._pid})  # and so all that it forked


def _socket_pair() -> tuple[socket.socket, socket.socket]:
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    ours.settimeout(_SERVER_PATIENCE)
    return ours, theirs


def _send(server: socket.socket, request: Message, *descriptors: int) -> None:
    try:
        socket.send_fds(server, [json.dumps(request).encode()], descriptors)
    except OSError as error:
        raise GraderError(_LOST) from error


def _ask_server(server: socket.socket, request: Message, *descriptors: int) -> int:
    """Sends a request and returns the server's number, or raises its problem."""
    _send(server, request, *descriptors)
    try:
        reply = json.loads(server.recv(4096))
    except (OSError, ValueError) as error:
        raise GraderError(_LOST) from error
    if "problem" in reply:
        raise GraderError(reply["problem"])
    return int(reply["result"])
