"""Every row counts in a table that is searched through a sample."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

import paretok_widgets as pk
from paretok_widgets import pacing
from paretok_widgets.graph.neighbours import find_neighbours, nearest_known
from paretok_widgets.methods.auto.sampling import fair_sample
from paretok_widgets.preparation.components import principal_axes
from paretok_widgets.preparation.ordering import coordinate_order
from paretok_widgets.tables import as_table

seeds = given(seed=st.integers(0, 10**6))


@pytest.mark.parametrize(("columns", "clouds"), [(2, 1), (10, 3)])
def test_fifty_rows_far_from_a_hundred_thousand_are_a_cluster(columns, clouds):
    points = np.random.default_rng(0).normal(size=(100_050, columns))
    points[50:, 1] += 12 * (np.arange(100_000) % clouds)
    points[:50, 0] += 30
    result = pk.find_k(points, k_max=8)
    assert result.k == clouds + 1
    assert np.flatnonzero(result.labels == result.labels[0]).tolist() == list(range(50))
    assert "It holds 50 extra rows from small groups far from the rest." in result.notes


@pytest.mark.parametrize("columns", [1, 2, 10])
@pytest.mark.parametrize("shape", ["random", "standard_cauchy", "standard_exponential"])
def test_the_tails_of_one_cloud_add_nothing_to_a_sample(shape, columns):
    points = getattr(np.random.default_rng(0), shape)((20_000, columns))
    assert len(fair_sample(points, 400)) == 400


def test_the_search_widens_until_the_answer_is_inside_it():
    centres = 12 * np.indices((8, 9)).reshape(2, -1).T
    points = np.random.default_rng(0).normal(centres.repeat(20, axis=0))
    result = pk.find_k(points)
    assert (result.k, result.at_edge, set(result.sizes)) == (72, False, {20})
    assert pk.find_k(points, k_max=20).at_edge


def test_progress_starts_before_the_simulations_and_can_stop_them(monkeypatch):
    monkeypatch.setattr(pacing, "_SECONDS", 0)
    table = as_table(np.random.default_rng(0).normal(size=(200, 3)))
    seen = []

    def stop(done, total):
        seen.append(done)
        if done == 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        pk.find_k(table, progress=stop)
    assert seen == [0, 1, 2]


@seeds
def test_the_scan_finds_the_exact_neighbours_and_breaks_ties_by_index(seed):
    rng = np.random.default_rng(seed)
    offsets = rng.choice([0, 1e6], (150, 1))  # far beyond single precision
    points = rng.integers(3, size=(150, 9)) + offsets
    squared = cdist(points, points, "sqeuclidean")
    found = nearest_known(points[:100], points[100:], 3)
    np.testing.assert_array_equal(found.indices, squared[100:, :100].argsort(kind="stable")[:, :3])
    np.fill_diagonal(squared, np.inf)
    found = find_neighbours(points, 5)
    np.testing.assert_array_equal(found.indices, squared.argsort(kind="stable")[:, :5])
    np.testing.assert_array_equal(found.squared, np.sort(squared)[:, :5])


@seeds
def test_rows_sort_as_tuples_do(seed):
    rng = np.random.default_rng(seed)
    points, columns = rng.integers(3, size=(40, 4)).astype(float), rng.permutation(4)
    ordered = points[coordinate_order(points, columns)][:, columns]
    assert ordered.tolist() == sorted(points[:, columns].tolist())


@pytest.mark.parametrize("shape", [(60, 20), (20, 60), (1001, 1002)])
def test_leading_axes_are_those_of_the_singular_value_decomposition(shape):
    rng = np.random.default_rng(0)
    points = rng.normal(size=shape) + rng.normal(size=(shape[0], 3)) @ rng.normal(
        size=(3, shape[1])
    )
    _, singular, expected = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    variances, axes = principal_axes(points, 3)
    np.testing.assert_allclose(variances, singular[:3] ** 2 / shape[0])
    np.testing.assert_allclose(np.abs(axes @ expected[:3].T), np.eye(3), atol=1e-6)
