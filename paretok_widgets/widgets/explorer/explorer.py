"""Puts the Explorer's views together."""

from typing import Any, Self

import numpy as np
import traitlets

from ..base import ResultWidget
from ..state import State
from ..views.html import reveal, row, style_sheet, styled
from ..views.status import Status
from . import pages
from .answer import Answer, KChooser
from .data_view import DataView
from .history import History
from .pages.choices import Choices
from .retry import Retry
from .scene import ExplorerScene
from .selection import Selection
from .settings import Settings
from .source import Source
from .tabs import Tabs


class Explorer(ResultWidget):
    """The answer and who the clusters are, with tabs to check, compare, reuse and download them.

    `data` and the keywords are those of `find_k`. Without data it offers an upload and examples.
    `shown`, `result`, `k`, `labels` and `selection` can be observed.
    """

    shown = traitlets.Any(
        read_only=True, help="The `Result` on the screen, at its k and with its edits."
    )
    selection = traitlets.Any(read_only=True, help="The brushed rows, as a DataFrame.")

    def __init__(self, data: Any = None, **keywords: Any) -> None:
        super().__init__(state := State(ExplorerScene), keywords)
        self.source = Source(state) if data is None else None
        self.retry = Retry(state)
        self.answer = Answer(state)
        self.history = History(state)
        self.chooser = KChooser(state, self.history.button)
        self.settings = Settings(state)
        self.data_view = DataView(state, self._select)
        self.selected = Selection(state)
        self._choices = Choices(state)
        self.tabs = Tabs(state, _pages(state, self.data_view, self.selected, self._choices))
        self._workers = [self.retry.worker, self.selected.worker, self._choices.worker]
        self._workers += [worker for page in self.tabs.pages.values() for worker in page.workers]
        self._on_close = [*self._on_close, *(worker.cancel for worker in self._workers)]

        self._tools = row(self.chooser, self.settings.toggle)
        top = [style_sheet(__package__), *filter(None, [self.source]), Status.of(state), self.retry]
        # The verdict's height changes with k, so the controls stand above it and never move.
        self._lay_out(*top, self._tools, self.settings, self.history.notice, self.answer, self.tabs)
        styled(self, "explorer")
        state.watch(self._reveal)
        self._reveal()
        if data is not None:
            self._open(data)

    def wait(self, timeout: float | None = None) -> Self:
        self.state.worker.wait(timeout)
        while busy := [worker for worker in self._workers if worker.busy]:  # one may start another
            busy[0].wait(timeout)
        with self.state.lock:  # the last of them has delivered
            return super().wait(timeout)

    def undo(self) -> Self:
        """Take back the last change of k, split, merge, name or search."""
        self.state.handler(self.history.undo)()
        return self

    def _reveal(self) -> None:
        for part in (self.answer, self.chooser, self.tabs):
            reveal(part, self.state.scene is not None)
        reveal(self._tools, self.state.scene is not None or self.source is None)

    def _select(self, positions: np.ndarray) -> None:
        self.set_trait("selection", self.state.scene.result.data.rows(positions))
        self.selected.show(positions)

    def _current(self) -> dict[str, Any]:
        scene = self.state.scene
        return {**super()._current(), "shown": scene and scene.at(self.state.k).result}

    @traitlets.default("shown")
    def _first_shown(self) -> Any:
        return self._first("shown")

    @traitlets.default("selection")
    def _first_selection(self) -> Any:
        result = self._first("result")
        return result and result.data.rows(slice(0))


def _pages(
    state: State, data_view: DataView, selection: Selection, choices: Choices
) -> list[pages.Page]:
    stability = pages.StabilityPage(state, choices)
    labels = pages.LabelsPage(state)
    findings = [
        pages.ClustersPage(state, data_view, selection),
        pages.PicturesPage(state),
        stability,
        labels,
        pages.NewRowsPage(state),
        pages.EvidencePage(state, data_view),
    ]
    downloads = pages.DownloadsPage(state, data_view, stability, labels)
    return [*findings, downloads, pages.CodePage(state, findings)]
