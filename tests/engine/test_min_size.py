"""No cluster at any k has fewer of the user's rows than `min_size`."""

import numpy as np
import pytest

import paretok_widgets as pk


def groups(sizes, centres):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    return np.random.default_rng(0).normal(np.array(centres, float)[labels]), labels


@pytest.mark.parametrize("method", ["auto", "thesis"])
def test_a_small_group_joins_its_nearest(method):
    points, truth = groups([80, 80, 12], [(0, 0), (40, 0), (40, 15)])
    result = pk.find_k(points, method=method, min_size=20, n_sim=19, scale=False)
    assert len({*zip(result.labels_at(2), truth == 0, strict=True)}) == 2
    for k in range(1, result.largest_k + 1):
        assert np.bincount(result.labels_at(k)).min() >= 20


def test_the_answer_is_the_best_that_keeps_to_it():
    points, _ = groups([80, 80, 12], [(0, 0), (40, 0), (40, 15)])
    assert [pk.find_k(points, min_size=size, scale=False).k for size in (12, 13)] == [3, 2]


def test_segments_can_use_up_every_row():
    points = np.random.default_rng(0).lognormal(size=(100, 3))
    assert pk.find_k(points, k=4, min_size=25).sizes.tolist() == [25] * 4


def test_repeated_rows_all_count():
    points, _ = groups([60, 60, 10], [(0, 0), (40, 0), (40, 30)])
    repeated = np.vstack([points, *[points[-10:]] * 4])
    result = pk.find_k(repeated, k=3, min_size=45)
    assert sorted(result.sizes) == [50, 60, 60]


def test_a_coarser_k_parts_the_farthest_groups_first():
    points, truth = groups([30] * 4, [(0, 0), (12, 0), (300, 300), (300, 312)])
    labels = pk.find_k(points, scale=False).labels_at(2)
    assert len({*zip(labels, truth // 2, strict=True)}) == 2


def test_a_group_that_is_too_small_does_not_turn_the_rows_into_one_cloud():
    points, _ = groups([150, 30], [(0, 0), (15, 15)])
    result = pk.find_k(points, min_size=40)
    assert result.k == 1 and result.p_value <= 0.05
    assert "not one cloud" in result.verdict and "a group of only 30 rows" in result.verdict
    assert "form one cloud" not in result.verdict
