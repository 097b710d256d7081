"""Puts the Explorer's views together."""

from collections.abc import Sequence
from typing import Any, Self

import ipywidgets as w
import numpy as np
import traitlets

from ...plots.drawing import Drawing
from ..base import ResultWidget
from ..state import Request, State
from ..views import controls
from ..views.html import reveal, row, styled
from ..views.linked import LinkedCharts
from ..views.status import Status, verdict_view
from .data_view import DataView
from .details import Details
from .scene import ExplorerScene
from .source import Source


class Explorer(ResultWidget):
    """The data, the Pareto front and the evidence by k, linked, with profiles and downloads.

    `data` and the keywords are those of `find_k`. Without data it offers an upload and examples.
    `result`, `k`, `labels` and `selection` can be observed.
    """

    selection = traitlets.Any(read_only=True, help="The brushed rows, as a DataFrame.")

    def __init__(self, data: Any = None, **keywords: Any) -> None:
        super().__init__(state := State(ExplorerScene), keywords)
        self.data_view = DataView(state, self._select)
        self.linked = LinkedCharts(state)
        self.details = Details(state, self.data_view)
        self._on_close = [*self._on_close, self.details.worker.cancel]
        self.columns = styled(w.SelectMultiple(description="Columns", rows=3), "columns")
        self.columns.tooltip = "Hold Ctrl or ⌘ to add or remove a column"
        state.on(self.columns, lambda names: state.configure(columns=list(names)))
        state.watch_request(self._show_columns)
        self.source = Source(state) if data is None else None

        menus = row(controls.method_menu(state), controls.scale_menu(state))
        settings = styled(row(menus, row(controls.k_slider(state)), kind="stack"), "grow")
        self._tools = styled(row(settings, self.columns), "tools")
        self._body = row(row(self.data_view, self.linked, kind="main"), self.details, kind="stack")
        top = [self.source] if self.source else []
        self._lay_out(
            *top, verdict_view(state, notes=True), self._tools, Status.of(state), self._body
        )
        state.watch(self._reveal)
        self._reveal()
        if data is not None:
            self._open(data)

    def wait(self, timeout: float | None = None) -> Self:
        super().wait(timeout)
        self.details.worker.wait(timeout)
        return self

    def _reveal(self) -> None:
        reveal(self._body, self.state.scene is not None)
        reveal(self._tools, self.state.scene is not None or self.source is None)

    def _show_columns(self, _: Request) -> None:
        state = self.state
        if state.scene is None or state.worker.busy:
            return
        table = state.scene.result.data
        usable = {*state.scene.usable_columns, *state.shown.data.columns}
        with self.columns.hold_sync():
            self.columns.options = [name for name in table.frame if name in usable]
            self.columns.value = table.columns

    def _select(self, positions: np.ndarray) -> None:
        self.set_trait("selection", self.state.scene.result.data.frame.iloc[positions])

    @traitlets.default("selection")
    def _first_selection(self) -> Any:
        result = self._first("result")
        return result and result.data.frame.iloc[:0]

    def _drawings(self) -> Sequence[Drawing]:
        return [chart.drawing for chart in (self.data_view.chart, *self.linked.charts)]
