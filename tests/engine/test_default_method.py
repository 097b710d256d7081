"""The default method on data whose clusters are known."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from benchmarks import shapes
from tests import oracle


def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize(
    "kind",
    [kind for kind in shapes.KINDS if kind is not shapes.touching],
    ids=lambda kind: kind.__name__,
)
def test_finds_the_clusters_of_most_draws_of_each_kind(kind):
    right = 0
    for seed in range(3):
        if right == 2:
            break
        points, truth = kind(np.random.default_rng(seed))
        result = pk.find_k(points, n_sim=19, k_max=truth.max() + 6)
        ari = adjusted_rand_score(truth[truth > 0], result.labels[truth > 0])
        right += abs(result.k - truth.max()) <= truth.max() // 8 and ari > 0.9
    assert right >= 2


def test_finds_the_true_k_of_the_published_rows():
    rows = pk.datasets.published()
    found = {
        name: pk.find_k(pk.datasets.thesis(name)[0], n_sim=19, k_max=10).k
        for name in set(rows.dataset)
    }
    assert (rows.dataset.map(found) == rows.true_k).sum() >= 26


@pytest.mark.parametrize(("name", "ari"), [("iris", 0.5), ("wine", 0.8), ("breast_cancer", 0.6)])
def test_real_tables_need_no_scaling_by_hand(name, ari):
    frame, classes = getattr(pk.datasets, name)()
    result = pk.find_k(frame)
    assert classes.max() + 1 in [result.k, *result.alternatives]
    assert adjusted_rand_score(classes, result.labels) >= ari


@pytest.mark.parametrize("shape", sorted(set(shapes.SINGLE_SHAPES) - {"curved", "thin"}))
def test_one_cluster_is_seldom_split(shape):
    draws, draw = rng(), shapes.SINGLE_SHAPES[shape]
    results = [pk.find_k(draw(draws, n, d), k_max=8) for n in (40, 200, 700) for d in (1, 2, 3, 12)]
    assert sum(result.k > 1 for result in results) <= 2
    assert all((result.k == 1) == (result.p_value > 0.05) for result in results)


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


def test_table_holds_the_objectives_of_the_labels_it_offers():
    points, _ = shapes.gaussians(rng(), [150] * 3, np.ones(3), 4.5)
    result = pk.find_k(points, scale=False, k_max=12)
    neighbours = np.linalg.norm(points - points[:, None], axis=2).argsort(axis=1)[:, 1:11]
    table = result.table
    for k, row in table.iterrows():
        labels = result.labels_at(k)
        assert set(labels) == set(range(k))
        expected = oracle.objectives(points, labels, neighbours)
        assert (row.connectivity, row.ss_within) == pytest.approx(expected)
    assert table.score.idxmax() == result.k == 3
    pairs = table[["connectivity", "ss_within"]].to_numpy()
    beaten = [
        any((other <= pair).all() and (other < pair).any() for other in pairs) for pair in pairs
    ]
    assert table.pareto.tolist() == [not each for each in beaten]
    assert table.pareto[table.score > 0].all()
    assert table.score.sum() == pytest.approx(1)


@pytest.mark.parametrize("n_neighbors", [10, 30])
@pytest.mark.parametrize("name", ["7", "16"])
def test_the_answer_does_not_hang_on_n_neighbors(name, n_neighbors):
    assert pk.find_k(pk.datasets.thesis(name)[0], n_neighbors=n_neighbors).k == 3


def test_the_answer_is_on_the_front_that_n_neighbors_gives():
    result = pk.find_k(pk.datasets.thesis("7")[0], n_neighbors=3, n_sim=19, k_max=10)
    assert result.table.pareto[result.k]
