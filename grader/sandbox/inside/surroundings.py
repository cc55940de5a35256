"""Makes the guest look like a student's own terminal, where clearing it or a plot does no harm."""

import builtins
import io
import os
import re
import site
import sys
import time
import unicodedata
import weakref
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import IO, Any

from . import on_demand

Patch = Callable[[ModuleType], None]

_COSMETIC_COMMAND = re.compile(r"\b(clear|cls|reset|color|title|chcp|pause)\b")

# These hold the files that the program has open for writing, and every path that it opened so.
open_files: "weakref.WeakSet[IO[Any]]" = weakref.WeakSet()
opened_to_write: set[str] = set()
# Since a batch or a story began, these paths were opened to write, only to read, or as a database.
written: set[str] = set()
read: set[str] = set()
databases: set[str] = set()
web: dict[str, bytes] = {}  # the pages that the program can fetch, by their address


def install(patches: dict[str, Patch]) -> None:
    """Patches the built-ins now, and each module in `patches` when it is first imported."""
    _standard_descriptors()
    site.setquit()
    vars(os).update(
        system=lambda command: 0 if not command or _COSMETIC_COMMAND.search(command) else 1,
        getlogin=lambda: "student",
        get_terminal_size=lambda *descriptor: os.terminal_size((80, 24)),
    )
    patches = patches | {
        "subprocess": _patch_subprocess,
        "matplotlib.figure": _from_extra("figures", "patch_figure"),
        "matplotlib.pyplot": _from_extra("figures", "patch_pyplot"),
        "urllib.request": _patch_urllib,
        "requests.adapters": _from_extra("pages", "patch_requests"),
        "pygame": _from_extra("windows", "patch_pygame"),
        "PIL.Image": _patch_pillow,
        "sqlite3": _patch_sqlite,
        "getpass": _patch_getpass,
        "asyncio": _patch_asyncio,
    }
    patch_on_import(patches)
    on_demand.install()


def patch_on_import(patches: dict[str, Patch]) -> None:
    for name in patches.keys() & sys.modules.keys():
        patches[name](sys.modules[name])
    sys.meta_path.insert(0, _PatchingFinder(patches))


def _from_extra(extra: str, patch: str) -> Patch:
    return lambda module: getattr(on_demand.extra(extra), patch)(module)


class _PatchingFinder:
    def __init__(self, patches: dict[str, Patch]) -> None:
        self._patches = patches

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Finds a library that needs a patch, and has it patched as soon as it has run."""
        spec = PathFinder.find_spec(name, path) if name in self._patches else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_patch(module: ModuleType) -> None:
                execute(module)
                self._patches[name](module)

            vars(spec.loader)["exec_module"] = execute_and_patch
        return spec


def _standard_descriptors() -> None:
    """Sends `open(0)` and `os.write(1, ...)` to the console too."""
    real_open, real_write = io.open, os.write
    names = {0: "stdin", 1: "stdout", 2: "stderr", "/dev/stdin": "stdin", "/dev/stdout": "stdout"}

    def open_(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if type(file) not in (int, str) or file not in names:
            opened = real_open(file := _as_on_a_laptop(file), mode, *args, **options)
            if not isinstance(file, int):
                _note_opened(opened, os.path.abspath(file))
            return opened
        stream = getattr(sys, f"__{names[file]}__")
        return stream.buffer if "b" in mode else stream

    def write(descriptor: int, data: Any, /) -> int:
        if descriptor not in (1, 2):
            return real_write(descriptor, data)
        return int(open_(descriptor, "wb").write(data))

    vars(builtins)["open"] = vars(io)["open"] = open_
    vars(os)["write"] = write


def _note_opened(opened: IO[Any], path: str) -> None:
    if opened.writable():
        open_files.add(opened)
        opened_to_write.add(path)
        written.add(path)
    else:
        read.add(path)


def forget_file_uses() -> None:
    for paths in (written, read, databases):
        paths.clear()


def _as_on_a_laptop(file: Any) -> Any:
    """Finds a file whatever its case, slashes or accents, as Windows and macOS would."""
    if not isinstance(file, (str, os.PathLike)) or os.path.isabs(file) or os.path.exists(file):
        return file
    found = os.curdir
    for part in re.split(r"[\\/]+", os.fsdecode(file)):
        try:
            names = {_caseless_name(name): name for name in os.listdir(found)}
        except OSError:
            return file
        found = os.path.join(found, names.get(_caseless_name(part), part))
    return found if os.path.exists(found) else file


def _caseless_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _patch_subprocess(subprocess: ModuleType) -> None:
    """Makes commands such as `clear` succeed without being run."""

    def harmless(real: Callable[..., Any], result: object) -> Callable[..., Any]:
        def run(args: Any, *more: Any, **options: Any) -> Any:
            return result if _COSMETIC_COMMAND.search(str(args)) else real(args, *more, **options)

        return run

    vars(subprocess).update(
        run=harmless(subprocess.run, subprocess.CompletedProcess([], 0)),
        call=harmless(subprocess.call, 0),
    )


def _patch_urllib(request: ModuleType) -> None:
    """Many libraries import this module and fetch nothing, so the extra waits for a request."""
    real_open = request.OpenerDirector._open

    def open_(opener: Any, asked: Any, data: Any = None) -> Any:
        if asked.type not in ("http", "https"):
            return real_open(opener, asked, data)
        return on_demand.extra("pages").response_for_urllib(asked)

    request.OpenerDirector._open = open_


def _patch_pillow(image: ModuleType) -> None:
    image.Image.show = lambda self, title=None: None


def _patch_sqlite(sqlite3: ModuleType) -> None:
    real_connect = sqlite3.connect

    def connect(database: Any, *args: Any, **options: Any) -> Any:
        if database != ":memory:":
            databases.add(os.path.abspath(database))
        return real_connect(database, *args, **options)

    vars(sqlite3)["connect"] = connect


def _patch_getpass(getpass: ModuleType) -> None:
    vars(getpass)["getpass"] = lambda prompt="Password: ", stream=None: input(prompt)


def _patch_asyncio(asyncio: ModuleType) -> None:
    real_sleep = asyncio.sleep

    async def sleep(delay: float, result: Any = None) -> Any:
        time.sleep(max(delay, 0))
        return await real_sleep(0, result)

    vars(asyncio)["sleep"] = sleep
