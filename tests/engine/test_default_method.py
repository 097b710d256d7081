"""The default method on data whose clusters are known."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from benchmarks import replicates, shapes, sketches, tables


def rng():
    return np.random.default_rng(0)


KINDS = [*shapes.KINDS, *replicates.KINDS, *sketches.FIGURES, *tables.GROUPS]
KNOWN_MISSES = {  # listed in docs/method.md; one that is mended fails until it is struck off
    (shapes.rings, 11): "a sparse ring is cut at a chance gap",
    (shapes.noisy_blobs, 10): "background noise becomes a cluster",
    (tables.differing_in_shape, 10): "slices by size outscore the two kinds",
    (tables.differing_in_shape, 11): "no mixture of two finds the direction that parts the kinds",
}


@pytest.mark.parametrize("seed", [10, 11])  # the score was fitted on others
@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_finds_the_clusters_of_each_kind(kind, seed, request):
    if why := KNOWN_MISSES.get((kind, seed)):
        request.applymarker(pytest.mark.xfail(reason=why, strict=True))
    table, truth = kind(np.random.default_rng(seed))
    result = pk.find_k(table, n_sim=39, k_max=truth.max() + 6)
    assert result.k == truth.max()
    assert adjusted_rand_score(truth[truth > 0], result.labels[truth > 0]) > 0.75


def test_finds_the_true_k_of_the_published_rows():
    rows = pk.datasets.published()
    found = {
        name: pk.find_k(pk.datasets.thesis(name)[0], n_sim=19, k_max=10).k
        for name in set(rows.dataset)
    }
    assert (rows.dataset.map(found) == rows.true_k).sum() >= 26


@pytest.mark.parametrize(
    ("name", "best_k", "ari"), [("wine", 3, 0.8), ("iris", 2, 0.8), ("breast_cancer", 2, 0.6)]
)
def test_real_tables_need_no_scaling_by_hand(name, best_k, ari):
    """Two of the three irises have no gap between them."""
    frame, classes = getattr(pk.datasets, name)()
    result = pk.find_k(frame, n_sim=19)
    assert result.best_k == best_k
    assert adjusted_rand_score(classes, result.labels_at(classes.max() + 1)) >= ari


def test_fifty_clusters_untold_and_the_edge_of_the_range():
    points, _ = shapes.gaussians(rng(), [40] * 50, np.ones(50), 9)
    result, capped = pk.find_k(points, n_sim=19), pk.find_k(points, k_max=20, n_sim=19)
    assert (result.k, result.at_edge) == (50, False)
    assert (capped.k, capped.at_edge) == (20, True)
    assert "raise k_max" in capped.verdict


def test_outliers_are_flagged_and_join_their_nearest_cluster():
    points, _ = shapes.stack([rng().normal(centre, 1, (200, 2)) for centre in (0, 10)])
    result = pk.find_k(np.vstack([points, [[-30, -30], [40, 45], [41, 45]]]))
    assert result.k == 2
    assert result.outliers[-3:].all()
    assert result.outliers[:-3].mean() < 0.04
    assert result.labels[-3:].tolist() == result.labels[[0, 200, 200]].tolist()


@pytest.mark.parametrize("dim", [2, 10])
def test_sampling_keeps_a_small_cluster_and_flags_unsampled_outliers(dim):
    points, truth = shapes.gaussians(rng(), [1000, 99_500, 99_500], np.ones(3), 12, dim)
    strays = 100 + 50 * np.arange(5)[:, None] + np.zeros(dim)
    result = pk.find_k(np.vstack([points, strays]))
    assert result.k == 3
    assert adjusted_rand_score(truth, result.labels[:-5]) > 0.999
    assert result.outliers[-5:].all()
    assert "sample of 10,0" in str(result)


def test_strength_is_low_between_clusters():
    points = rng().normal(size=(1200, 2)) + np.repeat([[-2.5, 0], [2.5, 0]], 600, axis=0)
    strength, off_centre = pk.find_k(points).strength, np.abs(points[:, 0])
    assert strength[off_centre < 0.3].mean() < 0.5
    assert strength[np.abs(off_centre - 2.5) < 0.5].mean() > 0.9


def test_cosine_ignores_length_in_hundreds_of_dimensions():
    points, truth = shapes.scattered_blobs(rng(), 384, 6, 14)
    lengths = rng().lognormal(0, 1, (len(points), 1))
    assert adjusted_rand_score(truth, pk.find_k(points * lengths, metric="cosine").labels) > 0.98


def test_columns_are_standardised_unless_the_user_keeps_their_units():
    points = rng().normal(size=(400, 2)) * [1000, 1] + np.repeat([[0, 0], [0, 10]], 200, axis=0)
    assert "standardised" in str(pk.find_k(points))
    assert [pk.find_k(points, scale=scale).k for scale in ("auto", True, False)] == [2, 2, 1]


@pytest.mark.parametrize("n_neighbors", [1, 3, 30])
@pytest.mark.parametrize("name", ["7", "16"])
def test_the_answer_does_not_hang_on_n_neighbors(name, n_neighbors):
    assert pk.find_k(pk.datasets.thesis(name)[0], n_neighbors=n_neighbors).k == 3
