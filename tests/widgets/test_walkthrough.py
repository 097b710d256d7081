import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from paretok_widgets import tuning
from paretok_widgets.methods.auto.rating import rate
from paretok_widgets.objectives.scores import score_partitions
from paretok_widgets.plots.scene import MAX_DRAWN
from paretok_widgets.widgets.walkthrough.pictures import MAX_UNFOLDED

SET_ONE = pk.datasets.thesis("1")[0]  # three groups of 22


@pytest.fixture(scope="module")
def courses():
    """The default method's course on three kinds of data."""
    data = {
        "wine": pk.datasets.wine()[0],
        "rings": pk.datasets.rings(500)[0],
        "cloud": pk.datasets.no_clusters(150)[0],
    }
    return {name: pk.Walkthrough(X, method="auto", n_sim=19).wait() for name, X in data.items()}


@pytest.fixture
def thesis():
    return pk.Walkthrough(SET_ONE, stage=4).wait()


def turn_to(walkthrough, name):
    for stage, steps in enumerate(walkthrough.stages, start=1):
        for number, step in enumerate(steps, start=1):
            if type(step).__name__ == name:
                walkthrough.stage, walkthrough.step = stage, number
                return step
    raise LookupError(name)


def points_of(drawing):
    return np.vstack(drawing.layers[-1].parts)


def sizes_of(drawing):
    coloured = next(each for each in drawing.layers if each.kind == "dots")
    return sorted(map(len, coloured.parts))


def layer(drawing, name):
    (found,) = (each for each in drawing.layers if each.name == name)
    return found.parts[0]


def pairs(line):
    """The segments of a broken line, whichever way they point."""
    return {frozenset(map(tuple, ends[:2])) for ends in line.reshape(-1, 3, 2)}


@pytest.mark.parametrize("count", [1, 3, 8])
def test_the_marked_links_are_those_of_the_definition(thesis, count):
    turn_to(thesis, "Links").controls[0].value = count
    run = thesis.wait().result.run
    Z = (run.raw - SET_ONE.mean(axis=0)) / SET_ONE.std(axis=0, ddof=1)
    rank = cdist(Z, Z).argsort(axis=1).argsort(axis=1)
    weak = [(a, b) for a, b in run.tree.edges if min(rank[a, b], rank[b, a]) > count]
    expected = {frozenset(map(tuple, run.raw[list(edge)])) for edge in weak}
    assert pairs(layer(thesis.page.drawings[1], "weak link")) == expected
    assert run.neighbours.shape[1] == count


def test_copies_of_a_row_offer_no_edge_to_cut():
    copies = np.repeat([[0.5, 0], [1.5, 0], [5.5, 2], [9.5, 9]], 5, axis=0)
    walkthrough = pk.Walkthrough(copies, stage=4, n_sim=3).wait()
    assert walkthrough.stages[3][0].controls[1].max == 3


def test_the_default_methods_clusters_can_be_joined_by_hand(courses):
    walkthrough = courses["wine"]
    turn_to(walkthrough, "Front")
    walkthrough.k, scene = 3, walkthrough.state.scene
    before = walkthrough.labels
    cuts = len(pairs(layer(walkthrough.page.drawings[0], "cut")))
    assert ("extra cuts" in walkthrough.page.aside) == (cuts > 2)
    cross = scene.tree.xy[scene.tree.ends[scene.tree.parted(scene.run.partitions[2])][0]]
    turn_to(walkthrough, "Front").click(walkthrough.charts[0], cross.mean(axis=0))
    assert walkthrough.k == 2 and len(set(zip(before, walkthrough.labels, strict=True))) == 3
    walkthrough.k = walkthrough.result.k


def test_the_reference_on_show_is_a_simulation_that_the_method_ran():
    walkthrough = pk.Walkthrough(SET_ONE, n_sim=3, random_state=7).wait()
    (another,) = turn_to(walkthrough, "Fill").controls
    another.click()
    raw, replay = points_of(walkthrough.page.drawings[1]), walkthrough.state.scene.replay
    Z = (raw - raw.mean(axis=0)) / raw.std(axis=0, ddof=1)
    scores = score_partitions(Z, cdist(Z, Z).argsort(axis=1)[:, 1:9], replay.partitions[1:])
    np.testing.assert_allclose(scores, walkthrough.result.run.simulated[1])


def test_scaling_shows_the_same_columns_before_and_after(courses):
    walkthrough, frame = courses["wine"], pk.datasets.wine()[0]
    across, up = turn_to(walkthrough, "Scale").controls[1:]
    across.label, up.label = "proline", "hue"
    given, scaled = walkthrough.page.drawings
    assert (given.x.label, given.y.label) == (scaled.x.label, scaled.y.label)
    np.testing.assert_array_equal(points_of(given), frame[["proline", "hue"]])
    np.testing.assert_array_equal(*(points_of(d).argsort(0, "stable") for d in (given, scaled)))
    assert points_of(scaled).std(axis=0) == pytest.approx([1, 1], abs=0.05)


@pytest.mark.parametrize("columns", [None, ["proline", "hue"], ["alcohol", "hue"]])
def test_wines_tree_is_drawn_at_its_true_lengths(columns):
    frame = pk.datasets.wine()[0]
    values = frame[columns or frame.columns].drop_duplicates()
    tree = pk.Walkthrough(values, stage=2, n_sim=3).wait().page.drawings[0]
    ends = tree.layers[0].parts[0].reshape(-1, 3, 2)
    expected = np.sort(minimum_spanning_tree(cdist(values, values)).data)
    np.testing.assert_allclose(np.hypot(*(ends[:, 0] - ends[:, 1]).T), expected)
    width, height = np.ptp(tree.corners, axis=0)
    assert width == pytest.approx(height)


def test_each_removed_edge_has_a_cross_above_the_dots(courses):
    turn_to(courses["wine"], "Fragments")
    tree = courses["wine"].page.drawings[0]
    removed, arms = (
        line.reshape(-1, 3, 2) for line in (layer(tree, "removed edge"), points_of(tree))
    )
    assert len(removed) == len(sizes_of(tree)) - 1 > 0
    assert np.allclose(arms[:, :2].mean(axis=1), removed[:, :2].mean(axis=1).repeat(2, axis=0))


def test_shapes_have_their_final_colours_from_the_joins_on(courses):
    walkthrough = courses["rings"]
    turn_to(walkthrough, "Joins")
    joined = walkthrough.page.drawings[0].layers[-1]
    turn_to(walkthrough, "Favourite")
    final = walkthrough.page.drawings[0].layers[-1]
    assert joined.colours == final.colours
    assert all(map(np.array_equal, joined.parts, final.parts, strict=True))


@pytest.mark.parametrize("name", ["wine", "rings", "cloud"])
def test_each_valley_has_the_depth_that_the_method_recorded(courses, name):
    walkthrough = courses[name]
    (groups,) = turn_to(walkthrough, "OneValley").controls
    for groups.value in (2, 3, 4):
        depth = walkthrough.result.table.valley[groups.value]
        assert walkthrough.page.drawings[1].title == f"Depth {depth:.2f}"


@pytest.mark.parametrize("name", ["wine", "rings", "cloud"])
def test_the_favourite_is_the_candidate_with_the_highest_score(courses, name):
    walkthrough = courses[name]
    (slider,) = turn_to(walkthrough, "Favourite").controls
    search, (clusters, chart) = walkthrough.result.run.search, walkthrough.page.drawings
    winner = search.scores.argmax()
    k, score = search.candidates.ks[winner], search.scores[winner]
    origin = {"cut": "the joins", "mixture": "a mixture", "k-means": "k-means"}
    said = f"{k}, from {origin[search.candidates.kinds[winner]]}</b>, with {score:.2f}"
    assert said in walkthrough.page.prose
    assert sizes_of(clusters) == sorted(np.bincount(search.candidates.labels[winner]))
    np.testing.assert_allclose(layer(chart, "on the left").round(), [[k, round(score)]])
    listed = walkthrough.result.candidates.query(f"shortlisted and k <= {slider.max}")
    for kind, name in {"cut": "joins", "mixture": "mixture", "k-means": "k-means"}.items():
        best = listed[listed.kind == kind].groupby("k").points.max()
        np.testing.assert_allclose(layer(chart, name)[:, 1], best)
        np.testing.assert_array_equal(layer(chart, name)[:, 0].round(), best.index)


@pytest.mark.parametrize("name", ["wine", "cloud"])
def test_each_bar_is_as_thick_as_its_share_of_the_vote(courses, name):
    turn_to(courses[name], "Votes")
    bars, ballots = courses[name].page.drawings[0].layers[0], courses[name].result.run.votes.ballots
    heights = np.array([np.ptp(each.reshape(-1, 6, 2)[:, :5, 1], axis=1) for each in bars.parts])
    np.testing.assert_allclose(heights, 0.9 * ballots[:, 1 : heights.shape[1] + 1], atol=1e-9)


@pytest.mark.parametrize("name", ["KMeans", "Mixture", "Favourite"])
def test_a_candidate_of_another_k_is_not_the_answer(courses, name):
    walkthrough = courses["wine"]
    (slider,) = turn_to(walkthrough, name).controls
    start = slider.value
    for slider.value in (2, 3, 4, start):
        warned = "not the answer" in walkthrough.page.drawings[0].note
        assert warned == (slider.value != walkthrough.result.k)


def test_the_mixture_on_show_is_a_candidate_and_its_groups_share_one_shape(courses):
    walkthrough = courses["wine"]
    (slider,) = turn_to(walkthrough, "Mixture").controls
    assert slider.max <= tuning.FEW_CLUSTERS
    shown = walkthrough.state.scene.mixture(slider.value)
    candidates = walkthrough.result.run.search.candidates.labels
    assert any(adjusted_rand_score(shown, each) == 1 for each in candidates)
    first, *others = walkthrough.page.drawings[1].layers[-1].parts
    assert len(others) == len(set(shown)) - 1
    for outline in others:
        np.testing.assert_allclose(np.nanstd(outline - first, axis=0), 0, atol=1e-9)


def test_the_default_methods_references_are_those_that_it_tested():
    walkthrough = pk.Walkthrough(pk.datasets.blobs(60)[0], method="auto", n_sim=19, random_state=7)
    test, scene = walkthrough.wait().result.run.test, walkthrough.state.scene
    drawn = [scene.comparison(0)[0], *(scene.comparison(i)[1] for i in range(len(test.simulated)))]
    ratings = [rate(points_of(each), test.mixtures).total for each in drawn]
    np.testing.assert_allclose(ratings, [test.observed, *test.simulated])


@pytest.mark.parametrize(("width", "most"), [(2, MAX_DRAWN), (3, MAX_UNFOLDED)])
def test_a_thinned_tree_keeps_its_cuts(width, most):
    X = np.column_stack([pk.datasets.blobs(4_000)[0], np.linspace(0, 1, 4_000)])[:, :width]
    walkthrough = pk.Walkthrough(X, stage=4, n_sim=3).wait()
    walkthrough.k, run = 5, walkthrough.result.run
    tree = walkthrough.page.drawings[0]
    ends = layer(tree, "cut").reshape(-1, 3, 2)
    drawn = np.hypot(*(ends[:, 0] - ends[:, 1]).T)
    np.testing.assert_allclose(drawn, np.sort(run.tree.lengths[run.cut_order[:4]]))
    assert sum(sizes_of(tree)) == most and f"{most:,} of 4,000" in tree.note


def test_sliders_end_a_little_past_the_answer_and_follow_a_k_from_python(courses):
    walkthrough = courses["rings"]
    assert walkthrough.result.largest_k >= 60
    for name in ("OneValley", "KMeans", "Favourite", "Rivals", "Decision"):
        slider = turn_to(walkthrough, name).controls[0]
        assert walkthrough.result.k + 3 <= slider.max <= 15, name
    walkthrough.k = 40
    assert slider.value == 40
    slider.value = walkthrough.result.k
    assert slider.max == 40  # or it would shrink under the pointer


def test_each_method_keeps_its_own_numbers_and_stages():
    walkthrough = pk.Walkthrough(pk.datasets.blobs(60)[0], n_neighbors=5, k_max=4, n_sim=3, stage=8)
    thesis = walkthrough.wait().result.options
    assert walkthrough.configure(method="auto").wait().result.options.k_max is None
    walkthrough.stage = 9
    assert walkthrough.configure(method="thesis").wait().result.options == thesis
    assert walkthrough.stage == 1
    with pytest.raises(ValueError, match="from 1 to 8"):
        walkthrough.stage = 9
    with pytest.raises(ValueError, match="from 1 to 2"):
        walkthrough.step = 3


def test_play_leaves_time_to_read(thesis):
    thesis.stage = 6  # its first step has no control to work
    seconds, words = next(thesis._script()), len(thesis.page.prose.split())
    assert 100 < 60 * words / seconds < 250
