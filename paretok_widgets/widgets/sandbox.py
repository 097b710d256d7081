"""`Sandbox`: draw points and watch k."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w
import numpy as np
import pandas as pd

from .. import datasets
from ..graph.neighbours import nearest_known
from ..plots import charts
from ..plots.drawing import Drawing, canvas, cluster_dots, dashed, dots, line, segments
from ..plots.palette import ACCENT, MUTED
from ..plots.scene import MAX_DRAWN
from ..tables import as_table
from .base import ResultWidget
from .state import State
from .views import controls
from .views.chart import FRAME, Chart
from .views.handles import Handles
from .views.html import download_link, reveal, row, styled, text
from .views.linked import LinkedCharts
from .views.status import Status, verdict_view

_SIDE = 10.0
_USUAL_CANVAS = canvas("", "xy", np.eye(2) * _SIDE)
_FEWEST_POINTS = 8
_BRUSH = 0.05  # its radius, as a share of the canvas
_CLICK_PUFF, _DRAG_PUFF = 12, 2
_MOST_UNDOS = 100
_LONE_DOT = 9  # pixels, before there is a result
# bqplot reports a drag only on an element, so the brushes work over a grid of unseen ones.
_PAD = (np.indices((32, 32)).reshape(2, -1).T + 0.5) / 32 * FRAME
_PAD_PIXELS, _GRIP_PIXELS = 20, 12

_HINTS = {
    "Add": "Click to add a point.",
    "Spray": "Click or drag to spray points.",
    "Move": "Drag a point.",
    "Erase": "Click or drag to rub points out.",
}
_PRESETS: dict[str, Callable[[], tuple[np.ndarray, Any]]] = {
    "Three blobs": lambda: datasets.blobs(150),
    "Two moons": lambda: datasets.moons(200),
    "Two rings": lambda: datasets.rings(300),
    "Outliers": lambda: datasets.outliers(150),
    "No clusters": lambda: datasets.no_clusters(200),
}


def _preset(name: str) -> np.ndarray:
    points, _ = _PRESETS[name]()
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return _SIDE * (0.5 + 0.8 * (points - middle) / np.ptp(points, axis=0).max())


class Sandbox(ResultWidget):
    """Add, spray, move and erase points, and watch the tree, the clusters and k follow.

    `data` is a drawing to start from, in two columns; by default, three blobs. Other keywords
    go to `find_k`, and `scale` is False unless given. `points` reads and sets the drawing.
    """

    def __init__(self, data: Any = None, **keywords: Any) -> None:
        super().__init__(state := State(), {"scale": False, **keywords, "columns": [0, 1]})
        self._start = _preset("Three blobs") if data is None else _checked(data)
        self._points = self._kept = self._start  # they differ only during a stroke
        self._history: list[np.ndarray] = []
        self._rng = np.random.default_rng(0)
        own_frame = data is not None and len(self._start) > 1
        self._canvas = canvas("", "xy", self._start) if own_frame else _USUAL_CANVAS

        self.chart = styled(Chart("data"), "canvas")
        self.chart.on_click(state.handler(self._click))
        self._handles = Handles(self.chart)
        self._handles.on_drag(state.handler(self._drag))
        self._linked = LinkedCharts(state)
        self.tool = w.ToggleButtons(options=list(_HINTS), value="Spray")
        state.on(self.tool, lambda _: self._arm())
        self.presets = w.Dropdown(description="Start from", options=["…", *_PRESETS, "Nothing"])
        state.on(self.presets, self._load)
        self._undo = controls.button(state, "Undo", self.undo)
        self._download = text()
        reset = controls.button(state, "Reset", self.reset)

        tools = row(self.tool, row(self._undo, reset, kind="group"), self.presets)
        footer = row(controls.method_menu(state), self._download, Status.of(state))
        drawing = row(self.chart, verdict_view(state, notes=False), kind="stack")
        self._lay_out(styled(tools, "tools"), row(drawing, self._linked, kind="main"), footer)
        state.watch(self._draw)
        self._run()

    @property
    def points(self) -> np.ndarray:
        """The drawing, shape (n, 2). Setting it can be undone."""
        return self._points.copy()

    @points.setter
    def points(self, points: Any) -> None:
        self._replace(_checked(points))

    def undo(self) -> None:
        """Take back the last edit."""
        with self.state.lock:
            if self._history:
                self._points = self._kept = self._history.pop()
                self._run()

    def reset(self) -> None:
        """Return to the first drawing. This can be undone."""
        self._replace(self._start)

    def _load(self, name: str) -> None:
        if name in _PRESETS:
            self._canvas = _USUAL_CANVAS
        self._replace(_preset(name) if name in _PRESETS else np.empty((0, 2)))
        self.state.draw(lambda: setattr(self.presets, "index", 0))

    def _click(self, at: np.ndarray) -> None:
        if self.tool.value == "Add":
            self._replace(np.vstack([self._points, at])[:MAX_DRAWN])

    def _drag(self, handle: int, at: np.ndarray, released: bool) -> None:
        low, high = self._canvas.corners
        radius = _BRUSH * (high - low)
        if self.tool.value == "Spray":
            count = _CLICK_PUFF if self._points is self._kept and released else _DRAG_PUFF
            puff = self._rng.normal(at, radius / 2, (count, 2))
            self._points = np.vstack([self._points, puff[self._inside(puff)]])[:MAX_DRAWN]
        elif self.tool.value == "Erase":
            self._points = self._points[np.hypot(*((self._points - at) / radius).T) > 1]
        elif self.tool.value == "Move":
            self._points = self._points.copy()
            self._points[handle] = at.clip(low, high)
        if released:
            self._replace(self._points)
        else:
            self._draw()

    def _inside(self, points: np.ndarray) -> np.ndarray:
        return (points == points.clip(*self._canvas.corners)).all(axis=1)

    def _replace(self, points: np.ndarray) -> None:
        with self.state.lock:
            if np.array_equal(points, self._kept):
                self._points = self._kept
                return
            self._history = [*self._history, self._kept][-_MOST_UNDOS:]
            self._points = self._kept = points
            self._run()

    def _run(self) -> None:
        state, frame = self.state, pd.DataFrame(self._points, columns=["x", "y"])
        with state.lock:
            if not self._inside(self._points).all():
                self._canvas = canvas("", "xy", self._points)
            if len(frame) >= _FEWEST_POINTS:
                state.start(state.request._replace(data=frame))
            else:
                state.clear()
            self._undo.disabled = not self._history
            csv = frame.to_csv(index=False).encode()
            self._download.value = download_link("Download CSV", "points.csv", csv, "text/csv")
            self._arm()

    def _arm(self) -> None:
        """Put the handles where the tool needs them."""
        self._draw()
        if self.tool.value == "Move":
            self._handles.place(self._points, _GRIP_PIXELS)
        else:
            pad = _PAD[:0] if self.tool.value == "Add" else _PAD
            self._handles.place(self.chart.from_frame(pad), _PAD_PIXELS)

    def _draw(self) -> None:
        state, points = self.state, self._points
        title, note = charts.counted(len(points), "point"), _HINTS[self.tool.value]
        if len(points) < _FEWEST_POINTS:
            note += f" The method starts at {_FEWEST_POINTS} points."
        if len(points) == MAX_DRAWN:
            note += " The canvas is full."
        size = state.scene.dot_size if state.scene else _LONE_DOT
        coloured, labels = dots(points, MUTED, size), np.zeros(len(points), np.int64)
        a = b = far = labels[:0]  # the ends of the tree's edges, and the outliers
        if state.scene and len(points):
            result = state.scene.result
            labels = result.labels_at(state.k)
            if np.array_equal(result.data.values, points):
                title += f" in {charts.counted(state.k, 'cluster')}"
                (a, b), far = result.run.rows[result.run.tree.edges].T, result.outliers
            else:  # until the run is in, points keep the colour of the nearest old one
                labels = labels[nearest_known(result.data.values, points).indices[:, 0]]
            coloured = cluster_dots(points, labels, size)
        cut = labels[a] != labels[b]
        drawing = self._canvas._replace(title=title, note=note).under(
            line(segments(points[a[~cut]], points[b[~cut]]), MUTED, 1, "tree"),
            dashed(segments(points[a[cut]], points[b[cut]]), ACCENT, 1.5, "between clusters"),
            *charts.outlier_rings(points[far], size),
            coloured,
        )
        self.chart.show(drawing)
        reveal(self._linked, state.scene is not None)

    def _drawings(self) -> Sequence[Drawing]:
        return [chart.drawing for chart in (self.chart, *self._linked.charts)]


def _checked(data: Any) -> np.ndarray:
    if isinstance(data, np.ndarray | list):
        points = np.array(data if len(data) else np.empty((0, 2)), float)
    else:
        points = as_table(data).values
    if points.ndim != 2 or points.shape[1] != 2 or not np.isfinite(points).all():
        raise ValueError("The Sandbox takes two columns of numbers. For more, use the Explorer.")
    if len(points) > MAX_DRAWN:
        raise ValueError(f"The Sandbox holds up to {MAX_DRAWN:,} points, not {len(points):,}.")
    return points
