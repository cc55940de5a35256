"""The `grade` command. Each command imports what it needs, so that `--help` stays quick."""

import io
import signal
import sys
import traceback
from pathlib import Path
from typing import Annotated

import typer

from ..errors import GraderError, InputError
from ..sandbox.box import Isolation
from ..text import printable

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    help="Grade beginners' Python programs. `grade PATH` is short for `grade run PATH`.",
)

CourseOption = Annotated[
    Path | None,
    typer.Option(
        "--course",
        metavar="DIR",
        help="The course. [default: the nearest at or above this folder, else the bundled one]",
    ),
]
SeedOption = Annotated[int, typer.Option(metavar="N", help="Seeds every draw that is not steered.")]
IsolationOption = Annotated[Isolation, typer.Option(help="How programs are confined.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]


@app.command()
def run(
    path: Annotated[Path, typer.Argument(help="A class as a folder or zip, or one .py file.")],
    assignment: Annotated[
        str | None,
        typer.Option("-a", "--assignment", metavar="NAME", help="[default: told from the files]"),
    ] = None,
    course: CourseOption = None,
    out: Annotated[
        Path | None,
        typer.Option("-o", "--out", metavar="DIR", help="[default for a class: grades/NAME]"),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option("-j", "--jobs", min=1, metavar="N", help="Workers. [default: one per core]"),
    ] = None,
    seed: SeedOption = 0,
    isolation: IsolationOption = Isolation.AUTO,
    as_json: JsonOption = False,
) -> None:
    """Grade a class, or one file."""
    from .run import Options, grade

    raise typer.Exit(grade(path, Options(assignment, course, out, jobs, seed, isolation, as_json)))


@app.command()
def play(
    file: Annotated[Path, typer.Argument(help="Any Python program.")],
    dice: Annotated[str, typer.Option(metavar="6,6,4", help="The faces that come up.")] = "",
    answers: Annotated[
        str | None, typer.Option(metavar="y,n", help="What is typed at each prompt.")
    ] = None,
    seed: SeedOption = 0,
    isolation: IsolationOption = Isolation.AUTO,
    as_json: JsonOption = False,
) -> None:
    """Run a program confined, with chosen dice and answers."""
    from .play import play_file

    raise typer.Exit(play_file(file, dice, answers, seed, isolation, as_json))


@app.command("list")
def list_assignments(course: CourseOption = None) -> None:
    """List the course's assignments."""
    from ..course.catalog import find_course

    found = find_course(course)
    titles = {name: found.settings(name).title for name in found.names()}
    print(printable(f"Course: {found.root}"))
    for name, title in titles.items():
        print(printable(f"  {name:{max(map(len, titles))}}  {title}"))


def main() -> None:
    args = sys.argv[1:]
    if args and args[0] not in ("run", "play", "list", "-h", "--help"):
        args.insert(0, "run")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal may lack a student's letters
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as for Ctrl-C
    try:
        app(args, prog_name="grade")
    except (InputError, GraderError) as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 3)
    except Exception:
        print(printable(f"The grader itself failed:\n{traceback.format_exc()}"), file=sys.stderr)
        sys.exit(3)
