"""Notes each Matplotlib figure as it is shown or saved."""

import base64
import contextlib
import functools
import io
import os
import sys
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

from ...made import MAX_CHARTS, Chart
from ..making import making
from .plots import LEGEND, SERIES, plots_of

_PICTURE_PIXELS = 520  # along the longer side of a chart's picture


class Figures:
    """Collects a chart each time that a figure is saved, or shown in a window that then closes."""

    def __init__(self, save: Callable[..., None]) -> None:
        # This has each figure that is not yet noted, and whether it is on the screen.
        self.open: dict[Any, bool] = {}
        self._save = save
        self._charts: list[Chart] = []
        self._latest: dict[Any, Chart] = {}

    def begin(self) -> None:
        sys.modules["matplotlib._pylab_helpers"].Gcf.destroy_all()
        self.open, self._charts, self._latest = {}, [], {}

    def note(self, figure: Any, saved_as: str = "") -> None:
        """Keeps the figure as it is now, since the program may go on to change it."""
        self.open.pop(figure, None)
        if making.keeps_charts:
            self._charts.append(self._chart(figure)._replace(is_shown=True, saved_as=saved_as))
        if len(self._charts) > MAX_CHARTS:
            making.overflow()

    def report(self) -> tuple[Chart, ...]:
        left = [figure for figure in self.open if figure.axes][-MAX_CHARTS:]
        return (*self._charts, *(self._chart(f)._replace(is_shown=self.open[f]) for f in left))

    def _chart(self, figure: Any) -> Chart:
        """Reads a figure, and renders its picture unless its data are the same as last time."""
        latest = self._latest.get(figure)
        if not latest or latest.plots != plots_of(figure):
            making.channel.progress({"renders": True})
            picture = io.BytesIO()
            with contextlib.suppress(Exception):  # The data can be judged without a picture.
                dpi = _PICTURE_PIXELS / max(figure.get_size_inches())
                self._save(figure, picture, format="png", dpi=dpi, bbox_inches=figure.bbox_inches)
            png = base64.b64encode(picture.getvalue()).decode()
            self._latest[figure] = Chart(plots_of(figure), False, "", png)
            making.channel.progress({"rendered": True})
        return self._latest[figure]


def patch_figure(module: ModuleType) -> None:
    """Makes Matplotlib note each figure that is created or saved, and keep its backend."""
    kind = module.Figure
    create, save = kind.__init__, kind.savefig
    figures = making.makers["charts"] = Figures(save)

    @functools.wraps(create)
    def __init__(figure: Any, *args: Any, **options: Any) -> None:
        create(figure, *args, **options)
        figures.open[figure], making.has_drawn = False, True
        making.figures_made += 1

    @functools.wraps(save)
    def savefig(figure: Any, fname: Any, **options: Any) -> None:
        save(figure, fname, **options)
        figures.note(figure, _name_of(fname))

    kind.__init__, kind.savefig = __init__, savefig
    kind.show = lambda figure, warn=True: figures.open.update({figure: True})
    module.Axes.hist = _noting(module.Axes.hist, _series_of_histogram)
    module.Axes.bxp = _noting(module.Axes.bxp, _series_of_box_plot)
    _patch_legend(sys.modules["matplotlib.legend"].Legend)
    vars(sys.modules["matplotlib"])["use"] = lambda backend, **options: None


def _patch_legend(kind: Any) -> None:
    """Leaves each text of a legend on its artist, since a legend forgets what it was made for."""
    create = kind.__init__

    @functools.wraps(create)
    def __init__(legend: Any, parent: Any, handles: Any, labels: Any, **options: Any) -> None:
        handles, labels = list(handles), list(labels)
        create(legend, parent, handles, labels, **options)
        for handle, label in zip(handles, labels, strict=False):
            with contextlib.suppress(AttributeError):  # A handle may be a plain tuple of artists.
                setattr(handle, LEGEND, str(label))

    kind.__init__ = __init__


def patch_pyplot(pyplot: ModuleType) -> None:
    """Makes `plt.show` note the open figures in place of opening a window."""
    figures: Any = making.makers["charts"]

    def show(*args: Any, block: bool | None = None, **options: Any) -> None:
        waits = not pyplot.isinteractive() if block is None else block
        for manager in pyplot._pylab_helpers.Gcf.get_all_fig_managers():
            figures.note(manager.canvas.figure) if waits else manager.canvas.figure.show()
        if waits:
            pyplot.close("all")  # as when the student closes the windows

    def pause(interval: float) -> None:
        show(block=False)
        time.sleep(interval)

    vars(pyplot).update(show=show, pause=pause)


def _name_of(target: Any) -> str:
    """Returns the name of the file that a figure was saved in, or nothing for a buffer."""
    path = target if isinstance(target, os.PathLike) else getattr(target, "name", target)
    path = getattr(path, "_filename", path)  # of a PdfPages
    if not isinstance(path, str | os.PathLike):
        return ""
    name = os.path.relpath(path, os.environ["HOME"]).replace(os.sep, "/")
    return name if os.path.exists(path) or "." in name else f"{name}.png"


def _noting(draw: Callable[..., Any], read: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps a plotting method whose artists depend on its style, and leaves its data on them.

    `read` returns, for each series, its kind, the artist that has its legend, and its points.
    """

    @functools.wraps(draw)
    def drawing(axes: Any, *args: Any, **options: Any) -> Any:
        before = set(axes.get_children())
        result = draw(axes, *args, **options)
        layout = "sideways" if _is_sideways(options) else ""
        series = [(*one, layout) for one in read(result, *args, **options)]
        for artist in set(axes.get_children()) - before:
            setattr(artist, SERIES, series)
        return result

    return drawing


def _series_of_histogram(result: Any, *args: Any, **options: Any) -> list[Any]:
    counts, edges = result[:2]
    middles = (edges[:-1] + edges[1:]) / 2
    has_several = len(counts) and hasattr(counts[0], "__len__")
    rows = zip(counts, result[2], strict=True) if has_several else [(counts, result[2])]
    # Matplotlib gives the legend of a row of bars to the first of them.
    return [
        ("bar", next(iter(bars), None), [*zip(middles, row, strict=True)]) for row, bars in rows
    ]


def _series_of_box_plot(result: Any, bxpstats: Any, *args: Any, **options: Any) -> list[Any]:
    parts = "whislo", "q1", "med", "q3", "whishi"
    along = 1 if _is_sideways(options) else 0
    places = [median.get_xydata()[:, along].mean() for median in result["medians"]]
    boxes = zip(places, bxpstats, strict=True)
    return [("box", None, [(place, box[part]) for part in parts]) for place, box in boxes]


def _is_sideways(options: dict[str, Any]) -> bool:
    return options.get("orientation") == "horizontal" or options.get("vert") is False
