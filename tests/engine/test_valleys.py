"""The measurements under the default method, against scipy and textbook formulas."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.stats import power_divergence
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from benchmarks import shapes
from paretok_widgets import tuning
from paretok_widgets.graph.valleys import build_hierarchy, measure_valley
from paretok_widgets.kernels.axis import project, roundness, sides
from paretok_widgets.kernels.paths import path_distances
from paretok_widgets.kernels.valley import Allowances, deepest_valley

STRICT = Allowances(0.0, 0.0, 0.0, 0.0, peak_width=0.5)


@given(seed=st.integers(0, 10**6))
def test_depth_is_the_g_statistic_of_the_windows_it_reports(seed):
    left, right = np.sort(np.abs(np.random.default_rng(seed).normal(2.5, 1, (2, 150))))
    windows, positions = np.empty((3, 2)), np.r_[-left, right]
    depth = deepest_valley(left, right, STRICT, windows)
    counts = [((positions > low) & (positions <= high)).sum() for low, high in windows]
    widths = np.diff(windows).ravel()
    widths = np.maximum(widths, widths[1] / 2)
    z = []
    for pair in ([0, 1], [2, 1]):
        seen, share = np.take(counts, pair), widths[pair] / widths[pair].sum()
        z.append(power_divergence(seen, seen.sum() * share, lambda_=0).statistic ** 0.5)
    assert depth == pytest.approx(min(z))
    assert depth > 3


def test_even_spacing_has_no_valley():
    side = np.arange(100) + 0.5
    assert deepest_valley(side, side, STRICT, np.empty((3, 2))) == pytest.approx(0, abs=1e-6)


def test_path_distances_are_dijkstras():
    points = np.random.default_rng(0).uniform(size=(400, 2))
    links, group = build_hierarchy(points).links, (points[:, 0] > 0.4).astype(np.int64)
    small, large = np.flatnonzero(group == 0), np.flatnonzero(group == 1)
    graph = np.zeros((400, 400))
    graph[np.repeat(np.arange(400), np.diff(links.starts)), links.ends] = links.lengths
    expected = np.sort(dijkstra(csr_array(graph), indices=large, min_only=True)[small])
    left, _ = path_distances(points, links, group, small, large, 0.0)
    np.testing.assert_allclose(left, expected - expected[0] / 2)


def test_the_straight_axis_is_fishers():
    rng, group = np.random.default_rng(0), np.repeat([0, 1], 190)
    points = (rng.normal(size=(380, 3)) + group[:, None] * [8, 0, 0]) @ [
        [1, 0, 0],
        [1, 1, 0],
        [0, 0, 1],
    ]
    left, right = sides(project(points, np.arange(190), np.arange(190, 380))[0])
    expected = np.sort(LinearDiscriminantAnalysis().fit_transform(points, group).ravel())
    ours = np.r_[-left[::-1], right]
    assert min(np.std(ours - expected), np.std(ours + expected[::-1])) < 0.15


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (lambda rng: rng.normal(size=(400, 2)) * [3, 1], True),
        (lambda rng: rng.normal(size=(400, 8)), True),
        (lambda rng: rng.uniform(size=(400, 2)), False),
        (lambda rng: shapes.arc(rng, 400, 1, 0.05, 0.5), False),
    ],
)
def test_only_normal_clouds_are_round(draw, expected):
    points = draw(np.random.default_rng(0))
    radius = build_hierarchy(points).links.radius
    assert (roundness(points, radius, np.arange(400)) >= tuning.ROUNDNESS) == expected


def test_a_valley_measured_again_has_the_depth_that_ordered_the_joins():
    points, _ = shapes.mixed_shapes(np.random.default_rng(0))
    hierarchy = build_hierarchy(points)
    again = [measure_valley(points, hierarchy, k).depth for k in range(2, 20)]
    np.testing.assert_allclose(again, hierarchy.depths[:18])
    assert np.bincount(hierarchy.fragments).min() >= 5


def test_networkx_cuts_the_same_fragments_as_the_arrays():
    points, _ = shapes.moons(np.random.default_rng(0))
    observed, fast = (build_hierarchy(points, observed=how) for how in (True, False))
    np.testing.assert_array_equal(observed.fragments, fast.fragments)
    np.testing.assert_array_equal(observed.depths, fast.depths)
