"""Who is in each cluster, where they lie, and what sets them apart."""

import ipywidgets as w

from ....methods.simulation import Progress
from ....report.markup import paragraph
from ...state import State
from ...views.controls import button, set_options
from ...views.html import flag, hint, reveal, row, styled, text
from ...views.status import Status
from ...worker import Job, Worker
from ..data_view import DataView
from ..scene import ExplorerScene, Segments, SplitStep
from .page import Page

_MOST_PARTS = 8
_ONE_CLUSTER, _DIVIDE = "All rows are in one cluster.", " Press + above to divide them by hand."


class ClustersPage(Page):
    title = "Clusters"

    def __init__(self, state: State, data_view: DataView) -> None:
        super().__init__(state)
        self.portraits, self.profile = text("article", "portraits"), text("article", "profile")
        self.splitter = Splitter(state)
        self.workers.append(self.splitter.worker)
        words = row(self.status, self.portraits, kind="stack")
        picture = row(data_view, self.splitter, kind="stack")
        self.children = [row(words, picture, kind="pair"), self.profile]

    def draw(self) -> None:
        segments = self.segments
        self.splitter.draw()
        if segments.profile:
            self._write(segments)
        else:
            flag(self, "outdated", True)
            self.start(lambda _: segments.describe(), self._write)

    def code(self) -> list[str]:
        return ["descriptions = result.describe()", "profile = result.profile()"]

    def _write(self, segments: Segments) -> None:
        alone = paragraph(_ONE_CLUSTER + _DIVIDE * (segments.result.largest_k > 1))
        self.portraits.value, self.profile.value = segments.portraits or alone, segments.profile
        flag(self, "outdated", False)


class Splitter(w.Box):
    """Clusters one cluster again. The outcome replaces the result, unless it stays whole."""

    def __init__(self, state: State) -> None:
        self._state, self.worker = state, Worker(state.lock)
        self.cluster = w.Dropdown(description="Split cluster")
        counts = [(f"{n} parts", n) for n in range(2, _MOST_PARTS + 1)]
        self.parts = w.Dropdown(description="into", options=[("its own groups", 0), *counts])
        self.button, self.message = button(state, "Split", self._start), hint()
        choices = row(self.cluster, self.parts, self.button, kind="splitter")
        super().__init__([choices, Status(self.worker, state.handler(self._start)), self.message])
        styled(self, "stack")

    def draw(self) -> None:
        k = self._state.k
        chosen = min(self.cluster.value or 0, k - 1)
        set_options(self.cluster, [(str(label), label) for label in range(k)], chosen)
        self._say("")
        reveal(self, k > 1)

    def _start(self) -> None:
        state = self._state
        step = SplitStep(state.scene, state.k, self.cluster.value, self.parts.value or None)
        shown = state.scene.at(state.k).result
        n_jobs = state.shown.keywords.get("n_jobs")

        def split(progress: Progress) -> ExplorerScene:
            result = shown.split(step.cluster, step.parts, n_jobs=n_jobs, progress=progress)
            return ExplorerScene(result, step)

        self._say("")
        self.worker.start(Job(split, self._show))

    def _show(self, scene: ExplorerScene) -> None:
        if scene.result.k > self._state.k:
            self._state.show(scene, scene.result.k)
        else:
            cluster, inner = scene.result.steps[-1]
            self._say(f"Cluster {cluster} stays whole. {inner.verdict}")

    def _say(self, words: str) -> None:
        self.message.value = paragraph(words)
        reveal(self.message, bool(words))
