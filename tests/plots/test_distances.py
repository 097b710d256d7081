"""The silhouettes and the dendrogram, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage, to_tree
from scipy.spatial.distance import cdist, pdist
from sklearn.metrics import silhouette_samples, silhouette_score
from sklearn.preprocessing import scale

import paretok_widgets as pk
from paretok_widgets.plots.dendrogram import dendrogram_chart
from paretok_widgets.plots.silhouettes import silhouette_chart
from paretok_widgets.summaries.joins import joins
from paretok_widgets.summaries.silhouettes import silhouettes

QUICK = {"method": "thesis", "n_sim": 3}


def branches(tree):
    """Each join's height, and the leaves on its two sides."""
    nodes = [node for node in to_tree(tree, rd=True)[1] if not node.is_leaf()]
    return [(node.dist, node.left.pre_order(), node.right.pre_order()) for node in nodes]


def upright_lines(chart):
    """The heights at which the drawn joins stand."""
    xy = np.vstack([part for each in chart.layers if each.kind == "line" for part in each.parts])
    return np.unique(xy[1:, 0][(np.diff(xy[:, 0]) == 0) & (np.diff(xy[:, 1]) != 0)])


def test_silhouettes_are_measured_after_scaling():
    X = pk.datasets.blobs(90)[0] * [1000, 1]
    result = pk.find_k(X, k=3, scale=True, **QUICK).split(0, k=2)
    expected = silhouette_samples(scale(X), result.labels)
    bars, mean = silhouette_chart(result).layers
    for cluster, outline in enumerate(bars.parts):
        drawn = outline[1:-1:2, 0]
        np.testing.assert_allclose(drawn, np.sort(expected[result.labels == cluster])[::-1])
    assert mean.parts[0][0, 0] == pytest.approx(expected.mean())


def test_each_name_stands_beside_its_own_silhouette(towns):
    result, frame = towns
    expected = dict(zip(frame.index, silhouette_samples(frame, result.labels), strict=True))
    chart = silhouette_chart(result)
    steps = np.vstack([part[1:-1] for part in chart.layers[0].parts]).reshape(-1, 2, 2).mean(axis=1)
    names = [each for each in chart.captions if each.side == "end"]
    drawn = {each.text: steps[np.abs(steps[:, 1] - each.at[1]).argmin(), 0] for each in names}
    assert drawn == pytest.approx(expected)


def test_a_sample_keeps_a_tiny_cluster_and_is_stated():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(6_004, 2)) + np.repeat([[0, 0], [12, 0], [0, 90]], [4_000, 2_000, 4], 0)
    result = pk.find_k(X, k=3, scale=False, **QUICK)
    found = silhouettes(result)
    rows = found.measured.rows
    assert set(range(6_000, 6_004)) < set(rows)
    np.testing.assert_allclose(found.values, silhouette_samples(X[rows], result.labels[rows]))
    assert found.mean == pytest.approx(silhouette_score(X, result.labels), abs=0.01)
    for chart in (silhouette_chart(result), dendrogram_chart(result)):
        assert f"sample of {len(rows):,} of the 6,004 rows" in chart.note


def test_one_cluster_of_a_small_table_is_plain_average_linkage(towns):
    result, frame = towns
    chart = dendrogram_chart(result.at(1))
    np.testing.assert_allclose(upright_lines(chart), linkage(frame, "average")[:, 2])


def test_edited_clusters_stay_branches_and_heights_stay_mean_distances(towns):
    result, frame = towns
    far_ones = result.labels[[1, 2]]
    edited = result.split(0, k=2).merge(far_ones)
    found = branches(joins(edited).linkage)
    for height, left, right in found:
        assert height == pytest.approx(cdist(frame.iloc[left], frame.iloc[right]).mean())
    wholes = [{*left, *right} for _, left, right in found] + [{row} for row in range(40)]
    assert all(set(np.flatnonzero(edited.labels == c)) in wholes for c in range(edited.k))
    assert "turns back" in dendrogram_chart(edited).note
    assert "turns back" not in dendrogram_chart(result).note


def test_each_leaf_has_its_name_and_its_clusters_colour(towns):
    result, frame = towns
    chart = dendrogram_chart(result)
    names = {each.at[1]: each.text for each in chart.captions}
    for cluster, leaves in enumerate(chart.layers[-1].parts):
        assert {names[y] for y in leaves[:, 1]} == set(frame.index[result.labels == cluster])


def test_a_larger_table_joins_its_clusters():
    centres = np.repeat([[0, 0], [12, 0], [40, 0], [0, 90]], [60, 10, 30, 20], axis=0)
    X = centres + np.random.default_rng(0).normal(size=(120, 2))
    result = pk.find_k(X, k=4, scale=False, **QUICK)
    chart = dendrogram_chart(result)
    np.testing.assert_allclose(upright_lines(chart), linkage(X, "average")[-3:, 2])
    for cluster, bar in enumerate(chart.layers[0].parts):
        assert bar[1, 0] == pytest.approx(pdist(X[result.labels == cluster]).mean())
