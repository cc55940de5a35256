"""The `grade` command."""

import gc
import io
import os
import signal
import sys
import traceback

from ..errors import GraderError, InputError
from ..text import printable

_NEED_NO_SERVER = {"adjust", "history", "undo", "list", "new", "-h", "--help", "portable"}


def main() -> None:
    args = sys.argv[1:]
    gc.disable()  # importing makes many objects and no garbage
    if args and _NEED_NO_SERVER.isdisjoint(args):
        from ..sandbox.interpreter import start_early

        start_early()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them reads every package
    from .commands import app

    commands = [c.name or getattr(c.callback, "__name__", "") for c in app.registered_commands]
    if args and args[0] not in (*commands, "-h", "--help"):
        args.insert(0, "run")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal may lack a student's letters
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as for Ctrl-C
    gc.set_threshold(50_000)
    gc.enable()
    try:
        app(args, prog_name="grade")
    except (InputError, GraderError) as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 3)
    except Exception:
        print(printable(f"The grader itself failed:\n{traceback.format_exc()}"), file=sys.stderr)
        sys.exit(3)
    finally:
        gc.freeze()  # or Python would look through them all once more as it ends
