"""Several k side by side, as a part of the Stability page."""

import ipywidgets as w

from ....report.markup import paragraph, table
from ....result.segmentations import Segmentations
from ....summaries.wording import amount, percent
from ...state import State
from ...views.controls import button
from ...views.html import reveal, row, styled, text
from ...views.status import Status
from ...worker import Job, Worker
from .page import LazyChart

_OFFER = (
    "Not sure how many segments to use? Set the sizes, score and stability of each k side by side."
)


class Choices(w.Box):
    """They belong to the search, so they stay when another k is shown."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.worker = Worker(state.lock)
        self._run: object = None
        self.found: Segmentations | None = None
        self.words = text("article")
        self.button = styled(button(state, "Compare several k", self._start), "further")
        self.charts = row(
            *(LazyChart(name) for name in ("sizes", "scores", "overlaps")), kind="trio"
        )
        super().__init__(
            [self.words, self.button, Status(self.worker, state.handler(self._start)), self.charts]
        )
        styled(self, "stack", "choices")
        state.watch(self._follow)

    def _follow(self) -> None:
        if (run := self._state.scene.result.run) is not self._run:
            self.worker.forget()
            self._run = run
            self.found = None

    def draw(self) -> None:
        result = self._state.scene.result
        reveal(self.button, self.found is None)
        reveal(self.charts, self.found is not None)
        if self.found is None:
            self.words.value = paragraph(_OFFER)
            return
        self.words.value = _markup(self.found, is_share=result.method == "auto")
        for chart, drawing in zip(self.charts.children, self.found.drawings(), strict=True):
            chart.show(drawing)

    def _start(self) -> None:
        state = self._state
        result = self._state.scene.result
        n_jobs = state.shown.keywords.get("n_jobs")

        def keep(found: Segmentations) -> None:
            self.found = found
            state.draw(self.draw)

        self.worker.start(
            Job(lambda progress: result.segmentations(n_jobs=n_jobs, progress=progress), keep)
        )


def _markup(found: Segmentations, is_share: bool) -> str:
    rows = (
        [
            f"{k}, recommended" if each.recommended else str(k),
            ", ".join(f"{size:,}" for size in each.sizes),
            percent(each.score) if is_share else amount(each.score),
            amount(each.stability, 0.1),
            amount(each.weakest, 0.1),
        ]
        for k, each in found.iterrows()
    )
    heads = ["k", "Rows in each cluster", found.score_name, "Stability", "Weakest cluster"]
    return paragraph(found.verdict, "lead") + table(heads, rows)
