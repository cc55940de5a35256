"""Runs a guest without the kernel's help: in its own process, with a guard against accidents."""

import os
import sys
from typing import Any

from ..policy import permits
from ..wire import Message
from . import limits
from .channel import Channel
from .preparing import preload, prepare
from .serve import serve

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_REFUSED = frozenset(
    {
        *("os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.startfile"),
        *("os.system", "subprocess.Popen", "_winapi.CreateProcess", "os.kill", "os.killpg"),
        *("socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg"),
        *("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"),
        *("os.link", "os.symlink", "_winapi.CreateJunction"),
        *("resource.setrlimit", "resource.prlimit"),
    }
)
# Each of these events changes files, and this many of its first arguments are paths.
_CHANGES = {"os.rename": 2} | dict.fromkeys(
    (
        *("os.remove", "os.rmdir", "os.mkdir", "os.truncate", "shutil.rmtree", "sqlite3.connect"),
        *("os.chmod", "os.chown", "os.utime", "os.setxattr", "os.removexattr", "os.chflags"),
    ),
    1,
)
_WATCHED = frozenset({"open", "os.listdir", "os.scandir", *_REFUSED, *_CHANGES})


def main(settings: Message) -> None:
    """Sets this process up as a guest, with limits and a guard, and serves requests."""
    channel = Channel(os.dup(0), os.dup(1), self_destruct=True)
    channel.memory = limits.peak_memory
    _detach_standard_streams()
    limits.volunteer_for_oom_kill()
    draws = prepare(settings["today"])
    preload(settings)
    limits.become(settings["user"])
    limits.die_with(settings["parent"])
    limits.limit_resources(settings["memory_mb"], settings["file_bytes"])
    guard(settings["rules"], settings["scratch"])
    serve(channel, settings["scratch"], draws)


def _detach_standard_streams() -> None:
    # Windows counts NUL as a terminal, and at a terminal input() would pass sys.stdin by.
    empty, writer = os.pipe()
    os.close(writer)
    for replacement, standard in ((empty, 0), (os.open(os.devnull, os.O_WRONLY), 1)):
        os.dup2(replacement, standard)
        os.close(replacement)


def guard(rules: dict[str, bool], scratch: str) -> None:
    """Refuses what strict isolation refuses, by an audit hook. Determined code gets past it."""
    own = {os.path.realpath(path): True for path in (scratch, os.devnull)}
    readable = rules | own

    def require(path: Any, allowed: dict[str, bool]) -> None:
        if not isinstance(path, int) and not permits(allowed, os.fsdecode(path or ".")):
            raise PermissionError(13, "Permission denied", path)

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event not in _WATCHED:
            return
        if event.startswith("socket.") and sys._getframe(1).f_code.co_name.endswith("socketpair"):
            return  # asyncio needs a pair, which Windows makes by connecting to itself
        if event in _REFUSED:
            raise PermissionError(13, "Permission denied")
        if event in _CHANGES:
            for path in args[: _CHANGES[event]]:
                require(path, own)
        else:
            require(args[0], own if event == "open" and args[2] & _WRITING else readable)

    sys.addaudithook(hook)
