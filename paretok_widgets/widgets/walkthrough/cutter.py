"""The controls that choose the partition on show: by its k, or by cutting the tree."""

from collections.abc import Callable

import numpy as np

from ...plots.drawing import Drawing, line
from ...plots.palette import INK
from ..views import controls
from ..views.chart import Chart
from ..views.html import number, styled
from .state import CourseState

_REACH = 0.04  # of the frame: how near to an edge a click must fall


class Cutter:
    """One set of controls serves every step, so that they keep their places and the focus."""

    def __init__(self, state: CourseState, redraw: Callable[[], None]) -> None:
        self._state = state
        self._redraw = redraw
        self.k = controls.slider("k", "k", low=1)
        self.edge = controls.slider("Edge", "edge", low=1)
        self.cut = styled(controls.button(state, "Cut", lambda: state.toggle(self._chosen)), "cut")
        self.undo = controls.button(state, "", lambda: state.show_own(not state.shows_own))
        state.on(self.k, state.choose)
        state.on(self.edge, lambda _: redraw())

    def reset(self) -> None:
        scene = self._state.scene
        tree = scene.tree
        run = scene.run
        starts, ends = run.nearest[run.rows[tree.shown[tree.ends[scene.edge_order]]]].T
        self._edges = scene.edge_order[starts != ends]  # copies of a row cannot be parted
        self._last_k = scene.last_k
        controls.set_range(self.edge, len(self._edges), 1)

    @property
    def _chosen(self) -> int:
        return int(self._edges[self.edge.value - 1])

    def update(self) -> None:
        state = self._state
        shown = state.partition
        any_edge = bool(len(self._edges))
        self._last_k = max(self._last_k, state.k)  # which Python may set further out
        controls.set_range(self.k, max(self._last_k, shown.k), shown.k)
        is_cut = any_edge and state.scene.tree.parted(shown.labels)[self._chosen]
        self.cut.description = "Restore" if is_cut else "Cut"
        self.cut.disabled = not any_edge
        self.undo.description = "Redo my cuts" if state.own and not shown.own else "Undo my cuts"
        self.undo.disabled = state.own is None

    def drawing(self, title: str) -> Drawing:
        """The tree, cut into the partition on show, with the chosen edge shaded."""
        tree = self._state.scene.tree
        labels = self._state.partition.labels
        if not len(self._edges):
            return tree.cut(title, labels)
        name = f"edge {self.edge.value:,}, of length {number(tree.lengths[self._chosen])}"
        return tree.cut(title, labels, line(tree.lines(self._chosen), INK, 15, name, opacity=0.2))

    def click(self, chart: Chart, at: np.ndarray) -> None:
        """Restore the edge whose cross was hit, or else toggle the nearest edge within reach."""
        if not len(self._edges):
            return
        tree = self._state.scene.tree
        to_unit = chart.drawing.to_unit
        starts, ends = (to_unit(tree.xy[end]) for end in tree.ends[self._edges].T)
        along = ends - starts
        offsets = to_unit(at) - starts
        share = (offsets * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-18)
        gaps = np.hypot(*(offsets - np.clip(share, 0, 1)[:, None] * along).T)
        from_middle = np.hypot(*(offsets - along / 2).T)
        crossed = tree.parted(self._state.partition.labels)[self._edges]
        gaps = np.where(crossed & (from_middle < _REACH * 0.75), from_middle - _REACH, gaps)
        if gaps.min() <= _REACH:
            self._state.draw(lambda: setattr(self.edge, "value", int(gaps.argmin()) + 1))
            self._state.toggle(self._chosen)
