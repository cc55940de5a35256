"""Starts the Python in which guests or their fork server run."""

import json
import os
import socket
import subprocess
import sys
from typing import Any

from .policy import package_folders

Server = tuple[socket.socket, "subprocess.Popen[bytes]"]

_BOOT = os.path.join(os.path.dirname(__file__), "inside", "boot.py")
_SERVER_PATIENCE = 60
_spare: list[Server] = []


def start_python(mode: str, settings: dict[str, Any], **options: Any) -> "subprocess.Popen[bytes]":
    environment = {
        "PYTHONHASHSEED": "0",  # the order of a set must not differ between runs
        "PYTHONUTF8": "1",
        "MALLOC_ARENA_MAX": "1",  # each further arena reserves 64 MB of the memory limit
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "MPLBACKEND": "Agg",
    }
    for needed in ("SYSTEMROOT", "LD_LIBRARY_PATH"):  # some builds of Python start only with these
        if needed in os.environ:
            environment[needed] = os.environ[needed]
    # In a Windows virtual environment, sys.executable is a launcher with a process id of its own.
    python = getattr(sys, "_base_executable", sys.executable)
    return subprocess.Popen(
        [python, "-S", "-P", os.path.abspath(_BOOT), mode, json.dumps(settings)],
        env=environment,
        cwd=settings.get("scratch", os.sep),
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # out of reach of the terminal and its Ctrl-C
        **options,
    )


def can_fork() -> bool:
    return sys.platform == "linux" and hasattr(os, "fork")


def start_server() -> Server:
    if _spare:
        return _spare.pop()
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    ours.settimeout(_SERVER_PATIENCE)
    with theirs:
        settings = {"packages": package_folders()}
        return ours, start_python("server", settings, stdin=theirs, stdout=subprocess.DEVNULL)


def start_early() -> None:
    """The next server then loads on another core while we do. Unused, it ends with us."""
    if can_fork():
        _spare.append(start_server())
