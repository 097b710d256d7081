"""What the steps about the default method's candidates share."""

from functools import partial

import ipywidgets as w
import numpy as np

from ...methods.auto.candidates import CUT, MIXTURE
from ...methods.auto.segments import HALVED, KMEANS, TOPPED_UP
from ...methods.auto.steps import AutoRun
from ...plots.drawing import Drawing
from ...plots.palette import FAINT
from ..views import controls
from .auto_scene import AutoScene
from .step import K, Moves, Step, count_up

ORIGINS = {
    CUT: "the joins",
    KMEANS: "k-means",
    MIXTURE: "a mixture",
    HALVED: "halving a group",
    TOPPED_UP: "filling up k-means",
}


def origin(run: AutoRun, candidate: int) -> str:
    return ORIGINS[run.search.candidates.kinds[candidate]]


def partition_panel(scene: AutoScene, title: str, labels: np.ndarray | None) -> Drawing:
    view = scene.view
    if labels is None:
        return view.blank(f"{title}: none").under(view.plain_dots(FAINT))
    drawing = view.coloured(title, labels)
    k = len(np.unique(labels))
    if k == scene.result.k:
        return drawing
    return drawing._replace(note=f"k = {k} is not the answer. {drawing.note}".strip())


def candidate_panel(scene: AutoScene, candidate: int) -> Drawing:
    title = f"k = {scene.run.search.candidates.ks[candidate]}, from {origin(scene.run, candidate)}"
    return partition_panel(scene, title, scene.candidate(candidate))


class CandidateStep(Step[AutoScene, AutoRun]):
    """Has a k of its own, since a candidate need not be the partition that is kept."""

    label = "Groups, k"

    def build(self) -> list[w.Widget]:
        self._k = self.redrawing(controls.slider(self.label, "round", low=2))
        return [self._k]

    def span(self) -> tuple[int, int]:
        """Return the largest k, and the one to start at."""
        return min(self.scene.last_k, len(self.run.search.kmeans)), self.scene.result.k

    def reset(self) -> None:
        self._most, start = self.span()
        self._start = max(min(start, self._most), 2)
        controls.set_range(self._k, self._most, self._start)

    def moves(self) -> Moves:
        return count_up(partial(setattr, self._k, "value"), 2, self._start)

    @property
    def k(self) -> int:
        return min(self._k.value, self._most)


class ScoredStep(CandidateStep):
    """Shows the best of the shortlist at the slider's k, or else at the nearest k that has any."""

    @property
    def applies(self) -> bool:
        return bool(self.scene.ranking)

    def span(self) -> tuple[int, int]:
        return self.scene.last_scored_k, self.run.search.k

    @property
    def pool(self) -> np.ndarray:
        return np.flatnonzero(self.run.search.candidates.shortlisted)

    @property
    def shown(self) -> int:
        search = self.run.search
        pool = self.pool
        distances = np.abs(search.candidates.ks[pool] - self.k)
        return int(pool[np.lexsort((-search.scores[pool], distances))[0]])

    @property
    def instead(self) -> str:
        k = self.run.search.candidates.ks[self.shown]
        if k == self.k:
            return ""
        return f"The shortlist has none to show at {K} = {self.k}, so this is {K} = {k}. "
