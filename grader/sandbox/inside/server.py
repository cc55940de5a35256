"""Runs the fork servers, whose guests confine themselves. No server ever sees a submission."""

import contextlib
import gc
import importlib
import json
import os
import signal
import socket
import sys
from collections.abc import Iterable
from os import _exit  # the real one: a guest replaces os._exit

from ..wire import Message
from . import limits
from .channel import Channel
from .preparing import preload, prepare
from .serve import serve

_MAX_REQUEST_BYTES = 200_000  # the settings name every hidden path


def main(settings: Message) -> None:
    """Runs the starter on the socket that it was given as standard input."""
    with socket.socket(fileno=os.dup(0)) as worker:
        with open(os.devnull, "rb") as null:
            os.dup2(null.fileno(), 0)
        with contextlib.suppress(Exception):  # `prepare` will meet it again, and report it
            from . import landlock, seccomp  # noqa: F401
        Server(worker).answer()


class Server:
    """Forks on request. There are four kinds of server, and each but the first is a fork.

    - The starter has only imported our code. It forks a root for each sandbox.
    - A root has prepared the rules of confinement.
    - A library server adds one import to those of the root or library server that forked it.
    - A guest server belongs to one worker, and forks its guests. The two kinds above fork it.
    """

    def __init__(self, worker: socket.socket) -> None:
        self._worker = worker
        self._pid = os.getpid()
        self._library_servers: dict[str, socket.socket] = {}  # by the module that each adds

    def answer(self) -> None:
        """Answers requests until the worker closes the line."""
        while True:
            gc.freeze()  # a search for garbage in a fork would copy every page that it visits
            data, descriptors, _, _ = socket.recv_fds(self._worker, _MAX_REQUEST_BYTES, 2)
            if not data:
                return  # the worker has gone, and all that we forked dies with us
            request = json.loads(data)
            if request["do"] == "open":
                # This gets no reply. All workers share the socket, so the wrong one might read it.
                with contextlib.suppress(OSError):  # the worker will find its new socket closed
                    self._open(request["modules"], descriptors[0])
            else:
                self._worker.send(
                    json.dumps(self._result_or_problem(request, descriptors)).encode()
                )
            for descriptor in descriptors:
                os.close(descriptor)

    def _result_or_problem(self, request: Message, descriptors: list[int]) -> Message:
        try:
            return {"result": self._carry_out_request(request, descriptors)}
        except Exception as error:  # pyseccomp raises RuntimeError without libseccomp
            return {"problem": str(error)[:500] or type(error).__name__}

    def _prepare(self, settings: Message) -> None:
        """Works out the rules of confinement, once for all guests."""
        from .landlock import FileRules
        from .seccomp import SyscallRules

        os.chdir(settings["scratch"])
        limits.volunteer_for_oom_kill()
        self._settings = settings
        self._draws = prepare(settings["today"])
        self._files = FileRules(settings["rules"], settings["scratch"])
        self._syscalls = SyscallRules(settings["scratch"])
        preload(settings)

    def _carry_out_request(self, request: Message, descriptors: list[int]) -> int:
        """Prepares, forks or kills as asked, and returns a process id or an exit status."""
        if request["do"] == "prepare":
            self._prepare(request["settings"])
            return self._probe()
        if request["do"] == "branch":
            return self._branch(descriptors[0])
        if request["do"] == "greet":
            return 0
        if request["do"] == "kill":
            # A child is reaped only here, so its id cannot have passed to another process.
            os.kill(request["pid"], signal.SIGKILL)
            return os.waitstatus_to_exitcode(os.waitpid(request["pid"], 0)[1])
        self._files.prepare(request["scratch"])
        if pid := os.fork():
            return pid
        try:
            self._confine_this_process(request["scratch"], request["file_bytes"])
            serve(Channel(*descriptors, self_destruct=False), request["scratch"], self._draws)
        finally:
            _exit(1)

    def _open(self, modules: list[str], descriptor: int) -> None:
        """Has a guest server with those further imports answer on the socket `descriptor`."""
        if not modules:
            self._branch(descriptor)
            return
        first, *rest = modules
        if first not in self._library_servers:
            self._library_servers[first], theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._branch(theirs.fileno(), first, not_theirs=[descriptor])
        request = json.dumps({"do": "open", "modules": rest}).encode()
        socket.send_fds(self._library_servers[first], [request], [descriptor])

    def _branch(self, descriptor: int, module: str = "", not_theirs: Iterable[int] = ()) -> int:
        """Forks a further server, which imports any `module` and then answers on `descriptor`."""
        if pid := os.fork():
            return pid
        try:
            limits.die_with(self._pid)
            # A guest that inherited a server's socket could have that server work for it.
            for other in [self._worker, *self._library_servers.values()]:
                other.close()
            for number in not_theirs:
                os.close(number)
            self._worker, self._pid = socket.socket(fileno=descriptor), os.getpid()
            self._library_servers = {}
            if module:
                self._preload_library(module)
            self.answer()
        finally:
            _exit(1)

    def _preload_library(self, module: str) -> None:
        """Confines this server's files, and then imports the library once for all its guests."""
        import tempfile

        self._files.enforce_shared()  # so it finds only the fonts and settings that a guest would
        home = os.path.join(self._settings["scratch"], "tmp-libraries")
        os.makedirs(home, exist_ok=True)
        os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "MPLCONFIGDIR"), home))
        with contextlib.suppress(ModuleNotFoundError):  # the guest's own import will report it
            importlib.import_module(module)
        tempfile.tempdir = None  # each guest has its own

    def _confine_this_process(self, scratch: str, file_bytes: int) -> None:
        self._worker.close()
        self._files.enforce(scratch)
        limits.become(self._settings["user"])
        limits.die_with(self._pid)
        limits.limit_resources(self._settings["memory_mb"], file_bytes)
        self._syscalls.enforce()

    def _probe(self) -> int:
        """Confines a child, and checks that it is really refused a file and a socket."""
        scratch = os.path.join(self._settings["scratch"], "probe")
        os.makedirs(scratch, exist_ok=True)
        self._files.prepare(scratch)
        if (pid := os.fork()) == 0:
            try:
                self._confine_this_process(scratch, 0)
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
