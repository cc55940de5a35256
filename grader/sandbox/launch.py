"""Starts a guest as a plain subprocess. `forking.py` and `wasm/` have the confined ways."""

import contextlib
import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from .link import Link, ThreadLink
from .meter import Meter
from .wire import Message

_BOOT = Path(__file__).absolute().parent / "inside" / "boot.py"

Modules = tuple[str, ...]


def start_python(mode: str, settings: Message, **options: Any) -> "subprocess.Popen[bytes]":
    """Starts `boot.py` in a bare Python whose environment is the same on every machine."""
    environment = {
        "PYTHONHASHSEED": "0",  # the order of a set must not differ between runs
        "PYTHONUTF8": "1",
        "TZ": "UTC0",  # the clock must read the same on every machine
        "MALLOC_ARENA_MAX": "1",  # each further arena reserves 64 MB of the memory limit
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
        "MPLBACKEND": "Agg",
    }
    # In a Windows virtual environment, sys.executable is a launcher with a process id of its own.
    python = getattr(sys, "_base_executable", sys.executable)
    return subprocess.Popen(
        [python, "-S", "-P", _BOOT, mode, json.dumps(settings)],
        env=environment | system_environment(),
        stderr=subprocess.DEVNULL,
        **options | detached(),
    )


def system_environment() -> dict[str, str]:
    """Returns the variables without which programs do not start, or find no fonts."""
    needed = "SYSTEMROOT", "WINDIR", "LD_LIBRARY_PATH"
    return {name: os.environ[name] for name in needed if name in os.environ}


def detached() -> dict[str, Any]:
    """Returns the options that keep a guest from Ctrl-C, which would look like its own crash."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.DETACHED_PROCESS}
    return {"start_new_session": True}


@dataclass(frozen=True)
class Process:
    """Stands for a guest that has been started."""

    pid: int
    link: Link
    kill: Callable[[], int]  # gives the exit status, negative for a signal
    meter: Meter | None = None  # if the usual one for this system does not fit


class Launcher(Protocol):
    """Starts the guests of one level of isolation."""

    def start(self, scratch: Path, modules: Modules, file_bytes: int) -> Process: ...

    def close(self) -> None: ...


class PlainLauncher:
    """Starts a new Python for each guest."""

    def __init__(self, settings: Message) -> None:
        self._settings = settings

    def start(self, scratch: Path, modules: Modules, file_bytes: int) -> Process:
        own = {"scratch": str(scratch), "parent": os.getpid(), "file_bytes": file_bytes}
        settings = self._settings | own
        child = start_python(
            "guest", settings, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=scratch
        )
        assert child.stdin and child.stdout

        def kill() -> int:
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            return child.wait()

        return Process(child.pid, ThreadLink(child.stdout, child.stdin), kill)

    def close(self) -> None:
        pass
