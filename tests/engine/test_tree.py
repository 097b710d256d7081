"""One suite for the networkx path and the array path, against full distance matrices."""

from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from paretok_widgets.graph import cuts
from paretok_widgets.graph.neighbours import find_neighbours, nearest_known
from paretok_widgets.graph.partitions import carry_labels, cut_ranks, nested_partitions
from paretok_widgets.graph.tree import array_tree, candidates, networkx_tree
from paretok_widgets.preparation.ordering import coordinate_order


@st.composite
def point_sets(draw):
    """Sorted whole-number points: few levels give ties and copies, and far groups give bridges."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    n, d = draw(st.integers(2, 90)), draw(st.sampled_from([1, 2, 3, 12]))
    levels = draw(st.sampled_from([1, 2, 5, 10**4]))
    points = rng.integers(levels, size=(n, d)) + 10 * levels * rng.integers(3, size=(n, 1))
    return np.array(sorted(points.tolist()), float)


def others_by_distance(points):
    squared = cdist(points, points, "sqeuclidean")
    np.fill_diagonal(squared, np.inf)
    return squared.argsort(axis=1, kind="stable")[:, :-1]


@pytest.mark.parametrize("build", [array_tree, networkx_tree])
@given(points=point_sets())
def test_tree_is_kruskals_on_the_complete_graph(build, points):
    squared, parts, expected = cdist(points, points, "sqeuclidean"), nx.utils.UnionFind(), []
    for a, b in sorted(combinations(range(len(points)), 2), key=squared.__getitem__):
        if parts[a] != parts[b]:
            parts.union(a, b)
            expected.append([a, b])
    tree = build(points)
    assert tree.edges.tolist() == expected
    np.testing.assert_allclose(tree.lengths**2, squared[tuple(tree.edges.T)])


@given(points=point_sets(), count=st.integers(1, 100))
def test_neighbours_are_exact_and_ties_go_to_the_lower_index(points, count):
    found = find_neighbours(points, count).indices
    np.testing.assert_array_equal(found, others_by_distance(points)[:, :count])


@pytest.mark.parametrize("dim", [2, 15])
def test_new_points_match_scipys_tree(dim):
    known, queries = np.random.default_rng(dim).normal(size=(2, 3000, dim))
    found, (distances, indices) = nearest_known(known, queries, 3), KDTree(known).query(queries, 3)
    np.testing.assert_array_equal(found.indices, indices)
    np.testing.assert_allclose(found.squared, distances**2)


@given(points=point_sets())
def test_degree_is_the_smaller_mutual_rank(points):
    edges, lists = array_tree(points).edges, others_by_distance(points).tolist()
    expected = [min(lists[a].index(b), lists[b].index(a)) + 1 for a, b in edges]
    assert cuts.link_degrees(points, edges).tolist() == expected


@given(points=point_sets(), data=st.data())
def test_both_paths_cut_alike_and_partitions_nest(points, data):
    edges = array_tree(points).edges
    cut = data.draw(st.lists(st.integers(0, len(edges) - 1), unique=True, min_size=1, max_size=6))
    finest = cuts.array_components(edges, cut)
    np.testing.assert_array_equal(finest, cuts.networkx_components(edges, cut))

    partitions = nested_partitions(finest, finest[edges[cut]])[:, finest]
    for k, labels in enumerate(partitions[1:], start=2):
        expected = cuts.networkx_components(edges, cut[: k - 1])
        assert len(set(zip(labels, expected, strict=True))) == len(set(labels)) == k
        assert set(labels[labels != partitions[k - 2]]) == {k - 1}
    assert cut_ranks(partitions, edges)[cut].tolist() == list(range(1, len(cut) + 1))


@pytest.mark.parametrize("dim", [2, 12])
def test_networkx_chooses_among_more_edges_than_the_trees_but_far_from_all(dim):
    points = np.random.default_rng(0).normal(size=(500, dim))
    edges, _ = candidates(points, find_neighbours(points, 10))
    assert 550 < len(edges) < 5_000


@given(seed=st.integers(0, 10**6), k=st.integers(2, 5))
def test_carried_labels_keep_as_many_points_as_any_numbering(seed, k):
    rng = np.random.default_rng(seed)
    before, labels = (rng.permutation(np.arange(30) % count) for count in (k - 1, k))
    carried = carry_labels(before, labels)
    best = max((np.array(names)[labels] == before).sum() for names in permutations(range(k)))
    assert (carried == before).sum() == best
    assert len(set(zip(labels, carried, strict=True))) == len(set(carried)) == k


@given(points=point_sets())
def test_coordinate_order_is_lexicographic(points):
    shuffled = np.random.default_rng(0).permutation(points)
    np.testing.assert_array_equal(shuffled[coordinate_order(shuffled)], points)


def test_a_tree_too_large_for_a_matrix_matches_the_delaunay_tree():
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import minimum_spanning_tree
    from scipy.spatial import Delaunay

    points = np.random.default_rng(0).normal(size=(100_000, 2))
    starts, ends = Delaunay(points).vertex_neighbor_vertices
    sources = np.repeat(np.arange(len(points)), np.diff(starts))
    lengths = np.linalg.norm(points[sources] - points[ends], axis=1)
    expected = minimum_spanning_tree(coo_array((lengths, (sources, ends)))).data
    np.testing.assert_allclose(array_tree(points).lengths, np.sort(expected))
