"""Compiles a zip of Python for Pyodide's version of it, in a process that runs no program."""

import contextlib
import io
import marshal
import zipfile
from collections.abc import Callable, Iterator
from importlib.util import MAGIC_NUMBER, cache_from_source

_NEVER_CHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # a header of PEP 552

Entries = Iterator[tuple[str, bytes]]


def compile_library() -> None:
    """Leaves out the sources, as every guest has to read the whole standard library."""

    def entries(name: str, data: bytes) -> Entries:
        is_source = name.endswith(".py")
        yield (f"{name}c", _compile_to_pyc(f"/lib/{name}", data)) if is_source else (name, data)

    _convert(entries, zipfile.ZIP_DEFLATED)


def compile_package() -> None:
    """Adds bytecode to a package's zip, and leaves out its tests."""

    def entries(name: str, data: bytes) -> Entries:
        if "/tests/" not in name:
            yield name, data
            with contextlib.suppress(SyntaxError, ValueError):  # An import will report it.
                if name.endswith(".py"):
                    yield cache_from_source(name), _compile_to_pyc(name, data)

    _convert(entries, zipfile.ZIP_STORED)


def _compile_to_pyc(path: str, source: bytes) -> bytes:
    return _NEVER_CHECKED + marshal.dumps(compile(source, path, "exec", dont_inherit=True))


def _convert(entries: Callable[[str, bytes], Entries], compression: int) -> None:
    """Reads a zip from the worker, and sends back one with what `entries` makes of each file."""
    with open("/dev/line", "rb") as line:
        given, made = zipfile.ZipFile(io.BytesIO(line.read())), io.BytesIO()
    with zipfile.ZipFile(made, "w", compression) as archive:
        for name in given.namelist():
            for path, data in entries(name, given.read(name)):
                archive.writestr(zipfile.ZipInfo(path), data, compression)
    with open("/dev/line", "wb") as line:
        line.write(made.getvalue())
