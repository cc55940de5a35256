"""The fork server: forks guests that confine themselves. It never sees a submission."""

import contextlib
import functools
import gc
import json
import os
import signal
import socket
import sys
from os import _exit  # the real one: a guest replaces os._exit
from typing import TYPE_CHECKING

from ..wire import Message
from . import limits
from .channel import Channel
from .dice import Dice
from .serve import prepare, prepare_for_suite, serve

if TYPE_CHECKING:
    from .seccomp import SyscallRules


def main(settings: Message) -> None:
    """The other settings come with the first request, so that it can be started without them."""
    with socket.socket(fileno=os.dup(0)) as worker:
        with open(os.devnull, "rb") as null:
            os.dup2(null.fileno(), 0)
        server, dice = None, prepare()
        with contextlib.suppress(Exception):  # it fails again below, where that can be told
            _syscall_rules()
        while True:
            data, descriptors, _, _ = socket.recv_fds(worker, 65536, 2)
            if not data:
                return  # the worker has gone, and our guests die with us
            reply: Message
            try:
                request = json.loads(data)
                server = server or Server(request["settings"], worker, dice)
                reply = {"result": server.handle(request, descriptors)}
            except Exception as error:  # pyseccomp raises RuntimeError without libseccomp
                reply = {"problem": str(error)[:500] or type(error).__name__}
            for descriptor in descriptors:
                os.close(descriptor)
            worker.send(json.dumps(reply).encode())


@functools.cache
def _syscall_rules() -> "SyscallRules":
    from . import landlock, seccomp  # noqa: F401

    return seccomp.SyscallRules()


class Server:
    def __init__(self, settings: Message, worker: socket.socket, dice: Dice) -> None:
        from .landlock import FileRules

        self._settings = settings
        self._worker = worker
        self._files = FileRules(settings["rules"], settings["scratch"])
        self._syscalls = _syscall_rules()
        self._pid = os.getpid()
        self._dice = dice
        if settings["for_suite"]:
            prepare_for_suite()
        gc.freeze()  # a guest's collector would otherwise copy every page that it inherits

    def handle(self, request: Message, descriptors: list[int]) -> int:
        if request["do"] == "probe":
            return self._probe()
        if request["do"] == "kill":
            # A guest is reaped only here, so its id cannot have passed to another process.
            os.kill(request["pid"], signal.SIGKILL)
            return os.waitstatus_to_exitcode(os.waitpid(request["pid"], 0)[1])
        self._files.prepare(request["scratch"])
        if pid := os.fork():
            return pid
        try:
            self._confine(request["scratch"])
            serve(Channel(*descriptors, self_destruct=False), request["scratch"], self._dice)
        finally:
            _exit(1)

    def _confine(self, scratch: str) -> None:
        self._worker.close()
        self._files.enforce(scratch)
        limits.become(self._settings["user"])
        limits.die_with(self._pid)
        limits.limit_resources(self._settings["memory_mb"])
        self._syscalls.enforce()

    def _probe(self) -> int:
        """Confine a child and see that it is really refused a file and a socket."""
        scratch = os.path.join(self._settings["scratch"], "probe")
        os.makedirs(scratch, exist_ok=True)
        self._files.prepare(scratch)
        if (pid := os.fork()) == 0:
            try:
                self._confine(scratch)
                for attempt in (lambda: os.open(__file__, os.O_RDONLY), socket.socket):
                    with contextlib.suppress(OSError):
                        attempt()
                        sys.exit()
                _exit(0)
            finally:
                _exit(1)
        if os.waitpid(pid, 0)[1] != 0:
            raise RuntimeError("a trial guest was not confined by Landlock and seccomp")
        return 0
