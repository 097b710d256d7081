"""The rows on any two axes, with tooltips and a brush."""

from collections.abc import Callable
from html import escape
from typing import Any

import bqplot as bq
import ipywidgets as w
import numpy as np

from ...plots.cluster_map import cluster_map
from ...plots.drawing import dots
from ...plots.lettering import cluster_key
from ...plots.palette import INK, colour
from ...plots.scene import Plane
from ...report.markup import Markup, table
from ...summaries.wording import NO_MATHJAX, counted
from ..state import State
from ..views.chart import Chart
from ..views.controls import set_options
from ..views.handles import Handles
from ..views.html import row, styled, swatch, text
from .scene import ExplorerScene

_TARGET_PIXELS = 9
_TOOLTIP_COLUMNS = 12


class DataView(w.Box):
    """Calls `selected` with the positions of the brushed rows, whether drawn or not."""

    def __init__(self, state: State, selected: Callable[[np.ndarray], None]) -> None:
        self._state = state
        self._selected = selected
        self._scene: Any = None
        self._brushed = np.empty(0, np.int64)  # positions among the complete rows
        self._follows = True  # whether the axes follow the clusters, until the user picks some
        self.chart = Chart("data")
        self.axes = [
            styled(w.Dropdown(description=name), name.lower()) for name in ("Across", "Up")
        ]
        self.tool = w.ToggleButtons(options=["Inspect", "Select rows"])
        self.brush = bq.interacts.BrushSelector(
            x_scale=self.chart.scales["x"], y_scale=self.chart.scales["y"], color="gray"
        )
        self._tooltip = text("tooltip").add_class(NO_MATHJAX)
        self._handles = Handles(self.chart)
        self._handles.mark.tooltip = self._tooltip
        self._handles.mark.tooltip_style = {"opacity": 1}
        self._handles.on_hover(state.handler(self._describe))
        super().__init__([self.chart, row(*self.axes), self.tool])
        styled(self, "stack")

        for menu in self.axes:
            state.on(menu, lambda _: self._pick())
        state.on(self.tool, self._arm)
        self.brush.observe(state.handler(self._brush), ["brushing", "selected_x", "selected_y"])
        state.watch(self._update)

    @property
    def plane(self) -> Plane:
        return self.axes[0].index, self.axes[1].index

    def _update(self) -> None:
        scene = self._state.scene
        before = self._scene
        self._scene = scene
        if before is not None and scene.shown is before.shown:  # another k, or other names
            self._change_k()
            return
        same_columns = (
            before is not None and before.result.data.features == scene.result.data.features
        )
        if not same_columns or max(self.plane) >= len(scene.axis_names):
            self._follows = True
        self._set_axes()
        self._turn()

    def _change_k(self) -> None:
        """The selection stays. If the rows move, its box no longer fits them and goes."""
        before = self.plane
        self._set_axes()
        if self.plane != before or self._scene.moves_with_k(before):
            self._remove_box()
            self._show_rows()
        else:
            self._draw()

    def _set_axes(self) -> None:
        plane = self._scene.plane_at(self._state.k) if self._follows else self.plane
        options = [(name, i) for i, name in enumerate(self._scene.axis_names)]
        for menu, index in zip(self.axes, plane, strict=True):
            set_options(menu, options, index)

    def _pick(self) -> None:
        self._follows = False
        self._turn()

    def _turn(self) -> None:
        """Redraw on new axes. The box would cover other rows there, so it goes, with its rows."""
        self._state.draw(self._remove_box)
        self._select(np.empty(0, np.int64))
        self._show_rows()

    def _show_rows(self) -> None:
        self._draw()
        self._handles.place(self._scene.xy_on(self.plane, self._state.k), _TARGET_PIXELS)

    def _remove_box(self) -> None:
        with self.brush.hold_sync():  # bqplot's own `reset` does nothing
            self.brush.selected_x = self.brush.selected_y = None

    def _draw(self) -> None:
        scene = self._scene
        k = self._state.k
        marked = scene.xy_on(self.plane, k)[np.isin(scene.shown, self._brushed)]
        name = f"{counted(len(self._brushed), 'row')} selected"
        shown = scene.at(k).result
        title = counted(k, "cluster")
        if shown.by_hand:
            title += " (chosen by hand)"
        drawing = cluster_map(scene, shown, self.plane)._replace(title=title)
        self.chart.show(drawing.over(dots(marked, INK, scene.dot_size + 3, name)))

    def _arm(self, tool: str) -> None:
        self.chart.figure.interaction = self.brush if tool == "Select rows" else None

    def _brush(self, _: Any) -> None:
        if self.brush.brushing:
            return
        inside = np.zeros(0, bool)
        if self.brush.selected_x is not None and self.brush.selected_y is not None:
            box = np.sort(np.column_stack([self.brush.selected_x, self.brush.selected_y]), axis=0)
            xy = self._scene.locate(self._scene.result.data.values, self.plane, self._state.k)
            inside = (xy == xy.clip(*self.chart.from_frame(box))).all(axis=1)
        if not np.array_equal(np.flatnonzero(inside), self._brushed):
            self._select(np.flatnonzero(inside))
            self._draw()

    def _select(self, rows: np.ndarray) -> None:
        self._brushed = rows
        self._selected(self._scene.positions[rows])

    def _describe(self, point: int) -> None:
        self._tooltip.value = _row_table(self._scene, point, self._state.k)


def _row_table(scene: ExplorerScene, point: int, k: int) -> str:
    """One of the rows on show, as it stands in the user's table."""
    data = scene.result.data
    position = [scene.positions[scene.shown[point]]]
    row = data.rows(position).iloc[:, :_TOOLTIP_COLUMNS]
    label = scene.labels(k)[point]
    cells = [
        [name, f"{value:.7g}" if isinstance(value, float) else value]
        for name, value in zip(row.columns, next(row.itertuples(index=False)), strict=True)
    ]
    names = cluster_key(scene.at(k).result)
    cluster = swatch(colour(label)) + escape(names[label] if names else str(label))
    if scene.outliers[point]:
        cluster += ", outlier"
    rows = [["Cluster", Markup(cluster)], *cells]
    return table(["Row", *data.row_names(position)], rows, "pk-table", scrolls=False)
