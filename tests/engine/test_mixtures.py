"""k-means and mixtures, against scikit-learn."""

import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from benchmarks import tables
from paretok_widgets.methods.auto.mixtures import fit_mixtures, kmeans_partitions


@pytest.mark.parametrize("k", [2, 3, 6])
def test_kmeans_is_lloyds_algorithm_from_wards_clusters(k):
    points, _ = tables.overlapping(np.random.default_rng(0))
    ward = AgglomerativeClustering(k).fit_predict(points)
    centres = np.array([points[ward == cluster].mean(axis=0) for cluster in range(k)])
    expected = KMeans(k, init=centres, n_init=1, tol=0).fit_predict(points)
    assert adjusted_rand_score(expected, kmeans_partitions(points, k)[-1]) == 1


def test_mixtures_agree_with_scikit_learns():
    rng = np.random.default_rng(0)
    points = np.vstack([rng.normal(0, [2, 0.5], (600, 2)), rng.normal([3, 3], [1, 1], (400, 2))])
    model = GaussianMixture(2, covariance_type="tied", means_init=[[0, 0], [3, 3]], tol=1e-6)
    expected = model.set_params(random_state=0).fit_predict(points)
    [found] = fit_mixtures(points, np.repeat([[0, 1]], [600, 400], axis=1))
    assert adjusted_rand_score(expected, found) > 0.98
