"""How the default method finds groups that overlap."""

import numpy as np

from ... import tuning
from ...graph.partitions import carry_labels
from ...objectives.scores import centroids
from ...plots.drawing import Drawing, Layer, dots
from ...plots.palette import INK, PAPER
from ...plots.scene import SHARE_AXIS
from .candidate_steps import CandidateStep, origin, partition_panel
from .step import K, Page


class _RoundStep(CandidateStep):
    def kmeans_panel(self) -> Drawing:
        labels = self.scene.kmeans(self.k)
        centres = centroids(self.scene.all_xy, labels)[np.unique(labels)]
        drawing = partition_panel(self.scene, "By k-means", labels)
        return drawing.under(dots(centres, PAPER, 13), dots(centres, INK, 9, "centre"))


def _moved(before: np.ndarray, after: np.ndarray) -> str:
    count = np.count_nonzero(before != after)
    return f"<b>{f'{count:,}' if count else 'none'}</b> of the {len(before):,} points"


def _within(drawing: Drawing, curve: np.ndarray) -> np.ndarray:
    """Break a curve where it leaves the frame."""
    inside = (curve == curve.clip(*drawing.corners)).all(axis=1, keepdims=True)
    return np.where(inside, curve, np.nan)


class KMeans(_RoundStep):
    title = "Try round groups too"

    def page(self) -> Page:
        scene = self.scene
        k = self.k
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
        return Page([partition_panel(scene, "By the joins", joined), self.kmeans_panel()], prose)


class Mixture(_RoundStep):
    title = "Let the groups stretch"

    def span(self) -> tuple[int, int]:
        most, start = super().span()
        return min(most, tuning.FEW_CLUSTERS), start

    def page(self) -> Page:
        scene = self.scene
        labels = self.scene.mixture(self.k)
        mixture = partition_panel(scene, "By a mixture", labels)
        if SHARE_AXIS not in scene.point_names:
            outlines = [_within(mixture, each) for each in scene.outlines(labels)]
            mixture = mixture.under(Layer("line", outlines, [INK] * len(outlines), 1, "outline"))
        prose = (
            "On the right the groups are fitted as normal distributions that share one shape, "
            "which may be stretched. Each point goes to the likeliest. This is a "
            f"<dfn>mixture</dfn>. Starting from k-means, it moves "
            f"{_moved(scene.kmeans(self.k), labels)}. The partitions from joins, k-means and "
            "mixtures are the method’s <dfn>candidates</dfn>."
        )
        aside = (
            f"For each {K} up to {tuning.FEW_CLUSTERS}, one mixture starts from k-means and one "
            "from the joins. "
        )
        if scene.ranking:
            winner = origin(self.run, scene.ranking[0])
            aside += f"The next stage picks one candidate, and here it comes from {winner}."
        return Page([self.kmeans_panel(), mixture], prose, aside)
