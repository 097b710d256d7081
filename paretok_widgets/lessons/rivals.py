"""Four common ways to choose k, in their textbook form, beside `find_k`.

Each takes points of shape (n, d) and returns labels.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score
from threadpoolctl import threadpool_limits

from ..api import find_k
from ..methods.thesis.reference import bounding_box

K_MAX = 10
_GAP_REFERENCES = 10
_SMALLEST_CLUSTER = 15


def _k_means(points: np.ndarray) -> list[KMeans]:
    """Fit k = 1…K_MAX on one thread: on such small data, more only wait for each other."""
    with threadpool_limits(1):
        return [KMeans(k, n_init=3, random_state=0).fit(points) for k in range(1, K_MAX + 1)]


def _log_inertias(fits: list[KMeans]) -> np.ndarray:
    return np.log([fit.inertia_ for fit in fits])


def elbow(points: np.ndarray) -> np.ndarray:
    """k-means, at the k whose sum of squares lies farthest below the chord of the curve."""
    fits = _k_means(points)
    curve = np.array([fit.inertia_ for fit in fits])
    return fits[(np.linspace(curve[0], curve[-1], K_MAX) - curve).argmax()].labels_


def silhouette(points: np.ndarray) -> np.ndarray:
    """k-means, at the k ≥ 2 with the largest mean silhouette (Rousseeuw, 1987)."""
    partitions = [fit.labels_ for fit in _k_means(points)[1:]]
    return max(partitions, key=lambda labels: silhouette_score(points, labels))


def gap(points: np.ndarray) -> np.ndarray:
    """k-means, at the first k whose gap is within a standard error of the next.

    After Tibshirani, Walther and Hastie (2001), with their box on the principal axes.
    """
    fits = _k_means(points)
    box = bounding_box(points)
    rng = np.random.default_rng(0)
    references = [box.fill(len(points), rng) for _ in range(_GAP_REFERENCES)]
    simulated = np.array([_log_inertias(_k_means(reference)) for reference in references])
    gaps = simulated.mean(axis=0) - _log_inertias(fits)
    errors = simulated.std(axis=0) * np.sqrt(1 + 1 / _GAP_REFERENCES)
    enough = np.r_[gaps[:-1] >= gaps[1:] - errors[1:], True]
    return fits[enough.argmax()].labels_


def hdbscan(points: np.ndarray) -> np.ndarray:
    """scikit-learn's HDBSCAN with clusters of at least 15 points. It labels noise -1.

    Its mutual reachability distances often tie, and scikit-learn orders them with a sort that
    breaks ties differently on each kind of processor. So it is handed those distances ready
    made, with the ties broken by row order.
    """
    distances = squareform(pdist(points))
    core = np.sort(distances, axis=1)[:, _SMALLEST_CLUSTER - 1]
    reach = squareform(np.maximum(distances, np.maximum.outer(core, core)), checks=False)
    untied = squareform(reach * (1 + 1e-12 * np.arange(len(reach))))
    model = HDBSCAN(_SMALLEST_CLUSTER, min_samples=1, metric="precomputed", copy=True)
    return model.fit_predict(untied)


def paretok(points: np.ndarray) -> np.ndarray:
    """`find_k` with no parameters."""
    return find_k(points, progress=False).labels


METHODS: Mapping[str, Callable[[np.ndarray], np.ndarray]] = {
    "elbow": elbow,
    "silhouette": silhouette,
    "gap": gap,
    "HDBSCAN": hdbscan,
    "paretok": paretok,
}


def count_clusters(labels: np.ndarray) -> int:
    """Count the clusters apart from noise. Nothing but noise counts as one: no structure."""
    return max(len(set(labels.tolist()) - {-1}), 1)


class Contest:
    """Every method on every data set, given as name → (points, true labels)."""

    def __init__(self, sets: Mapping[str, tuple[Any, np.ndarray]]) -> None:
        self._points = {name: np.asarray(points, float) for name, (points, _) in sets.items()}
        self.labels = {
            name: {"truth": truth} | {m: run(self._points[name]) for m, run in METHODS.items()}
            for name, (_, truth) in sets.items()
        }

    @property
    def k(self) -> pd.DataFrame:
        """The number of clusters, by data set and method."""
        return self._table(lambda _, labels: count_clusters(labels))

    @property
    def agreement(self) -> pd.DataFrame:
        """The adjusted Rand index against the truth: 1 is the same partition, 0 is chance."""
        return self._table(adjusted_rand_score).drop(columns="truth").round(2) + 0.0  # not -0.0

    @property
    def losses(self) -> pd.DataFrame:
        """The data sets on which `find_k` misses the true k, with the rivals that find it."""
        k = self.k
        right = k[list(METHODS)].eq(k["truth"], axis="index")
        winners = right.apply(lambda row: ", ".join(row.index[row]) or "none", axis="columns")
        return k[["truth", "paretok"]].assign(**{"found by": winners})[~right["paretok"]]

    def panels(self, *names: str) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """Return a `gallery` row for each named data set: the truth, then each method."""
        panels = {}
        for name in names:
            for method, labels in self.labels[name].items():
                title = f"{name}\n{method}: k = {count_clusters(labels)}"
                panels[title] = self._points[name], labels
        return panels

    def _table(self, measure: Callable[[np.ndarray, np.ndarray], float]) -> pd.DataFrame:
        rows = {
            name: {method: measure(found["truth"], labels) for method, labels in found.items()}
            for name, found in self.labels.items()
        }
        return pd.DataFrame.from_dict(rows, orient="index")
