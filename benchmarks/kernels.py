"""Time the hand-written kernels beside scipy and scikit-learn, on one core.

python -m benchmarks.kernels

Each cell is the library's time over ours. A kernel that does not win clearly should be deleted.
"""

import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

from paretok_widgets.graph.neighbours import find_neighbours
from paretok_widgets.graph.tree import array_tree
from paretok_widgets.kernels.forest import components
from paretok_widgets.methods.auto import measures, mixtures
from paretok_widgets.objectives.scores import centroids, sums_of_squares

from .speed import clouds
from .timing import Job, seconds

SIZES = (150, 4), (400, 10), (1_500, 2), (1_500, 50)
KS = range(2, 13)


def contests(points: np.ndarray) -> Iterator[tuple[str, Job, Job]]:
    """Yield a name, our way and the library's way of doing one job."""
    n, neighbours = len(points), find_neighbours(points, 10)
    stack = mixtures.kmeans_partitions(points, KS[-1])[1:]
    wards = mixtures._ward_partitions(points, KS[-1])[1:]
    edges = array_tree(points).edges[:-20]

    def scipy_ward() -> list[np.ndarray]:
        merges = linkage(points, "ward")
        return [fcluster(merges, k, "maxclust") for k in KS]

    def sklearn_kmeans() -> None:
        scipy_ward()
        for k, labels in zip(KS, wards, strict=True):
            KMeans(k, init=centroids(points, labels), max_iter=30, tol=0).fit(points)

    def sklearn_mixtures() -> None:
        for k, labels in zip(KS, stack, strict=True):
            start = {"means_init": centroids(points, labels), "init_params": "random_from_data"}
            GaussianMixture(k, covariance_type="tied", max_iter=30, **start).fit_predict(points)

    def pandas_squares() -> None:
        frame = pd.DataFrame(points)
        for labels in stack:
            np.square(points - frame.groupby(labels).transform("mean").to_numpy()).sum()

    def our_neighbours() -> None:
        find_neighbours(points, 10)

    yield "neighbours, scipy's tree", our_neighbours, lambda: KDTree(points).query(points, 11)
    brute = NearestNeighbors(n_neighbors=10, algorithm="brute")
    yield "neighbours, brute force", our_neighbours, lambda: brute.fit(points).kneighbors()
    yield "spanning tree", lambda: array_tree(points, neighbours), lambda: linkage(points, "single")
    yield (
        "connected parts",
        lambda: components(edges, n),
        lambda: connected_components(coo_array((np.ones(len(edges)), edges.T), (n, n)), False),
    )
    yield "Ward", lambda: mixtures._ward_partitions(points, KS[-1]), scipy_ward
    yield "Ward and k-means", lambda: mixtures.kmeans_partitions(points, KS[-1]), sklearn_kmeans
    yield "mixtures", lambda: mixtures.fit_mixtures(points, stack), sklearn_mixtures
    yield "sums of squares", lambda: sums_of_squares(points, stack), pandas_squares
    yield (
        "Rand indices",
        lambda: measures._agreement(stack, stack),
        lambda: [adjusted_rand_score(a, b) for a in stack for b in stack],
    )


def main() -> None:
    ratios: dict[str, dict[str, float]] = {}
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for n, dim in SIZES:
            column = ratios[f"{n:,} × {dim}"] = {}
            for name, ours, theirs in contests(clouds(n, dim)[0]):
                ours(), theirs()  # warm up
                column[name] = seconds(theirs) / seconds(ours)
    print(pd.DataFrame(ratios).round(1).to_string())


if __name__ == "__main__":
    main()
