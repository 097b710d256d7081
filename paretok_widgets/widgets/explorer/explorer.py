"""Puts the Explorer's views together."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import traitlets

from ...plots.drawing import Drawing
from ..base import ResultWidget
from ..state import State
from ..views import controls
from ..views.html import reveal, row, styled
from ..views.linked import LinkedCharts
from ..views.status import Status, verdict_view
from .columns import ColumnPicker
from .data_view import DataView
from .details import Details
from .retry import Retry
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
        self.columns = ColumnPicker(state)
        self.source = Source(state) if data is None else None
        self.retry = Retry(state)
        self._workers = (self.retry.worker, self.details.worker)
        self._on_close = [*self._on_close, *(worker.cancel for worker in self._workers)]

        menus = row(
            controls.method_menu(state), controls.scale_menu(state), controls.metric_menu(state)
        )
        settings = row(menus, row(controls.k_slider(state)), self.columns, kind="stack")
        self._tools = styled(settings, "tools")
        self._body = row(row(self.data_view, self.linked, kind="main"), self.details, kind="stack")
        top = [self.source] if self.source else []
        verdict = verdict_view(state, notes=True)
        self._lay_out(*top, Status.of(state), self.retry, verdict, self._tools, self._body)
        state.watch(self._reveal)
        self._reveal()
        if data is not None:
            self._open(data)

    def wait(self, timeout: float | None = None) -> Self:
        for worker in (self.state.worker, *self._workers):
            worker.wait(timeout)
        return super().wait(timeout)

    def _reveal(self) -> None:
        reveal(self._body, self.state.scene is not None)
        reveal(self._tools, self.state.scene is not None or self.source is None)

    def _select(self, positions: np.ndarray) -> None:
        self.set_trait("selection", self.state.scene.result.data.frame.iloc[positions])

    @traitlets.default("selection")
    def _first_selection(self) -> Any:
        result = self._first("result")
        return result and result.data.frame.iloc[:0]

    def _drawings(self) -> Sequence[Drawing]:
        return [chart.drawing for chart in (self.data_view.chart, *self.linked.charts)]
