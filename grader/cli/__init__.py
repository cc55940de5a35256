"""The `grade` command."""

import gc
import io
import os
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from ..errors import GraderError, InputError
from ..text import printable


def main() -> None:
    args = sys.argv[1:]
    gc.disable()  # importing makes many objects and no garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal may lack a student's letters
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as for Ctrl-C
    try:
        command = _command(args)
        gc.set_threshold(50_000)
        gc.enable()
        sys.exit(command())
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (InputError, GraderError) as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 3)
    except Exception:
        print(printable(f"The grader itself failed:\n{traceback.format_exc()}"), file=sys.stderr)
        sys.exit(3)
    finally:
        gc.freeze()  # or Python would look through them all once more as it ends


def _command(args: list[str]) -> Callable[[], int]:
    """Typer is slow to import, and a lone file leaves it nothing to read."""
    match args:
        case [file] | ["run", file] if file.endswith(".py") and not file.startswith("-"):
            from .run import Options, grade

            return lambda: grade(Path(file), Options())
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or Typer's looks through every package
    from .commands import app

    commands = [c.name or getattr(c.callback, "__name__", "") for c in app.registered_commands]
    if args and args[0] not in (*commands, "-h", "--help"):
        args = ["run", *args]
    return lambda: app(args, prog_name="grade")
