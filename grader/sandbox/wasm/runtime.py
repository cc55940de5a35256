"""Starts Python under Deno, and keeps in the user's cache what makes that start quick."""

import contextlib
import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from deno import find_deno_bin
from filelock import FileLock

from ...errors import GraderError
from ...versions import digest
from ..launch import detached, system_environment
from .distribution import cache_folder, pyodide_file

SCRIPTS = Path(__file__).resolve().parent
_GUEST_HOME = "/guest"
_UNUSED_SECONDS = 7 * 24 * 3600  # A cached file that is unused for so long is removed.
_FLAGS = "--no-prompt --no-config --no-lock --no-npm --no-remote --deny-import --no-code-cache"
# A worker's thread has 4 MB of stack, of which V8 would use only one. V8's second compiler would
# double the cost of a usual guest, and charge that to whichever check was running.
_V8_FLAGS = "--stack-size=3700,--liftoff-only"
_PAGES_PER_MB = 16


def guest_sources() -> dict[str, str]:
    """Returns the guest's code, by the paths that it has in Pyodide's memory."""
    sandbox = SCRIPTS.parent
    paths = sorted([*sandbox.glob("*.py"), *sandbox.glob("inside/**/*.py")])
    return {
        f"{_GUEST_HOME}/_sandbox/{path.relative_to(sandbox).as_posix()}": path.read_text("utf-8")
        for path in paths
    }


def calling(module: str, function: str, *arguments: object) -> str:
    """Returns Python that calls a function of a module in `inside/` with plain data."""
    return (
        f"import sys\nsys.path.append({_GUEST_HOME!r})\n"
        f"from _sandbox.inside.{module} import {function}\n"
        f"sys.path.pop()\n{function}(*{arguments!r})"
    )


class Runtime:
    """Holds Pyodide's files, its library as bytecode, and a snapshot of a started guest."""

    def __init__(self) -> None:
        self._loader = pyodide_file("pyodide.mjs")
        sources = json.dumps(guest_sources())
        self._files = {
            "glue": pyodide_file("pyodide.asm.mjs"),
            "wasm": pyodide_file("pyodide.asm.wasm"),
            "library": (library := pyodide_file("python_stdlib.zip")),
            "sources": _cached(digest(sources), sources.encode),
        }
        self._compiler = digest((SCRIPTS.parent / "inside" / "wasm_bytecode.py").read_bytes())
        self._files["library"] = self.compiled("library", library.read_bytes, "library")
        key = digest(sources, (SCRIPTS / "python.mjs").read_bytes())
        prepare = calling("wasm", "before_snapshot")
        self._files["snapshot"] = _cached(key, lambda: self._output(prepare, makes_snapshot=True))

    @property
    def library(self) -> Path:
        return self._files["library"]

    def compiled(self, key: object, archive: Callable[[], bytes], kind: str = "package") -> Path:
        """Returns the path of a zip with bytecode added, so that no guest need compile it.

        The result is cached under `key`, and `archive` is called only if it is not there yet.
        """
        code = calling("wasm_bytecode", f"compile_{kind}")
        return _cached(digest(key, self._compiler), lambda: self._output(code, archive()))

    def start(
        self, code: str, memory_mb: int = 2048, makes_snapshot: bool = False
    ) -> "subprocess.Popen[bytes]":
        """Runs `code` in a new process. It ends when the pipe of its standard error is closed."""
        files = {name: str(path) for name, path in self._files.items()}
        job = {"files": files, "loader": self._loader.as_uri(), "code": code}
        readable = [self._loader, SCRIPTS, *self._files.values()]
        # Deno lets programs store data without a permission, so its folders must be impossible.
        nowhere = dict.fromkeys(("DENO_DIR", "TMPDIR", "TEMP", "TMP"), os.path.join(__file__, "no"))
        command = [
            *(find_deno_bin(), "run", *_FLAGS.split()),
            *(f"--allow-read={str(path).replace(',', ',,')}" for path in readable),
            f"--v8-flags={_V8_FLAGS},--wasm-max-mem-pages={memory_mb * _PAGES_PER_MB}",
            *(SCRIPTS / "main.mjs", json.dumps(job | {"makesSnapshot": makes_snapshot})),
        ]
        return subprocess.Popen(
            command,
            env={"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1", **nowhere, **system_environment()},
            cwd=SCRIPTS,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **detached(),
        )

    def _output(self, code: str, given: bytes = b"", makes_snapshot: bool = False) -> bytes:
        """Runs `code` in a new process with `given` as its input, and returns its output."""
        with self.start(code, makes_snapshot=makes_snapshot) as child:
            assert child.stdin and child.stdout
            try:
                child.stdin.write(given)
                child.stdin.close()
            except OSError:
                pass  # The process has ended, and its output will say why.
            if (output := child.stdout.read()) and child.wait() == 0:
                return output
            raise why_ended(child, output)


def why_ended(child: "subprocess.Popen[bytes]", last_words: bytes) -> GraderError:
    """Returns the error for a Deno process that ended before it ran any student's program."""
    assert child.stderr
    if last_words.startswith(b"?"):
        return GraderError(str(json.loads(last_words[1:]).get("problem")).strip())
    said = " ".join(child.stderr.read().replace(b"\0", b"").decode(errors="replace").split())
    return GraderError(f"Deno ended with the status {child.wait()} ({said[:300] or 'silently'})")


def _cached(name: str, make: Callable[[], bytes]) -> Path:
    """Returns the path of a file in the cache. If it is absent, one process calls `make` for it."""
    folder = cache_folder() / "built"
    path, unfinished = folder / name, folder / f"{name}.part"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / f"{name}.lock"):
            if not path.exists():
                _remove_unused(folder)
                unfinished.write_bytes(make())
                unfinished.replace(path)
            path.touch()
    except OSError as error:
        raise GraderError(f"{error.filename or folder} is unusable ({error.strerror})") from None
    return path.resolve()


def _remove_unused(folder: Path) -> None:
    for path in folder.iterdir():
        with contextlib.suppress(OSError):  # Another process may be at work on it.
            if time.time() - path.stat().st_mtime > _UNUSED_SECONDS:
                path.unlink()
