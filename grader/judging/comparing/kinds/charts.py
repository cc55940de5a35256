"""Compares a run's Matplotlib figures with the solution's, by their data."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....results import Picture
from ....sandbox.made import Chart, Plot, Point
from ....text import counted, listed
from .difference import Account, Difference
from .series import Mismatch, series_mismatches, severity
from .svg import png_address

_OVERLAP_DOUBT = "a figure for each chart", "charts in cells without plt.show()"


class _Placed(NamedTuple):
    """Pairs a plot with the chart that it is a part of."""

    plot: Plot
    chart: Chart


def chart_differences(
    gots: Sequence[Chart], dues: Sequence[Chart], within: float | None, is_notebook: bool
) -> Iterator[Difference]:
    """Yields how the student's charts differ from the solution's.

    A chart that the solution saves is compared with the file of that name. Any other must be shown
    or saved, except in a notebook.
    """
    own_files, due_files = ({c.saved_as: c for c in side if c.saved_as} for side in (gots, dues))
    for name, due in due_files.items():
        hint = "Is it saved before plt.show(), which empties the figure?"
        got = [own_files[name]] if name in own_files else []
        if due.plots and not any(chart.plots for chart in got):
            yield _difference(Mismatch(f"{name} holds no chart with data.", hint=hint), None, due)
        else:
            yield from _differences(got, [due], within, dues)
    in_files = [chart.plots for chart in due_files.values()]
    rest = [due for due in dues if due.plots and not due.saved_as and due.plots not in in_files]
    rest = [due for due in rest if due.is_shown] or ([] if due_files else rest)
    if not rest:
        return
    drawn = [got for got in gots if got.plots]
    if seen := [got for got in drawn if got.is_shown or is_notebook or not rest[0].is_shown]:
        # Jupyter starts a new figure with each cell, but here the cells run as one program.
        may_overlap = is_notebook and rest[1:] and not all(chart.is_shown for chart in seen)
        for found in _differences(seen, rest, within, dues):
            yield found._replace(doubt=found.doubt or _OVERLAP_DOUBT) if may_overlap else found
    elif drawn:
        hint = "Does your program call plt.show()?"
        yield _difference(
            Mismatch("Your chart is neither shown nor saved.", hint=hint), drawn[0], rest[0]
        )
    else:
        mismatch = Mismatch("Your program draws no chart with data.")
        yield _difference(mismatch, next(iter(gots), None), rest[0])


def _differences(
    gots: Sequence[Chart], dues: Sequence[Chart], within: float | None, every_due: Sequence[Chart]
) -> Iterator[Difference]:
    """Pairs each of the solution's plots with the student's that fits best, and compares them."""
    own, right = (
        list({plot: _Placed(plot, chart) for chart in side for plot in chart.plots}.values())
        for side in (gots, dues)
    )
    left, found = list(own), []
    for due in right:
        mismatches = {got: _plot_mismatches(got.plot, due.plot, within) for got in left}
        if not mismatches:
            text = f"Your program makes {counted(len(own), 'plot')}, but {len(right)} are due."
            found = [(Mismatch(text), own[0], due)]
            break
        left.remove(best := min(mismatches, key=lambda got: severity(mismatches[got])))
        found += [(mismatch, best, due) for mismatch in mismatches[best]]
    # A further plot is harmless if it only repeats one of the solution's.
    every = [plot.series for chart in every_due for plot in chart.plots]
    left = [
        got for got in left if all(series_mismatches(got.plot.series, one, within) for one in every)
    ]
    series = [[one for placed in side for one in placed.plot.series] for side in (own, right)]
    is_regrouped = (
        found and len(own) != len(right) and not series_mismatches(series[0], series[1], within)
    )
    if right and ((left and not found) or is_regrouped):
        doubt = counted(len(right), "plot"), counted(len(own), "plot")
        mismatch = Mismatch(f"Your program makes {doubt[1]}, and the solution {doubt[0]}.", doubt)
        found = [(mismatch, (left or own)[0], right[0])]
    for mismatch, got, due in found:
        yield _difference(mismatch, got.chart, due.chart)


def _plot_mismatches(got: Plot, due: Plot, within: float | None) -> list[Mismatch]:
    mismatches = series_mismatches(got.series, due.series, within)
    absent = [text for text in due.texts if text not in got.texts + got.shared_texts]
    if absent:
        mismatches.append(Mismatch(f"Your chart has no {listed(absent, 'and no')}."))
    return mismatches


def _difference(mismatch: Mismatch, got: Chart | None, due: Chart) -> Difference:
    """Turns a mismatch into a difference that shows both charts."""

    def account() -> Account:
        sides = ("shown", got, mismatch.got), ("due", due, mismatch.due)
        pictures = (
            _marked_chart(side, chart, point) for side, chart, point in sides if chart and chart.png
        )
        return Account(mismatch.text, mismatch.hint, tuple(pictures))

    plots = got.plots if got else ()
    data = [[one.kind, sorted(p.y for p in one.points)] for plot in plots for one in plot.series]
    texts = [plot.texts for plot in plots]
    seen = [data, mismatch.got and mismatch.got.y, not mismatch.got and texts]
    return Difference(seen, account, mismatch.doubt)


def _marked_chart(side: str, chart: Chart, point: Point | None) -> Picture:
    spot = point.spot if point and len(point.spot) == 2 else ()
    return Picture(side, png_address(chart.png, spot), bool(spot))
