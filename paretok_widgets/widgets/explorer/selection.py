"""The rows that were selected on the chart, to look at and to download."""

import ipywidgets as w
import numpy as np

from ...report.markup import paragraph, table
from ...result import Result
from ...summaries.wording import counted
from ...tables.export import some_rows
from ..state import State
from ..views.html import reveal, styled, text
from ..views.status import Status
from ..worker import Job, Worker
from .exporting import file_name, stem_of, table_link

_SHOWN_ROWS = 10
_SHOWN_COLUMNS = 20


class Selection(w.Box):
    def __init__(self, state: State) -> None:
        self._state = state
        self.worker = Worker(state.lock)
        self._positions = np.empty(0, int)
        self.words = text("article", "selection")
        super().__init__([Status(self.worker, state.handler(self._draw)), self.words])
        styled(self, "stack")
        state.watch(self._draw)
        reveal(self, False)

    def show(self, positions: np.ndarray) -> None:
        self._positions = positions
        self._draw()

    def _draw(self) -> None:
        state = self._state
        positions = self._positions
        self.worker.forget()
        self.words.value = ""
        reveal(self, bool(len(positions)))
        if len(positions):
            result = state.scene.at(state.k).result
            stem = stem_of(result.data, state.shown.origin)
            write = lambda markup: setattr(self.words, "value", markup)  # noqa: E731
            self.worker.start(Job(lambda _: _markup(result, positions, stem), write))


def _markup(result: Result, positions: np.ndarray, stem: str) -> str:
    data = result.data
    first = positions[:_SHOWN_ROWS]
    name = file_name(f"{stem}-selected", result, data.cells.format)
    rows = some_rows(data.cells, positions)
    labels = result.labels[positions]
    link, note = table_link(
        f"The {counted(len(positions), 'selected row')}", name, result, rows, labels, {}
    )
    cells = data.rows(first).drop(columns=data.name_column or []).iloc[:, :_SHOWN_COLUMNS]
    lines = zip(data.row_names(first), labels, cells.itertuples(index=False), strict=False)
    shown = table(
        ["Row", "Cluster", *cells], ([name, label, *map(_cell, row)] for name, label, row in lines)
    )
    rest = f"These are the first {len(first)}." if len(first) < len(positions) else ""
    return link + note + shown + paragraph(rest, "hint")


def _cell(value: object) -> str:
    return f"{value:.7g}".replace("nan", "–") if isinstance(value, float) else str(value)
