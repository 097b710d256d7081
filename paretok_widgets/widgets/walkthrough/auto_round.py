"""How the default method finds groups that overlap, and picks a favourite of all candidates."""

from functools import partial

import ipywidgets as w
import numpy as np

from ...graph.partitions import carry_labels
from ...methods.auto.steps import AutoRun
from ...objectives.pareto import MIN_CLOUD
from ...objectives.scores import centroids
from ...plots import charts
from ...plots.drawing import Drawing, Layer, dots
from ...plots.palette import FAINT, INK, PAPER
from ...plots.projection import covariance_ellipse
from ...plots.scene import SHARE_AXIS
from ..views import controls
from .auto_scene import AutoScene
from .step import K, Moves, Page, Step, count_up


class _CandidateStep(Step[AutoScene, AutoRun]):
    """Has a k of its own, since a candidate need not be the partition that is kept."""

    def build(self) -> list[w.Widget]:
        self._k = self.redrawing(controls.slider("Groups, k", "round", low=2))
        return [self._k]

    def span(self) -> tuple[int, int]:
        """Return the largest k, and the one to start at."""
        return len(self.run.search.kmeans), self.scene.result.k

    def reset(self) -> None:
        self._most, start = self.span()
        self._start = max(min(start, self._most), 2)
        controls.set_range(self._k, self._most, self._start)

    def moves(self) -> Moves:
        return count_up(partial(setattr, self._k, "value"), 2, self._start)

    @property
    def k(self) -> int:
        return min(self._k.value, self._most)

    def panel(self, title: str, labels: np.ndarray | None) -> Drawing:
        view = self.scene.view
        if labels is None:
            return view.blank(f"{title}: none").under(view.plain_dots(FAINT))
        drawing = view.coloured(title, labels)
        k = len(np.unique(labels))
        warning = f"k = {k} is not the answer. " * (k != self.scene.result.k)
        return drawing._replace(note=(warning + drawing.note).strip())

    def kmeans_panel(self) -> Drawing:
        labels = self.scene.kmeans(self.k)
        centres = centroids(self.scene.all_xy, labels)[np.unique(labels)]
        drawing = self.panel("By k-means", labels)
        return drawing.under(dots(centres, PAPER, 13), dots(centres, INK, 9, "centre"))


def _moved(before: np.ndarray, after: np.ndarray) -> str:
    count = np.count_nonzero(before != after)
    return f"<b>{f'{count:,}' if count else 'none'}</b> of the {len(before):,} points"


class KMeans(_CandidateStep):
    title = "Try round groups too"

    def page(self) -> Page:
        scene, k = self.scene, self.k
        kmeans = scene.kmeans(k)
        joined = carry_labels(kmeans, scene.groups(k)) if k <= scene.n_fragments else None
        prose = (
            "Groups that overlap have hardly a valley between them, so a second way is tried. On "
            f"the right, each point goes to the nearest of {K} centres, and each centre moves to "
            "the mean of its points, over and over. This is <dfn>k-means</dfn>. It suits round "
            "groups, which crowd around a centre, and can cut through bent ones. "
        )
        if joined is None:
            prose += f"The joins have too few fragments for {K} = {k}."
        else:
            prose += f"Compared with the joins, it moves {_moved(joined, kmeans)}."
        return Page([self.panel("By the joins", joined), self.kmeans_panel()], prose)


class Mixture(_CandidateStep):
    title = "Let the groups stretch"

    def page(self) -> Page:
        scene, labels = self.scene, self.scene.mixture(self.k)
        mixture = self.panel("By a mixture", labels)
        if SHARE_AXIS not in scene.point_names:
            groups = (scene.all_xy[labels == label] for label in np.unique(labels))
            outlines = [covariance_ellipse(xy, 2) for xy in groups if len(xy) >= MIN_CLOUD]
            mixture = mixture.under(Layer("line", outlines, [INK] * len(outlines), 1, "outline"))
        prose = (
            "On the right each group is fitted as a normal distribution, which may be stretched, "
            "and each point goes to the likeliest. This is a <dfn>mixture</dfn>. Starting from "
            f"k-means, it moves {_moved(scene.kmeans(self.k), labels)}. The partitions from joins, "
            "k-means and mixtures are the method’s <dfn>candidates</dfn>."
        )
        if self.run.search.has_plain_shapes:
            aside = "Here the valleys are so plain that the method fits no mixture itself."
        else:
            aside = f"To save time, the method fits mixtures only for a few promising {K}."
        aside += f" It keeps one partition for each {K}, which the next stage scores."
        return Page([self.kmeans_panel(), mixture], prose, aside)


class Favourite(_CandidateStep):
    title = "Pick the most promising"

    def span(self) -> tuple[int, int]:
        search = self.run.search
        return max(search.merits, default=1), search.k

    def page(self) -> Page:
        scene, search, k = self.scene, self.run.search, self.k
        prose = (
            "The front does not say which of its partitions is best. So candidates get one overall "
            "mark, their <dfn>merit</dfn>, for tight groups, low connectivity, even sizes and deep "
            "valleys. "
        )
        if search.winner:
            best = search.finalists.get(k)
            labels = best.labels if best else None
            prose += f"Here <b>{K} = {search.k}</b> has the highest, and is "
        else:
            labels = scene.groups(k) if k == search.k else None
            prose += f"{self._why_valleys()} They point to <b>{K} = {search.k}</b>, which is "
        prose += "the <dfn>favourite</dfn>. Even data without clusters can have one."
        ks = np.arange(2, max(self._most + 2, 6))
        merits = np.array([100 * search.merits.get(each, 0) for each in ks.tolist()])
        chart = charts.stems(
            "Merit by k", "% of the best", ks, merits, k, merits == 0, "not marked"
        )
        if not search.winner:
            depths = scene.hierarchy.depths[: len(ks)]
            chart = charts.stems("The valleys again", "Depth", ks[: len(depths)], depths, k)
        shown = self.panel(
            f"The best at k = {k}", labels if labels is None else scene.recoloured(labels)
        )
        aside = (
            f"To save time, only a few promising {K} are marked. A candidate can also be dropped "
            "for ignoring a deep valley, or for cutting where there is none."
        )
        return Page([shown, chart], prose, aside * bool(search.winner))

    def _why_valleys(self) -> str:
        if self.run.search.has_plain_shapes:
            return (
                "But merit suits groups that crowd around a centre. These do not, and have plain "
                "valleys between them, so the valleys decide."
            )
        return "But merit suits round groups, and none fit here, so the valleys decide."
