"""k-means, mixtures, scores and the test's parts, against scikit-learn and scipy."""

from itertools import cycle, islice
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from benchmarks import tables
from paretok_widgets.methods.auto.mixtures import Mixtures, kmeans_partitions
from paretok_widgets.methods.auto.ordering import column_order
from paretok_widgets.methods.auto.quality import Candidate
from paretok_widgets.methods.auto.reference import fit_cloud
from paretok_widgets.methods.auto.relevance import dependence
from paretok_widgets.methods.auto.resampling import count_votes, resampled_merits
from paretok_widgets.methods.auto.sequential import first_look, looks, sequential_test
from paretok_widgets.methods.auto.unimodal import unimodal_fit
from paretok_widgets.methods.auto.valleys import build_hierarchy

seeds = given(seed=st.integers(0, 10**6))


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
    fits = Mixtures(points, own=True).refit(np.repeat([0, 1], [600, 400]))
    for labels, covariance in zip(fits, ["tied", "full"], strict=True):
        model = GaussianMixture(
            2, covariance_type=covariance, means_init=[[0, 0], [3, 3]], tol=1e-6
        )
        expected = model.set_params(random_state=0).fit_predict(points)
        assert adjusted_rand_score(expected, labels) > 0.98


@seeds
def test_the_unimodal_fit_has_one_mode_and_the_same_range(seed):
    rng = np.random.default_rng(seed)
    column = rng.normal(5 * rng.integers(3, size=80))
    fit = unimodal_fit(column)
    np.testing.assert_allclose(fit[[0, -1]], [column.min(), column.max()], atol=1e-9)
    turns = np.sign(np.diff(fit, 2).round(9))
    assert (np.diff(turns[turns != 0]) >= 0).all()


def test_a_reference_keeps_the_spreads_and_skew_but_not_the_gap():
    rng = np.random.default_rng(0)
    data = np.c_[rng.normal(10 * rng.integers(2, size=2000)), rng.exponential(size=2000)]
    drawn = fit_cloud(data, np.arange(2), 2).draw(rng)
    np.testing.assert_allclose(drawn.std(axis=0), data.std(axis=0), rtol=0.01)
    assert stats.skew(drawn[:, 1]) == pytest.approx(2, abs=0.5)
    assert np.mean(np.abs(data[:, 0] - 5) < 2) < 0.01 < 0.1 < np.mean(np.abs(drawn[:, 0]) < 2)


def run_looks(sets, valleys_first):
    stops = looks(199, 0.05)
    without_valleys = iter(sets * (np.arange(sets.shape[1]) > 0))
    if not valleys_first and (evidence := first_look(without_valleys, stops)) is not None:
        return evidence, 1 / len(evidence)
    return sequential_test(iter(sets), stops, 0.05, valleys_first)


@pytest.mark.parametrize(("statistics", "valleys_first"), [(1, True), (4, True), (2, False)])
def test_the_test_keeps_its_level_and_stops_early(statistics, valleys_first):
    """Under the null, each of 200 sets is equally likely to be the data, in any order."""
    rng = np.random.default_rng(0)
    outcomes = []
    for sets in rng.normal(size=(10, 200, statistics)):
        for i, own in enumerate(sets):
            others = rng.permutation(np.delete(sets, i, axis=0))
            outcomes.append(run_looks(np.vstack([own, others]), valleys_first))
    p_values = np.array([p for _, p in outcomes])
    for level in (0.025, 0.04, 0.05):
        assert np.mean(p_values <= level) == pytest.approx(level, abs=0.01)  # 2 to 3 errors
    assert np.median([len(evidence) for evidence, _ in outcomes]) < 45


@pytest.mark.parametrize("valleys_first", [True, False])
def test_data_that_beats_the_first_39_references_needs_no_more(valleys_first):
    evidence, p_value = run_looks(np.vstack([[9.0, 9.0], np.zeros((199, 2))]), valleys_first)
    assert (len(evidence), p_value) == (40, 0.025)


def test_a_ring_is_dependence_and_noise_is_not():
    rng = np.random.default_rng(0)
    turn = rng.uniform(0, 2 * np.pi, 500)
    p_values, strengths = dependence(np.c_[np.cos(turn), np.sin(turn), rng.normal(size=500)])
    assert p_values[:2].max() < 1e-6
    assert p_values[2] > 0.01
    assert strengths[2] < 0.05 < 0.3 < strengths[:2].min()


@seeds
def test_columns_find_the_same_order_even_when_they_hold_the_same_values(seed):
    rng = np.random.default_rng(seed)
    values = np.column_stack([rng.permutation(30) for _ in range(5)]).astype(float)
    rows, columns = rng.permutation(30), rng.permutation(5)
    again = column_order(values[np.ix_(rows, columns)] * rng.uniform(1, 1000, 5))
    np.testing.assert_array_equal(columns[again], column_order(values))


def test_the_k_with_the_most_votes_gives_way_to_the_next_on_the_front():
    merits = [{2: 1.0, 3: 0.5}, {2: 1.0}, {4: 1.0, 2: 0.2}]
    votes = count_votes(merits, pareto=np.array([True, False, True, True]))
    assert (votes.choices, votes.k, votes.alternatives) == ((2, 2, 4), 3, (4,))
    assert not votes.unanimous


def test_a_near_tie_counts_as_a_vote_unless_k_is_settled():
    merits = [{2: 1.0, 3: 0.99}, {2: 1.0, 3: 0.98}, {3: 1.0, 2: 0.6}]
    assert count_votes(merits, np.ones(3, bool)).k == 3
    assert count_votes(merits, np.ones(3, bool), settled=True).k == 2


@seeds
def test_the_scaled_objectives_follow_their_definitions(seed):
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.arange(60) % 3)
    points = (rng.normal(size=(60, 4)) + 2 * labels[:, None]) @ rng.normal(size=(4, 4))
    hierarchy = build_hierarchy(points)
    candidate = Candidate(points, hierarchy, labels)

    centres = np.array([points[labels == j].mean(axis=0) for j in range(3)])
    scatter = 60 * np.cov((points - centres[labels]).T, ddof=0)
    inverse = np.linalg.inv(scatter + np.trace(scatter) / 60 * np.eye(4))
    distances, own = (
        cdist(points, centres, "mahalanobis", VI=inverse),
        np.eye(3, dtype=bool)[labels],
    )
    a, b = distances[own] * 20 / 19, np.where(own, np.inf, distances).min(axis=1)
    assert candidate.compactness == pytest.approx(max(np.mean((b - a) / np.maximum(a, b)), 0))

    crossing = labels[hierarchy.neighbours] != labels[:, None]
    broken = np.average(crossing.mean(axis=0), weights=1 / np.arange(1, 11))
    assert candidate.connectedness == pytest.approx(max(1 - broken * 3 / 2, 0))


@pytest.mark.parametrize(
    ("merits", "resamples"),
    [
        ([{3: 1.0, 4: 0.5}], 2),
        ([{3: 1.0, 4: 0.95}], 8),
        ([{3: 1.0}, {4: 1.0}], 24),
    ],
    ids=["no rival", "a steady lead", "neck and neck"],
)
def test_the_vote_takes_as_many_resamples_as_it_needs(merits, resamples):
    winner, outcomes = SimpleNamespace(sizes=np.full(3, 50)), cycle(merits)
    found = SimpleNamespace(k=3, merits=next(outcomes), winner=winner, settles_k=False)
    table = SimpleNamespace(to_resample=None, preparing=None)
    searches = resampled_merits(found, table, 9, 0, lambda _, most, **__: islice(outcomes, most))
    assert len(searches) == 1 + resamples
