"""Defines the commands and their options. Each imports what it needs, so `--help` stays quick."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..sandbox.isolation import Isolation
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
ResultsOption = Annotated[
    Path | None,
    typer.Option("-o", "--out", metavar="DIR", help="[default: the only folder in grades/]"),
]
MarkerOption = Annotated[
    str | None, typer.Option("--as", metavar="NAME", help="Who marks. [default: the login name]")
]
SeedOption = Annotated[int, typer.Option(metavar="N", help="Seeds every draw that is not steered.")]
IsolationOption = Annotated[Isolation, typer.Option(help="How programs are confined.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]


@app.command()
def run(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", help="A class as folders or zips, or one program."),
    ] = None,
    add: Annotated[
        bool, typer.Option("--add", help="Join them to the class in the output folder.")
    ] = False,
    student: Annotated[
        str | None, typer.Option(metavar="ID", help="Whose work the one added path is.")
    ] = None,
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
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Seeds every draw that is not steered.")
    ] = None,
    isolation: IsolationOption = Isolation.AUTO,
    as_json: JsonOption = False,
    gradebook: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your LMS's export to fill in, or nbgrader's database."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The export's column for these marks.")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Reuse no earlier result.")] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask cluster.")
    ] = None,
) -> None:
    """Grade a class, or one file."""
    if isolation in (Isolation.AUTO, Isolation.STRICT) and not scheduler:
        from ..sandbox.forking import start_early

        start_early()
    from ..classroom.one_file import needs_no_folder
    from ..classroom.options import GradingOptions
    from .run_file import run_file

    where, how = (assignment, course, out), (jobs, seed, isolation)
    options = GradingOptions(*where, *how, gradebook, column, fresh, scheduler, add, student)
    if paths and needs_no_folder(paths, options):
        raise typer.Exit(run_file(paths[0], options, as_json))
    from .run import run

    raise typer.Exit(run(paths or [], options, as_json))


@app.command()
def adjust(
    student: Annotated[str | None, typer.Argument(help="An id, or a name.")] = None,
    check: Annotated[
        str | None,
        typer.Option(metavar="ID", help="The check or item that --score or --clear is for."),
    ] = None,
    score: Annotated[
        str | None, typer.Option(metavar="N", help="That check's score, or else the total.")
    ] = None,
    comment: Annotated[str | None, typer.Option(metavar="TEXT", help="For the student.")] = None,
    due: Annotated[str | None, typer.Option(metavar="TIME", help="A personal deadline.")] = None,
    submitted: Annotated[
        str | None, typer.Option(metavar="TIME", help="When the work was handed in.")
    ] = None,
    excuse: Annotated[bool, typer.Option("--excuse", help="Excuse them: no mark is due.")] = False,
    accept: Annotated[bool, typer.Option("--accept", help="Release a mark in review.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Drop earlier adjustments.")] = False,
    file: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Take many adjustments from a spreadsheet."),
    ] = None,
    marker: MarkerOption = None,
    out: ResultsOption = None,
) -> None:
    """Change marks, and rewrite the outputs."""
    from ..classroom.adjust import adjust, adjust_from
    from ..classroom.draft import AdjustmentRequest
    from ..classroom.history import described
    from .marks import print_update
    from .notices import Teller

    request = AdjustmentRequest(check, score, comment, due, accept, clear, submitted, excuse)
    if student is not None and file is None:
        made, update = adjust(student, request, out, Teller(), marker)
        print_update(described(made), update)
    elif student is None and file is not None and request == AdjustmentRequest():
        sheet, update = adjust_from(file, out, Teller(), marker)
        print_update(described(sheet) if update.folder else f"{file} changes nothing.", update)
    else:
        raise InputError("Give either a student and what to change, or --from FILE.")


@app.command()
def review(
    out: ResultsOption = None,
    marker: MarkerOption = None,
    part: Annotated[
        str | None, typer.Option(metavar="2/3", help="Mark only this share of the class.")
    ] = None,
    section: Annotated[
        str | None, typer.Option(metavar="NAME", help="Mark only this section of the export.")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any that is free.")
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Settle doubts and mark by hand, in the browser."""
    from .review import review

    review(out, marker, part, section, port, not no_browser)


@app.command()
def questions(
    accept: Annotated[
        list[str] | None, typer.Option(metavar="ROW", help="Accept this wording; repeat for more.")
    ] = None,
    refuse: Annotated[
        list[str] | None, typer.Option(metavar="ROW", help="Refuse this wording; repeat for more.")
    ] = None,
    marker: MarkerOption = None,
    out: ResultsOption = None,
) -> None:
    """List the wordings that the checks ask about, or answer them."""
    from .questions import answer_questions, list_questions

    if accept or refuse:
        answer_questions(accept or [], refuse or [], out, marker)
    else:
        list_questions(out)


@app.command()
def merge(
    copies: Annotated[
        list[Path],
        typer.Argument(metavar="DIR", help="Copies of the output folder, or of its gradebook."),
    ],
    out: ResultsOption = None,
) -> None:
    """Take in the marks that assistants made in copies."""
    from ..classroom.merge import merge
    from .marks import print_merge
    from .notices import Teller

    print_merge(*merge(copies, out, Teller()))


@app.command()
def history(out: ResultsOption = None) -> None:
    """List the runs and adjustments."""
    from ..classroom.history import history
    from .marks import print_history

    print_history(history(out))


@app.command()
def undo(out: ResultsOption = None) -> None:
    """Take back the last run, adjustment, answer or merge."""
    from ..classroom.history import described, undo
    from .marks import print_update
    from .notices import Teller

    event, update = undo(out, Teller())
    print_update(f"Took back: {described(event.what)}", update)


@app.command()
def similar(
    out: ResultsOption = None,
    against: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Earlier years' work, or solutions found online."),
    ] = None,
    course: Annotated[
        Path | None, typer.Option("--course", metavar="DIR", help="The course, if it has moved.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Find programs that share too much."""
    from .similar import similar

    similar(out, against or [], course, as_json)


@app.command()
def suggest(
    out: ResultsOption = None,
    course: Annotated[
        Path | None, typer.Option("--course", metavar="DIR", help="The course, if it has moved.")
    ] = None,
    isolation: IsolationOption = Isolation.AUTO,
    as_json: JsonOption = False,
) -> None:
    """Find cases on which students who pass differ from the solution."""
    from .suggest import print_suggestions

    print_suggestions(out, course, isolation, as_json)


@app.command()
def play(
    file: Annotated[Path, typer.Argument(help="Any Python program.")],
    dice: Annotated[str, typer.Option(metavar="6,6,4", help="The faces that come up.")] = "",
    answers: Annotated[
        str | None, typer.Option(metavar="y,n", help="What is typed at each prompt.")
    ] = None,
    arg: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="An argument; repeat it for more.")
    ] = None,
    given: Annotated[
        list[str] | None,
        typer.Option("--file", metavar="[NAME=]PATH", help="A file to lay beside the program."),
    ] = None,
    draw: Annotated[
        list[str] | None,
        typer.Option(metavar="1-100=42,7", help="A range or a list, and what is drawn from it."),
    ] = None,
    eof: Annotated[bool, typer.Option("--eof", help="After the answers, press Ctrl-D.")] = False,
    seed: SeedOption = 0,
    isolation: IsolationOption = Isolation.AUTO,
    as_json: JsonOption = False,
) -> None:
    """Run a program confined, with chosen inputs."""
    from ..authoring.script_options import inputs_from_options
    from .play import play_file

    inputs = inputs_from_options(
        Path(), dice, answers, None, arg or (), given or (), draw or (), eof
    )
    raise typer.Exit(play_file(file, inputs, seed, isolation, as_json))


@app.command()
def verify(
    names: Annotated[list[str] | None, typer.Argument(help="[default: all assignments]")] = None,
    course: CourseOption = None,
    update: Annotated[
        bool, typer.Option("--update", help="Rewrite the starter and the handout's samples.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Every planted bug that survives is a fault.")
    ] = False,
    isolation: IsolationOption = Isolation.AUTO,
) -> None:
    """Prove assignments before students meet them."""
    from .verify import verify_course

    raise typer.Exit(verify_course(course, names or [], update, strict, isolation))


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="Also the name of the students' file.")],
    more: Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="")] = None,
    solution: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE...", help="Write the checks for this. Several make a lab."),
    ] = None,
    class_path: Annotated[
        Path | None,
        typer.Option("--class", metavar="PATH", help="Submissions, to try the cases on."),
    ] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="OTHER", help="Copy this assignment.")
    ] = None,
    course: Annotated[
        Path | None,
        typer.Option("--course", metavar="DIR", help="[default: the nearest, else a new one here]"),
    ] = None,
    isolation: IsolationOption = Isolation.AUTO,
) -> None:
    """Start an assignment, and a course if there is none."""
    from ..authoring.scaffold import scaffold
    from ..course.catalog import nearest_course

    root = course or nearest_course() or Path.cwd()
    if solution and source is None:
        from .new import new_from_solution

        new_from_solution(root, name, [*solution, *(more or [])], class_path, isolation)
        return
    if solution:
        raise InputError("Give either --solution or --from, and not both.")
    if more or class_path:
        raise InputError(f"Name the solution, as in: grade new {name} --solution FILE")
    written = "".join(f"  {path}\n" for path in scaffold(root, name, source))
    print(printable(f"Wrote, in the course {root.resolve()}:\n{written}"), end="")
    print(f"Edit the solution and the checks, then run: grade verify {name} --update")


class Format(StrEnum):
    """Says whom a release is for."""

    KIT = "kit"
    PAGE = "page"
    NBGRADER = "nbgrader"
    GRADESCOPE = "gradescope"


@app.command()
def release(
    name: Annotated[str, typer.Argument(help="The assignment.")],
    out: Annotated[Path, typer.Option("-o", "--out", metavar="DIR", help="Where to write it.")],
    form: Annotated[Format, typer.Option("--format", help="Whom it is for.")] = Format.KIT,
    course: CourseOption = None,
) -> None:
    """Write a student kit or page, an nbgrader course or a Gradescope autograder."""
    from .release import release

    release(name, form, out, course)


@app.command("list")
def list_assignments(course: CourseOption = None) -> None:
    """List the course's assignments."""
    from ..course.catalog import find_course

    found = find_course(course)
    titles = {name: found.settings(name).title for name in found.names()}
    print(printable(f"Course: {found.root}"))
    for name, title in titles.items():
        print(printable(f"  {name:{max(map(len, titles))}}  {title}"))
