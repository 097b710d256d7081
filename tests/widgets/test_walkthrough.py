import re

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import paretok_widgets as pk
from paretok_widgets.plots.scene import MAX_DRAWN
from paretok_widgets.objectives.scores import score_partitions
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
}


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
    walkthrough = pk.Walkthrough(SHAPES[shape], method=method, n_sim=20).wait()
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


def test_the_default_methods_stages_show_what_it_computed():
    walkthrough = pk.Walkthrough(pk.datasets.blobs(400)[0], method="auto", stage=5).wait()
    result, lesson = walkthrough.result, walkthrough.state.scene
    for k in (2, 3, 4):
        walkthrough.k = k
        depth = re.findall(r"<b>([\d.]+)", walkthrough.page.prose)[-1]
        assert float(depth) == pytest.approx(result.table.valley[k], abs=0.1)
    assert [lesson.reference(i).deepest for i in range(20)] == list(result.run.test.simulated[:20])
    walkthrough.stage = 8
    assert layer(walkthrough.page.drawings[0], "the bar")[0, 1] == result.run.test.bar
    assert f"<i>p</i> = {result.p_value:.2g}" in walkthrough.page.prose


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


def test_column_names_stay_text():
    frame = pd.DataFrame(pk.datasets.blobs(30)[0], columns=["<img src=x>", "b"])
    prose = pk.Walkthrough(frame, n_sim=3).wait().page.prose
    assert "&lt;img src=x&gt;" in prose and "<img" not in prose


def test_scalings_that_were_screened_on_a_subset_are_drawn_in_full():
    noise = np.random.default_rng(0).normal(size=(2_800, 2))
    X = np.hstack([pk.datasets.blobs(2_800)[0], 100 * noise])
    walkthrough = pk.Walkthrough(X, method="auto").wait()
    assert "on 1,400 of the points" in walkthrough.page.prose
    assert [len(xy) for xy in walkthrough.state.scene.scaled.values()] == [2_800] * 3
    walkthrough.stage = 7
    assert "A small set is enough" in walkthrough.page.prose
    assert "a box for each other scaling" not in walkthrough.page.prose


def test_data_in_doubt_is_told_of_its_extra_references():
    walkthrough = pk.Walkthrough(pk.datasets.wine()[0], method="auto", stage=7).wait()
    assert "a box for each other scaling" in walkthrough.page.prose


def test_a_cut_credited_by_the_second_look_shows_both_depths():
    credited = 0
    for seed in range(6):
        centres = np.repeat([[0, 0], [3.2, 0], [0, 20]], 150, axis=0)
        X = centres + np.random.default_rng(seed).normal(size=centres.shape)
        walkthrough = pk.Walkthrough(X, method="auto", stage=5).wait()
        walkthrough.k = 3
        prose = walkthrough.page.prose
        depths = [float(depth) for depth in re.findall(r"<b>([\d.]+)", prose)]
        assert depths[-1] == pytest.approx(walkthrough.result.table.valley[3], abs=0.1)
        assert ("second look" in prose) == (len(depths) == 2)
        credited += len(depths) == 2 and depths[0] <= depths[1]
    assert credited
