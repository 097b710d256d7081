"""The controls that split, merge and rename the clusters on show."""

from collections.abc import Callable

import ipywidgets as w

from ...methods.simulation import Progress
from ...report.markup import paragraph
from ...result import Result
from ..state import State
from ..views.controls import button, set_options
from ..views.html import hint, reveal, row, styled
from ..views.status import Status
from ..views.words import without_code
from ..worker import Job, Worker
from .scene import ExplorerScene

_MOST_PARTS = 8


class Editor(w.Box):
    """Each edit runs in the background, and its outcome replaces the result."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.worker = Worker(state.lock)
        self.cluster = w.Dropdown(description="Split cluster")
        counts = [(f"{n} parts", n) for n in range(2, _MOST_PARTS + 1)]
        self.parts = w.Dropdown(description="into", options=[("its own groups", 0), *counts])
        self.pair = w.Dropdown(description="Merge cluster"), w.Dropdown(description="with")
        self.split = button(state, "Split", self._split)
        self.merge = button(state, "Merge", self._merge)
        self.message = hint()
        splitting = row(self.cluster, self.parts, self.split, kind="edit")
        merging = row(*self.pair, self.merge, kind="edit")
        status = Status(self.worker, state.handler(lambda: self.worker.start(self._job)))
        super().__init__([splitting, merging, status, self.message])
        styled(self, "stack", "editor")

    def draw(self) -> None:
        k = self._state.k
        options = [(str(label), label) for label in range(k)]
        for menu, usual in ((self.cluster, 0), *zip(self.pair, (0, 1), strict=True)):
            set_options(menu, options, min(usual if menu.value is None else menu.value, k - 1))
        if self.pair[0].value == self.pair[1].value and k > 1:
            self.pair[1].value = (self.pair[0].value + 1) % k
        self._say("")
        reveal(self, k > 1)

    def rename(self, cluster: int, name: str) -> None:
        """Unlike the other edits it keeps the k on show, and all that was worked out for it."""
        state = self._state
        scene = self._state.scene
        names = scene.at(state.k).result.rename({cluster: name}).given_names
        state.show(scene.renamed(names, state.k), state.k)

    def _split(self) -> None:
        cluster = self.cluster.value
        parts = self.parts.value or None
        n_jobs = self._state.shown.keywords.get("n_jobs")
        self._start(
            lambda shown, progress: shown.split(cluster, parts, n_jobs=n_jobs, progress=progress)
        )

    def _merge(self) -> None:
        if len(clusters := {menu.value for menu in self.pair}) < 2:
            return self._say("Choose two different clusters to merge.")
        return self._start(lambda shown, _: shown.merge(clusters))

    def _start(self, edit: Callable[[Result, Progress], Result]) -> None:
        shown = self._state.scene.at(self._state.k).result
        self._say("")
        self._job = Job(lambda progress: ExplorerScene(edit(shown, progress)), self._show)
        self.worker.start(self._job)

    def _show(self, scene: ExplorerScene) -> None:
        if scene.result.k != self._state.k:
            self._state.show(scene, scene.result.k)
        else:
            cluster, inner = scene.result.steps[-1]
            self._say(f"Cluster {cluster} stays whole. {without_code(inner.verdict)}")

    def _say(self, words: str) -> None:
        self.message.value = paragraph(words)
        reveal(self.message, bool(words))
