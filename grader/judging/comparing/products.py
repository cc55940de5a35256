"""Compares all that a run leaves besides its screen, with one comparer for each kind."""

from collections.abc import Iterator
from dataclasses import replace

from ...sandbox.run import Transcript
from ..running.session import Session
from .fault import Fault
from .files import Files, file_faults
from .kinds.charts import chart_differences
from .kinds.difference import Difference
from .kinds.drawings import drawing_difference, is_compared
from .kinds.opened import SIDE_FILES, file_difference, is_opened
from .kinds.returned import is_returned, returned_difference
from .kinds.series import PLURALS
from .kinds.svg import address_of, png_address, svg_address

_MOST_PICTURES = 8
_BROWSERS_SHOW = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "bmp": "bmp"}


def products_of(run: Transcript) -> Iterator[str]:
    """Names each thing besides the screen that is compared, given a run of the solution's."""
    yield from (f"the file {name}" for name in _files_of(run))
    if is_returned(run) and run.value is not None:
        yield "the value that is returned"
    if is_compared(run.made.drawing):
        yield "the turtle's drawing"
    for plot in (plot for chart in run.made.charts for plot in chart.plots):
        yield from (f"the chart's {PLURALS.get(one.kind, 'other parts')}" for one in plot.series)
        yield from (f"that the chart has a {text}" for text in plot.texts)


def pictures_of(run: Transcript) -> list[str]:
    """Returns the data: address of each drawing, chart and image that a run has made."""
    charts = run.made.charts
    found = [svg_address(run.made.drawing)] if run.made.drawing.marks else []
    found += map(png_address, dict.fromkeys(chart.png for chart in charts if chart.png))
    for name, data in run.files.items():
        kind = _BROWSERS_SHOW.get(name.lower().rpartition(".")[2])
        if kind and data and all(name != chart.saved_as for chart in charts):
            found.append(address_of(kind, data))
    return found[:_MOST_PICTURES]


def are_alike(one: Transcript, other: Transcript, is_exact: bool) -> bool:
    """Returns whether two runs of the solution's leave the same files, value and pictures."""
    files = [_without_charts(run) for run in (one, other)]
    return files[0] == files[1] and not any(_made_differences(one, other, None, is_exact, False))


def product_faults(
    session: Session,
    place: tuple[int, int],
    got: Transcript,
    due: Transcript,
    within: float | None,
    is_exact: bool,
) -> Iterator[Fault]:
    """Yields the faults in one run's files, returned value and pictures.

    `place` has the number of the run and that of its last step.
    """
    dues, charts = _files_of(due), {chart.saved_as for chart in due.made.charts}
    got = replace(got, files=_with_due_names(got.files, dues))
    written = [name for name in dues if name in got.files]
    opened = [name for name in written if name not in charts and is_opened(name, dues[name])]
    settled = {*opened, *charts.intersection(written)}
    gots, plain = ({n: d for n, d in own.items() if n not in settled} for own in (got.files, dues))
    yield from file_faults(*place, gots, plain, within)
    found = [file_difference(session.sandbox, n, got.files, due.files, within) for n in opened]
    if charts.isdisjoint(plain):  # Otherwise a chart's file is missing, which has been said.
        found += _made_differences(got, due, within, is_exact, bool(session.program.cells))
    for one in filter(None, found):
        yield Fault(*place, "", one.seen, question=one.question, account=one.account)


def _made_differences(
    got: Transcript, due: Transcript, within: float | None, is_exact: bool, is_notebook: bool
) -> Iterator[Difference]:
    """Yields how the returned value and the pictures differ from the solution's."""
    if due.inputs.call and (found := returned_difference(got, due, within)):
        yield found
    yield from chart_differences(got.made.charts, due.made.charts, within, is_notebook)
    if found := drawing_difference(got.made.drawing, due.made.drawing, is_exact):
        yield found


def _with_due_names(files: Files, dues: Files) -> dict[str, bytes | None]:
    """Gives a file the due name if only its case differs, as that is one file on most laptops."""
    lacking = {name.casefold(): name for name in dues if name not in files}
    return {lacking.get(name.casefold(), name): data for name, data in files.items()}


def _files_of(run: Transcript) -> Files:
    """Returns the files that a run wrote, without those that SQLite keeps beside a database."""
    sides = {name + ending for name in run.files for ending in SIDE_FILES}
    return {name: data for name, data in run.files.items() if name not in sides}


def _without_charts(run: Transcript) -> Files:
    saved = {chart.saved_as for chart in run.made.charts}
    return {name: data for name, data in _files_of(run).items() if name not in saved}
