"""Runs the `grade` command."""

import atexit
import gc
import io
import os
import signal
import sys
import traceback

from ..errors import GraderError, InputError
from ..text import printable
from .commands import app

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    """Runs the command in `sys.argv`, by default `run`, and turns errors into exit statuses."""
    if sys.getfilesystemencoding() != "utf-8":  # it could not name a file after every student
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # Nearly all objects live until the end, so Python's usual searches for garbage find little.
    # The zeros have old objects searched soon too, or those of finished students would pile up.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 0, 0)
    atexit.register(gc.freeze)
    args = sys.argv[1:]
    commands = [c.name or getattr(c.callback, "__name__", "") for c in app.registered_commands]
    if args and args[0] not in (*commands, "-h", "--help"):
        args = ["run", *args]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal may lack a student's letters
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as for Ctrl-C
    # A closed terminal sends SIGHUP, unless `nohup` has had it ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    try:
        app(args, prog_name="grade")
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
