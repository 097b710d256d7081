import re

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import paretok_widgets as pk
from paretok_widgets.methods.auto import tuning
from paretok_widgets.methods.auto.significance import measure, sequential_test
from paretok_widgets.objectives.scores import score_partitions
from paretok_widgets.plots.scene import MAX_DRAWN
from paretok_widgets.widgets import state as state_module

rng = np.random.default_rng(0)
SHAPES = {
    "1-D": np.concatenate([rng.normal(0, 1, 30), rng.normal(9, 1, 30)])[:, None],
    "3-D": pk.datasets.thesis("demo")[0],
    "10-D": pk.datasets.thesis("12")[0][::8],
    "wide": rng.normal(size=(6, 20)),
    "three rows": np.array([[0.5, 1], [2.5, 1.5], [9.5, 7]]),
    "equal rows": np.ones((9, 2)),
    "copies": np.repeat(rng.normal(size=(4, 2)), 10, axis=0),
    "gaps": np.vstack([[np.nan, 1], pk.datasets.blobs(40)[0]]),
    "categories": pd.DataFrame(rng.choice(list("abc"), (40, 3)), columns=list("uvw")),
    "far row": np.vstack([[900, 900], pk.datasets.blobs(40)[0]]),
}


@pytest.fixture(scope="module")
def courses():
    """The default method's course on three kinds of data."""
    data = {
        "wine": pk.datasets.wine()[0],
        "rings": pk.datasets.rings(500)[0],
        "cloud": pk.datasets.no_clusters(150)[0],
    }
    return {name: pk.Walkthrough(X, method="auto", n_sim=19).wait() for name, X in data.items()}


def turn_to(walkthrough, name):
    walkthrough.k = walkthrough.result.k
    walkthrough.stage = [stage.name for stage in walkthrough.stages].index(name) + 1
    return walkthrough.stages[walkthrough.stage - 1]


def points_of(drawing):
    return np.vstack(drawing.layers[-1].parts)


def sizes_of(drawing):
    return sorted(map(len, drawing.layers[-1].parts))


def layer(drawing, name):
    (found,) = (each for each in drawing.layers if each.name == name)
    return found.parts[0]


def pairs(line):
    """The segments of a broken line, whichever way they point."""
    return {frozenset(map(tuple, ends[:2])) for ends in line.reshape(-1, 3, 2)}


@pytest.mark.parametrize("method", ["thesis", "auto"])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.filterwarnings("error")
def test_every_stage_plays_on_any_data_without_a_new_run(shape, method, monkeypatch):
    walkthrough = pk.Walkthrough(SHAPES[shape], method=method, n_sim=19).wait()
    monkeypatch.delattr(state_module, "find_k")
    for number, stage in enumerate(walkthrough.stages, start=1):
        walkthrough.stage = number
        moves = list(stage.moves())
        for control, value, _ in moves[:4] + moves[-1:]:
            control.value = value
            assert "nan" not in walkthrough.wait().page.prose.replace("dominan", "")
        for k in (1, len(walkthrough.result.run.partitions)):
            walkthrough.k = k
            for drawing in walkthrough.wait().page.drawings:
                assert np.isfinite(drawing.corners).all() and drawing.x.label and drawing.y.label


@pytest.mark.parametrize("count", [1, 3, 8])
def test_the_marked_links_are_those_of_the_definition(count):
    X = pk.datasets.thesis("1")[0]
    walkthrough = pk.Walkthrough(X, stage=3, n_sim=3).wait()
    walkthrough.stages[2].controls[0].value = count
    run = walkthrough.wait().result.run
    Z = (run.raw - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    rank = cdist(Z, Z).argsort(axis=1).argsort(axis=1)
    weak = [(a, b) for a, b in run.tree.edges if min(rank[a, b], rank[b, a]) > count]
    expected = {frozenset(map(tuple, run.raw[list(edge)])) for edge in weak}
    assert pairs(layer(walkthrough.page.drawings[0], "interesting link")) == expected
    assert run.neighbours.shape[1] == count


def test_restoring_the_last_cut_by_hand_lands_on_the_methods_previous_k():
    walkthrough = pk.Walkthrough(pk.datasets.thesis("1")[0], stage=4, n_sim=3).wait()
    walkthrough.k, run = 4, walkthrough.result.run
    last = run.raw[run.tree.edges[run.cut_order[2]]]
    walkthrough.stages[3].click(walkthrough.charts[0], last.mean(axis=0))
    # The values of an independent implementation, for k = 3.
    np.testing.assert_allclose(
        layer(walkthrough.page.drawings[1], "yours"), [[0, 8.489]], atol=1e-3
    )
    walkthrough.k = 5
    walkthrough.k = 4
    assert "Your partition" not in walkthrough.page.prose


def test_the_reference_on_show_is_a_simulation_that_the_method_ran():
    walkthrough = pk.Walkthrough(pk.datasets.thesis("1")[0], n_sim=3, random_state=7).wait()
    replay = walkthrough.state.scene.replay(2)
    Z = (replay.raw - replay.raw.mean(axis=0)) / replay.raw.std(axis=0, ddof=1)
    scores = score_partitions(Z, cdist(Z, Z).argsort(axis=1)[:, 1:9], replay.partitions[1:])
    np.testing.assert_allclose(scores, walkthrough.result.run.simulated[2])


def test_prepare_shows_the_same_columns_before_and_after(courses):
    walkthrough, frame = courses["wine"], pk.datasets.wine()[0]
    across, up = turn_to(walkthrough, "Prepare").controls[1:]
    across.label, up.label = "proline", "hue"
    given, prepared = walkthrough.page.drawings
    assert (given.x.label, given.y.label) == (prepared.x.label, prepared.y.label)
    np.testing.assert_array_equal(points_of(given), frame[["proline", "hue"]])
    np.testing.assert_array_equal(*(points_of(d).argsort(0, "stable") for d in (given, prepared)))
    assert points_of(prepared).std(axis=0) == pytest.approx([1, 1], abs=0.05)


def test_prepare_says_which_rows_were_left_out():
    X = np.vstack([[np.nan, 0], SHAPES["far row"]])
    prose = pk.Walkthrough(X, method="auto", n_sim=19).wait().page.prose
    assert "Left out 1 row" in prose and "set aside 1 row" in prose


def test_the_tree_is_drawn_at_its_true_lengths(courses):
    walkthrough = courses["rings"]
    turn_to(walkthrough, "Tree")
    ends = walkthrough.page.drawings[0].layers[0].parts[0].reshape(-1, 3, 2)
    drawn = np.hypot(*(ends[:, 0] - ends[:, 1]).T)
    np.testing.assert_allclose(drawn, walkthrough.result.run.tree.lengths)


@pytest.mark.parametrize("name", ["wine", "rings", "cloud"])
def test_each_valley_has_the_depth_that_the_method_recorded(courses, name):
    walkthrough = courses[name]
    (groups,) = turn_to(walkthrough, "Valleys").controls
    for groups.value in (2, 3, 4):
        depth = walkthrough.result.table.valley[groups.value]
        assert walkthrough.page.drawings[1].title == f"Depth {depth:.1f}"


def test_round_groups_show_the_finalist_or_say_that_there_is_none(courses):
    wine, rings = courses["wine"], courses["rings"]
    turn_to(wine, "Round")
    finalist = wine.result.run.search.finalists[wine.result.k]
    assert sizes_of(wine.page.drawings[2]) == sorted(np.bincount(finalist.labels))
    turn_to(rings, "Round")
    assert "none at any" in rings.page.prose and sizes_of(rings.page.drawings[0]) == [250, 250]


def test_the_default_methods_references_are_those_that_it_tested():
    walkthrough = pk.Walkthrough(pk.datasets.blobs(60)[0], method="auto", n_sim=19, random_state=7)
    test, scene = walkthrough.wait().result.run.test, walkthrough.state.scene
    drawn = [scene.comparison(0)[0], *(scene.comparison(i)[1] for i in range(19))]
    ours, *theirs = (measure(points_of(d), test.cloud, test.compact) for d in drawn)
    evidence, _ = sequential_test(ours, iter(theirs), 19, 0.05)
    np.testing.assert_allclose(evidence, [test.observed, *test.simulated])


@pytest.mark.parametrize("name", ["wine", "rings", "cloud"])
def test_the_sum_on_show_gives_the_p_value(courses, name):
    walkthrough = courses[name]
    turn_to(walkthrough, "Test")
    (formula,) = walkthrough.page.formulas
    _, matched, _, total = map(int, re.findall(r"\d+", formula)[:4])
    share, p_value = (1 + matched) / (1 + total), walkthrough.result.p_value
    if len(walkthrough.labels) > tuning.TEST_ROWS:
        assert p_value > share and "two tries" in walkthrough.page.prose
    else:
        assert p_value == pytest.approx(share) and "two tries" not in walkthrough.page.prose
    assert ("is rejected" in walkthrough.page.prose) == (name != "cloud")


@pytest.mark.parametrize("name", ["wine", "cloud"])
def test_play_ends_on_the_answer_in_the_verdicts_words(courses, name):
    walkthrough, result = courses[name], courses[name].result
    decision = turn_to(walkthrough, "Decision")
    walkthrough.k = 7
    assert walkthrough.page.drawings[-1].title == "7 clusters (not the answer)"
    for control, value, _ in decision.moves():
        control.value = value
    assert sizes_of(walkthrough.page.drawings[-1]) == sorted(result.sizes)
    assert result.verdict in walkthrough.page.prose
    assert (f"{tuning.RESAMPLES} <b>resamples" in walkthrough.page.prose) == (name == "wine")


def test_the_thesis_decision_keeps_its_clusters_beside_many_panels():
    walkthrough = pk.Walkthrough(pk.datasets.blobs(60)[0], k_max=8, n_sim=5, stage=8).wait()
    assert sizes_of(walkthrough.page.drawings[-1]) == sorted(walkthrough.result.sizes)


def test_a_thinned_tree_keeps_its_cuts():
    walkthrough = pk.Walkthrough(pk.datasets.blobs(8_000)[0], stage=4, n_sim=3).wait()
    walkthrough.k, run = 5, walkthrough.result.run
    tree = walkthrough.page.drawings[0]
    cuts = {frozenset(map(tuple, ends)) for ends in run.raw[run.tree.edges[run.cut_order[:4]]]}
    assert pairs(layer(tree, "cut edge")) == cuts
    assert sum(map(len, tree.layers[-1].parts)) == MAX_DRAWN and "3,000 of 8,000" in tree.note


def test_each_method_keeps_its_own_numbers_and_stages():
    walkthrough = pk.Walkthrough(pk.datasets.blobs(60)[0], n_neighbors=5, k_max=4, n_sim=3, stage=8)
    thesis = walkthrough.wait().result.options
    assert walkthrough.configure(method="auto").wait().result.options.k_max is None
    assert walkthrough.stage == 1
    assert walkthrough.configure(method="thesis").wait().result.options == thesis
    with pytest.raises(ValueError, match="from 1 to 8"):
        walkthrough.stage = 9


@pytest.mark.parametrize("method", ["thesis", "auto"])
def test_column_names_stay_text(method):
    frame = pd.DataFrame(pk.datasets.blobs(30)[0], columns=["<img src=x>", "b"])
    prose = pk.Walkthrough(frame, method=method, n_sim=19).wait().page.prose
    assert "&lt;img src=x&gt;" in prose and "<img" not in prose
