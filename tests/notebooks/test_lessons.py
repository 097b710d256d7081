"""The modules behind the notebooks."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import HDBSCAN
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from paretok_widgets.lessons import replication, rivals
from paretok_widgets.lessons.gallery import gallery


def quickly(run, **changes):
    points, truth, keywords = replication.recipe(run)
    return pk.find_k(points, **keywords | {"n_sim": 30} | changes), truth


class TestReplication:
    def test_a_cut_that_misses_the_true_groups_fails_whatever_k_wins(self):
        result, truth = quickly("6")
        assert sorted(np.bincount(result.labels_at(3))) == [1, 3, 616]
        assert replication.outcome(result, truth) == "fail.MST"

    def test_one_misplaced_point_fails_but_renamed_groups_do_not(self):
        result, truth = quickly("1")
        assert replication.outcome(result, 2 - truth) == "k = 3"
        truth[0] = 1
        assert replication.outcome(result, truth) == "fail.MST"

    def test_a_win_at_the_edge_is_a_lower_bound(self):
        assert replication.outcome(*quickly("1", k_max=3)) == "k ≥ 3"

    def test_an_unknown_run_lists_the_known_ones(self):
        with pytest.raises(ValueError, match=r"no run 5.*5a, 5b"):
            replication.recipe(5)

    def test_the_stored_seeds_cover_every_run_and_can_be_recomputed(self):
        path = Path(__file__).parents[2] / "notebooks/data/thesis-seeds.csv"
        stored = pd.read_csv(path, index_col="run")
        assert list(stored.index) == list(pk.datasets.published().index)
        again = replication.outcomes_by_seed(["3"], range(10))
        assert again.loc["3"].to_dict() == stored.loc["3"].to_dict()

    def test_agreement_and_causes_are_counted_by_row(self):
        table = pd.DataFrame(
            [
                ["exact", 2, "k = 2", "k = 2", 2],
                ["exact", 3, "k = 3", "k = 2", 3],
                ["exact", 3, "k = 4", "k = 3", 1],
                ["fitted", 4, "fail.MST", "k ≥ 4", 4],
            ],
            columns=["data", "true k", "published", "repeated", "default"],
        )
        seeds = pd.DataFrame({0: table["repeated"], 1: ["k = 2", "k = 3", "k = 3", "k = 3"]})
        counts = replication.agreement(table, seeds)
        assert counts["exact"].tolist() == [3, 1, 1, 2, 2, 2, 2]
        assert counts["all"].tolist() == [4, 1, 1, 2, 2, 2, 3]
        causes = replication.disagreements(table, seeds)["cause"]
        assert causes.to_dict() == {1: "the seed", 2: "unexplained", 3: "other points"}


class TestRivals:
    @pytest.mark.parametrize("method", rivals.METHODS)
    def test_each_solves_an_easy_case(self, method):
        points, truth = pk.datasets.blobs(90, spread=0.5)
        assert adjusted_rand_score(truth, rivals.METHODS[method](points)) == 1

    def test_the_gap_statistic_can_say_one(self):
        assert set(rivals.gap(pk.datasets.blobs(100, k=1)[0])) == {0}

    def test_hdbscan_does_not_depend_on_how_the_processor_sorts_ties(self, monkeypatch):
        points, _ = pk.datasets.blobs()
        expected, rng = rivals.hdbscan(points), np.random.default_rng(0)
        monkeypatch.setattr(np, "argsort", lambda a, **_: np.lexsort((rng.random(len(a)), a)))
        for _ in range(12):
            assert np.array_equal(rivals.hdbscan(points), expected)

    def test_hdbscan_is_scikit_learns_but_for_tied_points(self):
        points, _ = pk.datasets.blobs(k=4, spread=2.4)
        plain = HDBSCAN(min_cluster_size=15, copy=True).fit_predict(points)
        assert adjusted_rand_score(plain, rivals.hdbscan(points)) > 0.95

    def test_noise_is_no_cluster(self):
        assert rivals.count_clusters(np.array([-1, 0, 1, 1])) == 2
        assert rivals.count_clusters(np.array([-1, -1])) == 1

    def test_losses_name_the_rivals_that_were_right(self, monkeypatch):
        methods = {"halves": lambda X: np.arange(len(X)) % 2, "paretok": lambda X: np.zeros(len(X))}
        monkeypatch.setattr(rivals, "METHODS", methods)
        contest = rivals.Contest({k: pk.datasets.blobs(12, k) for k in (1, 2, 3)})
        assert contest.losses["found by"].to_dict() == {2: "halves", 3: "none"}


def test_the_gallery_draws_equal_partitions_alike_and_every_point_once():
    points, truth = pk.datasets.thesis("demo")
    figure = gallery({"a": (points, truth), "b": (points, 2 - truth)})
    a, b = (
        {line.get_color(): line.get_xydata().tolist() for line in axes.lines}
        for axes in figure.axes
    )
    assert a == b and sorted(map(len, a.values())) == [0, 33, 33, 33]
