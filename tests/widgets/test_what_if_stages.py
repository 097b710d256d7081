from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import ConvexHull
from scipy.spatial.distance import cdist, mahalanobis
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from paretok_widgets.plots.projection import box_outline, covariance_ellipse, principal_space
from paretok_widgets.plots.scene import MAX_DRAWN
from paretok_widgets.plots.thinning import skeleton, thin
from paretok_widgets.plots.unfolding import unfold
from paretok_widgets.widgets.walkthrough.hand_cuts import HandCuts
from paretok_widgets.widgets.walkthrough.pictures import sketch

from .test_walkthrough import SET_ONE, layer, sizes_of, turn_to

seeded = settings(derandomize=True, max_examples=30, deadline=None)
rngs = st.integers(0, 10**6).map(np.random.default_rng)


@pytest.fixture
def thesis():
    return pk.Walkthrough(SET_ONE, stage=4).wait()


def cut_by_keyboard(walkthrough, *numbers):
    _, edge, button, _ = walkthrough.stages[walkthrough.stage - 1][walkthrough.step - 1].controls
    for edge.value in numbers:
        button.click()
    walkthrough.wait()


def random_tree(rng, n):
    return np.column_stack([rng.integers(np.arange(1, n)), np.arange(1, n)])


def test_cuts_by_hand_reach_the_labels_the_objectives_and_another_l(thesis):
    cut_by_keyboard(thesis, 9, 10, 11, 12)
    labels, (slider, *_) = thesis.labels, thesis.stages[3][0].controls
    assert thesis.k == slider.value == len(set(labels)) == 7 > thesis.result.largest_k
    assert sizes_of(thesis.page.drawings[0]) == sorted(np.bincount(labels))
    assert repr(thesis).endswith("Showing k = 7.")
    Z = (SET_ONE - SET_ONE.mean(axis=0)) / SET_ONE.std(axis=0, ddof=1)
    squares = sum(Z[labels == c].var(axis=0).sum() * (labels == c).sum() for c in range(7))
    for count in (8, 20):
        thesis.configure(n_neighbors=count).wait()
        nearest = cdist(Z, Z).argsort(axis=1)[:, 1 : count + 1]
        cost = ((labels[nearest] != labels[:, None]) / np.arange(1, count + 1)).sum()
        places = {"Squares": [7, squares], "Connectivity": [7, cost], "Front": [cost, squares]}
        for name, place in places.items():
            turn_to(thesis, name)
            np.testing.assert_allclose(layer(thesis.page.drawings[1], "your cuts"), [place])
        np.testing.assert_array_equal(thesis.labels, labels)
    for name in ("CutBoth", "Distance", "Decision"):
        turn_to(thesis, name)
        assert "7 clusters (your cuts)" in [each.title for each in thesis.wait().page.drawings]


def test_the_front_is_graded_anew_against_cuts_by_hand(thesis):
    turn_to(thesis, "Front")
    table, outcomes = thesis.result.table, set()
    theirs = table[["connectivity", "ss_within"]].to_numpy()
    for number in range(5, 40):
        thesis.k = 3
        cut_by_keyboard(thesis, number)
        plane, prose = thesis.page.drawings[1], thesis.page.prose
        (own,) = layer(plane, "your cuts")
        beaten, ousted = (theirs <= own).all(axis=1).any(), (own <= theirs).all(axis=1)
        on_front = np.vstack([theirs[table.pareto & ~ousted], *[own] * (not beaten)])
        assert set(map(tuple, plane.layers[0].parts[0])) == set(map(tuple, on_front))
        assert ("Yours is dominated" in prose) == beaten
        assert ("pushes" in prose) == (ousted & table.pareto).any()
        outcomes.add((beaten, "pushes" in prose))
    assert {(True, False), (False, True)} <= outcomes


def test_cuts_are_set_aside_by_a_k_and_lost_only_aloud(thesis):
    cut_by_keyboard(thesis, 9)
    own, (*_, undo) = thesis.labels, thesis.stages[3][0].controls
    thesis.k = 2
    assert undo.description == "Redo my cuts" and len(set(thesis.labels)) == 2
    undo.click()
    np.testing.assert_array_equal(thesis.labels, own)
    thesis.configure(columns=["x0"]).wait()
    assert "your cuts are gone" in thesis._prose.value and undo.disabled
    np.testing.assert_array_equal(thesis.labels, thesis.result.labels)


def test_an_edit_that_equals_a_partition_of_the_methods_outlasts_another_l():
    X = pk.datasets.thesis("13")[0]
    walkthrough = pk.Walkthrough(X, n_neighbors=25, n_sim=20, stage=4).wait()
    walkthrough.k = 3
    cut_by_keyboard(walkthrough, 2)
    assert "The method makes the same one" in walkthrough.page.prose
    walkthrough.configure(n_neighbors=24).wait()
    assert np.bincount(walkthrough.labels).tolist() == [250, 250]
    assert walkthrough.page.drawings[0].title == "2 clusters (your cuts)"
    turn_to(walkthrough, "Front")
    assert "Yours is on the front.</b> It is the method’s own" in walkthrough.page.prose


def test_restore_then_cut_gives_back_clusters_that_do_not_follow_the_tree():
    walkthrough = pk.Walkthrough(pk.datasets.wine()[0], method="auto", n_sim=19).wait()
    turn_to(walkthrough, "Front")
    scene, before = walkthrough.state.scene, walkthrough.labels
    crossed = scene.tree.parted(walkthrough.state.partition.labels)[scene.edge_order]
    assert crossed.sum() > walkthrough.k
    for number in np.flatnonzero(crossed) + 1:
        cut_by_keyboard(walkthrough, number)
        assert walkthrough.k == walkthrough.result.k - 1
        cut_by_keyboard(walkthrough, number)
        np.testing.assert_array_equal(walkthrough.labels, before)


@pytest.mark.parametrize("action", ["cut", "k", "edge"])
def test_the_readers_action_pauses_play(thesis, action):
    k, edge, cut, _ = thesis.stages[3][0].controls
    with thesis.state.lock:  # so that Play cannot act in between
        thesis._player.button.click()
        assert thesis._player.button.description == "Pause"
        if action == "cut":
            cut.click()
        else:
            {"k": k, "edge": edge}[action].value = 5
        assert thesis._player.button.description == "Play"


def test_the_default_method_judges_cuts_by_hand_against_all_its_candidates():
    walkthrough = pk.Walkthrough(pk.datasets.no_clusters(150)[0], method="auto", n_sim=19).wait()
    turn_to(walkthrough, "Front")
    run, outcomes = walkthrough.result.run, set()
    for number in range(1, 150, 2):
        walkthrough.state.choose(1 + number % 3)
        cut_by_keyboard(walkthrough, number)
        if walkthrough.state.shows_own:
            (own,) = layer(walkthrough.page.drawings[1], "your cuts")
            beats = (run.offered <= own).all(axis=1) & (run.offered < own).any(axis=1)
            assert ("Yours is dominated" in walkthrough.page.prose) == beats.any()
            outcomes.add(beats.any())
    assert outcomes == {True, False}


@pytest.mark.parametrize("on_front", [True, False])
def test_an_answer_off_the_front_is_called_so(on_front):
    cloud = pk.datasets.no_clusters(150)[0]
    run = pk.find_k(cloud, n_sim=19).run
    k = int(run.ks[1:][run.pareto[1:] == on_front][0])
    walkthrough = pk.Walkthrough(cloud, method="auto", n_sim=19, k=k).wait()
    turn_to(walkthrough, "Front")
    assert ("the answer lies off" in walkthrough.page.prose) != on_front


@seeded
@given(st.lists(st.integers(1, 400), min_size=1, max_size=12), st.integers(13, 300), rngs)
def test_thinning_meets_its_limit_and_loses_no_group(sizes, limit, rng):
    groups = rng.permutation(np.repeat(3 * np.arange(len(sizes)), sizes))
    chosen = thin(groups, limit, needed=np.array([0]))
    assert len(set(chosen)) == min(limit, len(groups))
    assert set(groups[chosen]) == set(groups) and 0 in chosen


def test_a_sketch_keeps_a_cluster_that_the_finest_partition_lacks():
    n = 20 * MAX_DRAWN
    chain = np.column_stack([np.arange(n - 1), np.arange(1, n)])
    partitions = np.array([np.arange(n) == 777, np.arange(n) % 3], np.int16)
    assert 777 in sketch(chain, partitions).points


@seeded
@given(rngs, st.integers(2, 40))
def test_a_skeleton_is_a_tree_that_keeps_edges_between_shown_points(rng, count):
    edges, shown = random_tree(rng, 40), np.sort(rng.choice(40, count, replace=False))
    kept, ends = skeleton(edges, shown)
    assert len(ends) == count - 1 and nx.is_tree(nx.Graph(ends.tolist()))
    whole = np.isin(edges, shown).all(axis=1)
    np.testing.assert_array_equal(shown[ends[whole[kept]]], edges[whole])


@seeded
@given(rngs, st.lists(st.integers(0, 28), min_size=1, max_size=20))
def test_cutting_and_restoring_leaves_the_parts_that_networkx_finds(rng, toggled):
    edges, cuts, cut = random_tree(rng, 30), HandCuts(np.zeros(30, int)), set()
    for edge in toggled:
        cuts, cut = cuts.toggled(edges, edge, edges[edge]), cut ^ {edge}
    graph, labels = nx.Graph(edges.tolist()), cuts.labels
    graph.remove_edges_from(edges[list(cut)].tolist())
    parts = {frozenset(np.flatnonzero(labels == label)) for label in labels}
    assert parts == set(map(frozenset, nx.connected_components(graph)))


@seeded
@given(rngs, st.lists(st.integers(0, 28), min_size=1, max_size=20))
def test_cut_and_restore_are_opposites_where_clusters_do_not_follow_the_tree(rng, toggled):
    edges, cuts = random_tree(rng, 30), HandCuts(rng.integers(4, size=30))
    for edge in toggled:
        once = cuts.toggled(edges, edge, edges[edge])
        twice = once.toggled(edges, edge, edges[edge])
        assert abs(len(set(once.labels)) - len(set(cuts.labels))) == 1
        assert len(set(once.labels[edges[edge]])) != len(set(cuts.labels[edges[edge]]))
        assert adjusted_rand_score(twice.labels, cuts.labels) == 1
        cuts = once


@seeded
@given(rngs, st.integers(2, 30), st.integers(1, 30))
def test_an_unfolded_tree_has_its_lengths_and_no_crossing(rng, n, bushiness):
    children = np.arange(1, n)
    edges = np.column_stack([rng.integers(np.maximum(children - bushiness, 0), children), children])
    lengths = rng.lognormal(size=n - 1)
    xy = unfold(edges, lengths)
    np.testing.assert_allclose(np.linalg.norm(xy[edges[:, 0]] - xy[edges[:, 1]], axis=1), lengths)
    for (a, b), (c, d) in combinations(edges, 2):
        if len({a, b, c, d}) == 4:
            directions = np.column_stack([xy[b] - xy[a], xy[c] - xy[d]])
            shares, _, rank, _ = np.linalg.lstsq(directions, xy[c] - xy[a], rcond=1e-9)
            assert rank < 2 or not ((shares > 0) & (shares < 1)).all()


@seeded
@given(rngs, st.integers(2, 6))
def test_a_boxs_outline_is_the_hull_of_its_corners(rng, d):
    centre, sides = rng.normal(size=2), rng.normal(size=(d, 2))
    corners = centre + (np.indices([2] * d).reshape(d, -1).T - 0.5) @ sides
    hull, outline = ConvexHull(corners), box_outline(centre, sides)
    assert np.hypot(*np.diff(outline, axis=0).T).sum() == pytest.approx(hull.area)
    assert ConvexHull(np.vstack([corners, outline])).volume == pytest.approx(hull.volume)


def test_an_ellipse_lies_at_its_mahalanobis_distance():
    cloud = np.random.default_rng(0).normal(size=(50, 2)) @ [[3, 1], [0, 0.2]] + 7
    inverse = np.linalg.inv(np.cov(cloud.T))
    for point in covariance_ellipse(cloud, 2):
        assert mahalanobis(point, cloud.mean(axis=0), inverse) == pytest.approx(2)


def test_components_are_those_of_scikit_learn():
    points = np.random.default_rng(0).normal(size=(50, 4)) * [1, 5, 2, 9] + 3
    (space, shares), theirs = principal_space(points, 2), PCA(2).fit(points)
    np.testing.assert_allclose(abs(space.transform(points)), abs(theirs.transform(points)))
    np.testing.assert_allclose(shares, theirs.explained_variance_ratio_)
