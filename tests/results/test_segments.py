import pickle
from functools import partial

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk


@pytest.mark.parametrize("method", ["auto", "thesis"])
def test_k_and_at_agree_and_say_that_k_was_chosen_by_hand(shoppers, method):
    keywords = {"exclude": ["salary"], "n_sim": 19, "k_max": 6, "method": method}
    found, chosen = pk.find_k(shoppers, **keywords), pk.find_k(shoppers, k=5, **keywords)
    later = found.at(5)
    assert later.run is found.run and not found.by_hand and "by hand" not in found.verdict
    for each in (chosen, later, pickle.loads(pickle.dumps(later))):
        assert each.k == len(each.sizes) == 5 and each.by_hand
        np.testing.assert_array_equal(each.labels, found.labels_at(5))
        assert each.verdict == chosen.verdict
    compared = later.compare("plan")
    texts = [later.verdict, repr(later.describe()), repr(later.profile()), compared.verdict]
    texts += [picture.get_suptitle() for picture in (later.plot(), compared.plot())]
    assert all("by hand" in text for text in texts)


def test_another_k_does_not_borrow_the_evidence_for_the_answer(result):
    other = result.at(5)
    assert result.k == 3 and other.alternatives[0] == 3
    assert other.clear is False and not other.at_edge
    assert "The search found 3" in other.verdict and "k = 5 has <1% of the vote" in other.verdict
    assert "the search agrees" in result.at(3).verdict
    assert other.strength.mean() < result.strength.mean()


def test_one_cloud_gives_its_best_division_and_its_segments_say_what_they_are(cloud):
    best = cloud.at(cloud.best_k)
    assert cloud.k == 1 < cloud.best_k == cloud.table.score.idxmax()
    assert f"choose k = {best.k}: segments of {best.sizes[0]}" in cloud.verdict
    assert "slices of one cloud" in best.verdict


@pytest.mark.parametrize("method", ["auto", "thesis"])
def test_a_range_gives_the_k_in_it_with_the_most_evidence(shoppers, method):
    find = partial(pk.find_k, shoppers, exclude=["salary"], n_sim=19, k_max=8, method=method)
    answer = find().k
    inside, outside = find(k=range(2, 9)), find(k=range(answer + 1, 9))
    assert (inside.k, inside.best_k, inside.by_hand) == (answer, answer, False)
    assert outside.k == outside.best_k == outside.table.score.loc[answer + 1 :].idxmax()
    assert outside.by_hand and f"the best k from {answer + 1} to 8" in outside.verdict
    np.testing.assert_array_equal(outside.predict(shoppers), outside.labels)


def test_a_range_divides_one_cloud_unless_it_holds_1(cloud):
    find = partial(pk.find_k, cloud.data, n_sim=19, k_max=6)
    assert [find(k=range(first, 7)).k for first in (1, 2)] == [1, cloud.best_k]


def test_a_range_may_reach_past_what_the_rows_allow():
    points = np.random.default_rng(0).normal(size=(6, 2))
    assert 3 <= pk.find_k(points, k=range(3, 40)).k <= 6


def test_k_may_pass_the_default_k_max(shoppers):
    assert pk.find_k(shoppers, k=8, method="thesis", n_sim=3).k == 8


@pytest.mark.parametrize("k", [0, -1, 2.5, True, "3", None, 7])
def test_at_refuses_a_k_that_it_lacks(result, k):
    with pytest.raises(ValueError, match="from 1 to 6") as refusal:
        result.at(k)
    assert ("k_max" in str(refusal.value)) == (k == 7)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"k": 0}, "k must be a whole number"),
        ({"k": range(0, 4)}, "or a range of them"),
        ({"k": range(4, 4)}, "or a range of them"),
        ({"k": range(2, 10**12)}, "at most 500"),
        ({"k": range(3, 6)}, "too few of them differ"),
        ({"k": 9, "k_max": 4}, "which is k_max"),
        ({"k": 30}, "needs 30 rows, not 20"),
        ({"k": 3}, "too few of them differ"),
        ({"min_size": 0.1}, "min_size must be a whole number"),
        ({"min_size": 21}, "min_size=21 needs 21 rows"),
        ({"k": 2, "min_size": 11}, "k=2 with min_size=11 needs 22 rows"),
    ],
)
def test_impossible_segments_are_refused(keywords, message):
    with pytest.raises(ValueError, match=message):
        pk.find_k([[0.5, 1.5], [3.5, 2.5]] * 10, method="thesis", n_sim=3, **keywords)


def test_the_estimator_takes_k_and_min_size(nested):
    _, points, _ = nested
    model = pk.ParetoK(k=3, min_size=2, method="thesis", n_sim=3).fit(points)
    assert model.n_clusters_ == 3 and model.result_.options.min_size == 2
    np.testing.assert_array_equal(model.predict(points), model.labels_)


def test_a_split_relabels_one_cluster_of_the_whole_table(nested):
    halves, points, groups = nested
    once = halves.split(0, k=2)
    twice = once.split(1, k=2)
    assert (halves.k, once.k, twice.k) == (2, 3, 4)
    np.testing.assert_array_equal(once.labels == 1, halves.labels == 1)
    assert set(once.labels[halves.labels == 0]) == {0, 2}
    assert adjusted_rand_score(groups, twice.labels) == twice.compare(groups).ari == 1
    assert "cluster 1 was split into 1 and 3" in twice.verdict
    for k in range(1, twice.largest_k + 1):
        other = twice.at(k)
        assert other.k == len(other.sizes) == len(other.describe()) == k
        np.testing.assert_array_equal(other.labels, twice.labels_at(k))
        np.testing.assert_array_equal(other.labels, other.predict(points))
        np.testing.assert_array_equal(other.labels, twice.predict(points, k))
    np.testing.assert_array_equal(twice.at(3).labels, once.labels)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(twice)).labels, twice.labels)


def test_a_split_finds_its_own_k(result):
    coarse = result.at(2)
    mended = coarse.split(int(coarse.sizes.argmax()))
    assert mended.k == 3 and mended.compare("plan").ari == 1


def test_a_cluster_of_one_cloud_stays_whole_unless_k_is_given(result):
    same, forced = result.split(1), result.split(1, k=3)
    np.testing.assert_array_equal(same.labels, result.labels)
    assert "stayed whole" in same.verdict and not same.by_hand
    assert set(forced.labels[result.labels == 1]) == {1, 3, 4} and forced.by_hand
    assert forced.labels[11] == -1


@pytest.mark.parametrize("cluster", [-1, 3, "0", True])
def test_split_refuses_a_cluster_that_is_not_there(result, cluster):
    with pytest.raises(ValueError, match="from 0 to 2"):
        result.split(cluster)


def test_labelled_adds_to_a_copy_and_replaces_no_column(shoppers, result):
    rows = result.labelled()
    assert rows.iloc[:, :-3].equals(shoppers)
    for name, array in zip(rows.columns[-3:], ("labels", "strength", "outliers"), strict=True):
        np.testing.assert_array_equal(rows[name], getattr(result, array))
    assert list(rows.columns[-3:]) == ["cluster", "strength", "outlier"]
    by_hand = result.at(4).labelled()
    assert list(by_hand) == [*rows, "k_chosen_by_hand"] and set(by_hand["k_chosen_by_hand"]) == {4}
    again = pk.find_k(rows.set_axis([0] * len(rows)), method="thesis", n_sim=3).labelled()
    assert again["cluster"].tolist() == rows["cluster"].tolist() and "cluster_2" in again


@pytest.mark.parametrize("method", ["auto", "thesis"])
def test_min_size_holds_for_all_that_follows(shoppers, method):
    result = pk.find_k(shoppers, exclude=["salary"], min_size=15, method=method, n_sim=19, k_max=9)
    assert "No cluster may have fewer than 15 rows." in result.notes
    split = result.at(2).split(int(result.at(2).sizes.argmax()), k=2)
    for each in (result.at(result.largest_k), split.at(split.largest_k)):
        assert each.sizes.min() >= 15
        np.testing.assert_array_equal(each.predict(shoppers), each.labels)
    assert len(split.stability(1)) == 3
    with pytest.raises(ValueError, match="keeps to min_size=15"):
        result.at(8)


@pytest.mark.parametrize("method", ["auto", "thesis"])
def test_a_min_size_that_allows_no_split_says_so(shoppers, method, tmp_path):
    result = pk.find_k(shoppers, exclude=["salary"], min_size=70, method=method, n_sim=19, k_max=4)
    assert result.k == 1 and "lower min_size" in result.verdict
    result.report(tmp_path / "out.html", stability=result.stability(1))
    assert result.verdict in (tmp_path / "out.html").read_text("utf-8")
