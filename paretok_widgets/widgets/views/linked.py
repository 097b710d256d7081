"""The Pareto front over the evidence by k. A click on either chooses a k."""

import ipywidgets as w
import numpy as np

from ...plots import charts
from ..state import State
from .chart import Chart
from .html import styled


class LinkedCharts(w.Box):
    def __init__(self, state: State) -> None:
        self._state = state
        self.front = Chart("front", "wide")
        self.evidence = Chart("evidence", "wide")
        super().__init__([self.front, self.evidence])
        styled(self, "stack")
        self.front.on_click(state.handler(self._pick))
        self.evidence.on_click(state.handler(lambda at: state.choose(round(at[0]))))
        state.watch(self._update)

    def _update(self) -> None:
        if self._state.scene is not None:
            result = self._state.scene.result
            k = self._state.k
            self.front.show(charts.front(result, k))
            self.evidence.show(charts.evidence(result, k))

    def _pick(self, at: np.ndarray) -> None:
        result = self._state.scene.result
        near = charts.window(result, self._state.k)
        if near.any():
            self._state.choose(result.run.ks[self.front.nearest(at, result.run.objectives[near])])
