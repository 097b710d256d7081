import numpy as np
import pytest

import paretok_widgets as pk

QUICK = {"method": "thesis", "n_sim": 5}


def test_undo_walks_back_through_edits_presets_and_reset():
    sandbox = pk.Sandbox(**QUICK)
    drawings = [sandbox.points]
    sandbox.points = drawings[0][:50]
    drawings.append(sandbox.points)
    sandbox.presets.value = "Two moons"
    drawings.append(sandbox.points)
    sandbox.reset()
    np.testing.assert_array_equal(sandbox.points, drawings[0])
    for drawing in reversed(drawings):
        sandbox.undo()
        np.testing.assert_array_equal(sandbox.points, drawing)
        assert len(sandbox.wait().labels) == len(drawing)


def test_an_empty_canvas_has_no_result_until_there_are_enough_points():
    sandbox = pk.Sandbox(**QUICK).wait()
    points = sandbox.points
    sandbox.presets.value = "Nothing"
    assert (sandbox.wait().result, sandbox.k, sandbox.labels) == (None, None, None)
    sandbox.points = points[:7]
    assert sandbox.wait().result is None and "starts at 8 points" in sandbox.chart.drawing.note
    sandbox.points = points[:8]
    assert len(sandbox.wait().labels) == 8 and sandbox.result.method == "thesis"


def test_points_on_a_line_are_still_two_columns():
    line = np.column_stack([np.arange(20), np.zeros(20)])
    assert pk.Sandbox(line, **QUICK).wait().result.data.columns == ("x", "y")


@pytest.mark.parametrize(
    ("data", "message"),
    [(np.ones((9, 3)), "two columns"), (np.ones((3_001, 2)), "up to 3,000 points")],
)
def test_unsuitable_drawings_are_refused(data, message):
    with pytest.raises(ValueError, match=message):
        pk.Sandbox(data)


def test_an_unknown_tool_lists_the_known_ones():
    with pytest.raises(ValueError, match="Add, Spray, Move, Erase, not 'Pen'"):
        pk.Sandbox(tool="Pen")


@pytest.mark.parametrize(
    "centres", [[[2, 2], [8, 2], [5, 8]], [[1, 5], [5, 5], [9, 5]], [[2, 2], [5, 2], [8, 8]]]
)
def test_three_tight_groups_of_four_are_found(centres):
    points = np.random.default_rng(0).normal(np.repeat(centres, 4, axis=0), 0.15)
    assert pk.Sandbox(points).result.sizes.tolist() == [4, 4, 4]


def test_a_k_chosen_by_a_click_is_marked_until_the_way_back_is_taken():
    sandbox = pk.Sandbox(**QUICK).wait()
    answer, found = sandbox._answer, sandbox.k
    sandbox.state.choose(found + 1)
    assert sandbox.chart.drawing.title.endswith(f"{found + 1} clusters (by hand)")
    assert "chosen by hand" in answer.verdict.value and answer.other_k.layout.display is None
    answer.other_k.click()
    assert sandbox.k == found and answer.other_k.layout.display == "none"
    assert "hand" not in sandbox.chart.drawing.title + answer.verdict.value


def test_one_cloud_is_advised_only_what_the_sandbox_can_do():
    sandbox = pk.Sandbox(pk.datasets.no_clusters(60)[0], n_sim=19).wait()
    advice = sandbox._answer.verdict.value
    assert "k = 1" in advice and "column" not in advice
    assert f"choose k = {sandbox.result.best_k}" in advice
    sandbox._answer.other_k.click()
    assert sandbox.k == sandbox.result.best_k > 1
