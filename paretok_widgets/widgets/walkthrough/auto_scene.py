"""The default method's scene. Whatever a step shows beyond the run is replayed here."""

import math
from functools import cached_property
from typing import cast

import numpy as np
import pandas as pd

from ...graph.partitions import carry_labels, nested_partitions
from ...graph.valleys import Valley, measure_valley
from ...kernels.axis import roundness
from ...methods.auto.mixtures import fit_mixtures, kmeans_partitions
from ...methods.auto.rating import Rating, rate
from ...methods.auto.steps import AutoRun
from ...methods.simulation import stream
from ...objectives.scores import centroids, sums_of_squares
from ...plots.drawing import Drawing
from ...plots.projection import covariance_ellipse, two_columns
from ...plots.scene import MAX_DRAWN, SHARE_AXIS
from ...summaries.clustering import Clustering
from .pictures import TreeView, View, frame_for
from .rescoring import upsetting
from .scenes import TURNED_AXES, CourseScene


class AutoScene(CourseScene):
    run: AutoRun

    def __init__(self, result: Clustering) -> None:
        run = cast(AutoRun, result.run)
        super().__init__(result, run.scaling.features, projected=run.scaling.axes is not None)
        self.tree = TreeView(run.tree, self.points, self.point_names, run.partitions)
        self.edge_order = np.arange(len(self.tree.edges))[::-1]
        self.hierarchy = run.search.hierarchy
        self.n_fragments = len(self.hierarchy.depths) + 1
        self._groups = self._joined()
        self.offered_ks = np.append(1, run.search.candidates.ks)

        search = run.search
        best = search.best[np.isfinite(search.scores[search.best])]
        # The best candidate of each k that has a score, the favourite first.
        self.ranking: list[int] = best[np.argsort(-search.scores[best], kind="stable")].tolist()
        leaders = search.candidates.ks[self.ranking[:2]]  # which may lie past k_max
        self.last_scored_k = int(leaders.max(initial=self.last_k))

    def _scale(self, given: np.ndarray) -> np.ndarray:
        return self.run.scaling.scale(given)

    def _joined(self) -> np.ndarray:
        """Return each fragment's group for k = 1, 2, …, in the colours of the best division."""
        nested = nested_partitions(self.hierarchy.fragments, self.hierarchy.splits)
        at_best = nested[: self.run.best_k][-1, self.hierarchy.fragments]
        names = np.arange(self.n_fragments)
        names[at_best] = self.recoloured(at_best)
        return names[nested]

    def groups(self, count: int) -> np.ndarray:
        """Return each analysed point's group when the joins have left `count`."""
        return self._groups[count - 1, self.hierarchy.fragments]

    def valley(self, k: int) -> Valley:
        """Return what was measured at the join that turns `k` groups into one fewer."""
        return measure_valley(self.run.points, self.hierarchy, k)

    def roundness(self, members: np.ndarray) -> float:
        """Return one group's roundness, of which the run keeps only a candidate's mean."""
        # Writable copies, or the kernel would be compiled again.
        return roundness(np.array(self.run.points), np.array(self.run.radius), members)

    @cached_property
    def upsetting(self) -> list[str]:
        """A few measures without which the favourite has another k."""
        return upsetting(self.run)

    def kmeans(self, k: int) -> np.ndarray:
        return self.recoloured(self.run.search.kmeans[k - 1])

    def kmeans_squares(self, last: int) -> list[float]:
        """Return k-means' sum of squares from k = 1 to `last`, which may lie past the search."""
        points = self.run.points
        return sums_of_squares(points, kmeans_partitions(points, last)).tolist()

    def mixture(self, k: int) -> np.ndarray:
        """Return the mixture that the method fits to k-means, labelled like that."""
        [labels] = fit_mixtures(self.run.points, self.run.search.kmeans[k - 1 : k])
        return carry_labels(self.kmeans(k), labels)

    def outlines(self, labels: np.ndarray) -> list[np.ndarray]:
        """Return the ellipse that a mixture's groups share, around the centre of each."""
        centres = centroids(self.all_xy, labels)
        shape = covariance_ellipse(self.all_xy - centres[labels], 2)
        return [centre + shape for centre in centres[np.unique(labels)]]

    def candidate(self, position: int) -> np.ndarray:
        return self.recoloured(self.run.search.candidates.labels[position])

    def recoloured(self, labels: np.ndarray) -> np.ndarray:
        """Number a candidate's groups like the clusters that the method keeps for as many."""
        numbers, groups = pd.factorize(labels)  # so that equal partitions get equal labels
        return carry_labels(self.run.partitions[: len(groups)][-1], numbers)

    def _reference(self, index: int) -> np.ndarray:
        return self.run.test.cloud.draw(stream(self.result.options.random_state, index))

    def reference_rating(self, index: int) -> Rating:
        """Return the parts of one simulation's rating, of which the run keeps only the total."""
        return rate(self._reference(index), self.run.test.mixtures)

    def comparison(self, index: int) -> list[Drawing]:
        """Draw the tested points and the reference set of one simulation, in the same frame."""
        ours = self.run.test.points
        theirs = self._reference(index)
        if theirs.shape[1] < ours.shape[1]:  # a line
            theirs = np.column_stack([theirs, np.zeros(len(theirs))])
        names = TURNED_AXES if ours.shape[1] > 1 else (TURNED_AXES[0], SHARE_AXIS)
        sets = {"The data": two_columns(ours), f"Reference set {index + 1}": two_columns(theirs)}
        frame = frame_for(np.vstack([*sets.values()]), names)
        drawings = []
        for title, xy in sets.items():
            shown = np.arange(0, len(xy), math.ceil(len(xy) / MAX_DRAWN))
            view = View(frame, xy[shown], shown, len(xy))
            drawings.append(view.blank(title).under(view.plain_dots()))
        return drawings
