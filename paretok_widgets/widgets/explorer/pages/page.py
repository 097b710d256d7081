"""What the pages have in common: a background job, and knowing when they are out of date."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from ....methods.simulation import Progress
from ....plots.drawing import Drawing
from ...state import State
from ...views.chart import Chart
from ...views.html import styled
from ...views.status import Status
from ...worker import Job, Worker
from ..scene import Segments


class Page(w.Box):
    """A job goes on while another tab is open, and is dropped when the clusters change."""

    title: str

    def __init__(self, state: State) -> None:
        self.state = state
        self.worker = Worker(state.lock)
        self.workers = [self.worker]
        self.status = Status(self.worker, state.handler(lambda: self.worker.start(self._job)))
        self._current = False
        super().__init__()
        styled(self, "stack", "page")

    @property
    def segments(self) -> Segments:
        return self.state.scene.at(self.state.k)

    def draw(self) -> None:
        """Show the clusters on show, at once or by calling `start`."""
        raise NotImplementedError

    def code(self) -> list[str]:
        """Return the lines that give what this page has worked out, from a `result`."""
        return []

    def start(self, compute: Callable[[Progress], Any], deliver: Callable[[Any], None]) -> None:
        self._job = Job(compute, lambda outcome: self.state.draw(lambda: deliver(outcome)))
        self.worker.start(self._job)

    def visit(self) -> None:
        if not self._current:
            self._current = True
            self.draw()

    def outdate(self) -> None:
        self._current = False
        for worker in self.workers:
            worker.forget()

    def redraw(self) -> None:
        self.outdate()
        self.state.draw(self.visit)


class LazyChart(w.Box):
    """A chart that is made when it first has something to show, so that the first page is quick."""

    def __init__(self, name: str, shape: str = "square") -> None:
        self._kind = name, shape
        self._chart: Chart | None = None
        super().__init__()
        styled(self, "stack")

    def show(self, drawing: Drawing) -> None:
        if self._chart is None:
            self._chart = Chart(*self._kind)
            self.children = [self._chart]
        self._chart.show(drawing)
