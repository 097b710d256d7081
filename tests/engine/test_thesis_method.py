import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ks_2samp

import paretok_widgets as pk
from paretok_widgets.methods.simulation import stream
from paretok_widgets.methods.thesis.reference import bounding_box
from paretok_widgets.methods.thesis.steps import Settings, cut_and_score, cut_reference
from paretok_widgets.objectives.pareto import mahalanobis, pareto_mask
from tests import oracle


def thesis(name, n_neighbors, n_sim=3, **options):
    points, _ = pk.datasets.thesis(name)
    return pk.find_k(points, method="thesis", n_neighbors=n_neighbors, n_sim=n_sim, **options)


@pytest.mark.parametrize(
    ("name", "n_neighbors", "sizes"),
    [
        ("6", 10, [616, 3, 1]),
        ("13", 25, [250, 250]),
        ("13", 25, [250, 245, 4, 1]),
        ("14", 10, [250, 250, 250, 250]),
        ("14", 10, [250, 250, 250, 129, 121]),
        ("16", 20, [200, 100]),
        ("16", 20, [100, 100, 100]),
    ],
)
def test_cuts_give_the_cluster_sizes_in_the_published_figures(name, n_neighbors, sizes):
    labels = thesis(name, n_neighbors).labels_at(len(sizes))
    assert sorted(np.bincount(labels), reverse=True) == sizes


@pytest.mark.parametrize(
    ("name", "n_neighbors", "connectivity", "ss_within", "tolerance"),
    [
        ("1", 8, [0, 0, 2.718, 6.211], [40.821, 8.489, 7.564, 7.306], 0.001),
        ("4", 8, [0, 2.718, 6.725, 9.586], [22.770, 22.058, 20.108, 19.088], 0.001),
        ("demo", 7, [0, 0, 2.59, 5.78], [53.94, 10.31, 9.67, 8.84], 0.006),
    ],
)
def test_objectives_match_the_check_values(name, n_neighbors, connectivity, ss_within, tolerance):
    table = thesis(name, n_neighbors).table
    assert table.index.tolist() == [2, 3, 4, 5]
    assert table.connectivity.tolist() == pytest.approx(connectivity, abs=tolerance)
    assert table.ss_within.tolist() == pytest.approx(ss_within, abs=tolerance)


@pytest.mark.parametrize("observed", [True, False])
@given(seed=st.integers(0, 10**6), dim=st.integers(1, 6), n_neighbors=st.integers(1, 12))
def test_cuts_and_objectives_match_plain_scipy(observed, seed, dim, n_neighbors):
    rng = np.random.default_rng(seed)
    points = (rng.normal(size=(70, dim)) + 6 * rng.integers(3, size=(70, 1))) * rng.lognormal(
        size=dim
    )
    points = points[points[:, 0].argsort()]
    ours = cut_and_score(points, Settings(n_neighbors, 6, True), observed)
    partitions, scores = oracle.cuts(points, n_neighbors, 6)
    np.testing.assert_allclose(ours.objectives, scores)
    for a, b in zip(ours.partitions[1:], partitions, strict=True):
        np.testing.assert_array_equal(a == a[:, None], b == b[:, None])


def test_the_choice_is_the_farthest_undominated_k():
    result = thesis("1", 8, n_sim=100)
    distances = oracle.distances(result.run.objectives, result.run.simulated)
    np.testing.assert_allclose(result.table.score, distances)
    assert result.table.pareto.tolist() == [False, True, True, True]
    assert result.k == 3 + np.argmax(distances[1:]) == 3
    assert (result.p_value, result.alternatives, result.outliers.any()) == (None, [], False)


def test_simulated_clouds_are_distributed_like_the_oracles():
    ours = thesis("1", 8, n_sim=300).run.simulated
    _, theirs = oracle.thesis(pk.datasets.thesis("1")[0], 8, 5, 300)
    assert ks_2samp(ours, theirs).pvalue.min() > 0.001


def test_a_simulation_can_be_replayed():
    run = thesis("4", 8, n_sim=5, random_state=7).run
    again = cut_reference(run.box, len(run.points), run.settings, stream(7, 4))
    np.testing.assert_array_equal(again.objectives, run.simulated[4])


def test_the_reference_box_turns_with_the_data():
    rng = np.random.default_rng(0)
    along, across = rng.uniform(0, 10, 2000), rng.uniform(0, 1, 2000)
    box = bounding_box(np.c_[along + across, along - across])
    x, y = box.rotate_back(box.fill(2000, rng)).T
    assert np.ptp(x + y) / 2 == pytest.approx(10, abs=0.1)
    assert np.ptp(x - y) / 2 == pytest.approx(1, abs=0.1)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=8))
def test_pareto_mask(scores):
    assert pareto_mask(np.array(scores)).tolist() == oracle.undominated(np.array(scores))


def test_singular_and_tiny_clouds():
    flat = np.array([[0.0, 1], [0, 2], [0, 3]])
    assert mahalanobis(np.array([9.0, 5]), flat) == pytest.approx(3)
    assert np.isnan(mahalanobis(np.array([9.0, 5]), flat[:2]))


def test_a_win_at_k_max_is_a_lower_bound():
    result = thesis("1", 8, n_sim=30, k_max=3)
    assert result.at_edge
    assert result.verdict.startswith("At least 3 clusters")
