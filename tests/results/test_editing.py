"""Numbering, naming and merging clusters, and comparing several k."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk

SIZES = [15, 60, 25, 40]
TRUTH = np.repeat(range(4), SIZES)
POINTS = np.array([[0, 0], [30, 0], [0, 30], [40, 40]])[TRUTH] + np.random.default_rng(0).normal(
    size=(140, 2)
)
METHODS = {
    "auto": {"n_sim": 19, "k_max": 7},
    "thesis": {"method": "thesis", "n_sim": 20, "k_max": 7},
}


@pytest.fixture(scope="module", params=METHODS)
def found(request):
    return pk.find_k(POINTS, **METHODS[request.param])


@pytest.fixture(scope="module")
def four(found):
    assert adjusted_rand_score(TRUTH, found.labels_at(4)) == 1
    return found.at(4)


def test_the_answer_is_numbered_from_the_largest_and_finer_k_keep_the_numbers(found):
    assert found.sizes.tolist() == sorted(found.sizes, reverse=True) and found.k > 1
    for k in range(1, found.largest_k):
        coarse, fine = found.labels_at(k), found.labels_at(k + 1)
        assert set(coarse) == set(range(k))
        if k >= found.k:
            assert all((fine[coarse == label] == label).any() for label in range(k))


@pytest.mark.parametrize("method", METHODS)
def test_one_column_is_numbered_by_value(method):
    values = 50.0 * TRUTH + POINTS[:, 0] % 1
    result = pk.find_k(values[::-1], k=range(4, 5), **METHODS[method])
    assert_array_equal(result.labels, TRUTH[::-1])


def test_a_merge_joins_rows_and_leaves_the_first_result_alone(four):
    merged = four.merge([3, 1])
    assert_array_equal(merged.labels, np.array([0, 1, 2, 1])[four.labels])
    assert (merged.k, four.k, merged.by_hand) == (3, 4, True) and not merged.clear
    assert merged.verdict.startswith("3 clusters of ") and "1 and 3 were merged" in merged.verdict
    assert merged.stability(3)["jaccard"].min() > 0.95
    assert len(merged.describe()) == len(set(merged.names)) == 3
    assert_array_equal(merged.at(4).labels, four.labels)


def test_a_name_stays_with_its_rows(four):
    big, next_big = (int(c) for c in np.argsort(-four.sizes)[:2])
    named = four.rename({big: "Loyal", next_big: " New  ones "})
    assert named.names[next_big] == "New ones" and "Loyal" not in four.names
    assert pickle.loads(pickle.dumps(named)).names == named.at(2).at(4).names == named.names
    assert {"Loyal + New ones", "New ones + Loyal"} & set(named.merge(["Loyal", "New ones"]).names)
    parts = named.split("Loyal", k=3)
    inside = np.unique(parts.labels[four.labels == big])
    assert all(parts.names[c].startswith("Loyal") for c in inside) and len(set(parts.names)) == 6
    lopsided = named.split("Loyal", k=2)
    assert lopsided.rename({big: "Most"}).names[4] == lopsided.names[4]
    assert "+" not in "".join(named.merge([big, next_big]).rename({min(big, next_big): None}).names)
    swapped = named.rename({big: "New ones", next_big: "Loyal"})
    assert (swapped.names[big], swapped.names[next_big]) == ("New ones", "Loyal")
    assert named.rename({big: None, next_big: ""}).names == four.names
    assert "cluster_name" not in four.labelled()
    assert set(named.labelled().cluster_name[four.labels == big]) == {"Loyal"}


EDITS = st.lists(
    st.tuples(st.sampled_from(["split", "merge", "at"]), st.integers(0, 20)), max_size=4
)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(edits=EDITS)
def test_a_saved_model_follows_any_edits_at_any_k(tmp_path_factory, edits):
    result = pk.find_k(POINTS, k=4, method="thesis", n_sim=3)
    for edit, n in edits:
        if edit == "at":
            result = result.at(1 + n % result.largest_k)
        elif edit == "merge" and result.k > 1:
            result = result.merge([n % result.k, (n + 1) % result.k])
        else:
            result = result.split(int(result.sizes.argmax()), k=2)
    result = result.rename({0: "=First"})
    result.save(path := tmp_path_factory.mktemp("edits") / "m")
    model = pk.load(path)
    assert (model.k, model.largest_k) == (result.k, result.largest_k)
    assert model.apply(POINTS).cluster_name.tolist() == result.labelled().cluster_name.tolist()
    for k in range(1, result.largest_k + 1):
        assert_array_equal(model.predict(POINTS, k), result.labels_at(k))
        assert_array_equal(result.at(k).labels, result.labels_at(k))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda r: r.merge([1]), "two or more"),
        (lambda r: r.merge(1), "two or more"),
        (lambda r: r.merge([1, 4]), "from 0 to 3"),
        (lambda r: r.rename({0: "A", 1: "A"}), "cannot both"),
        (lambda r: r.rename({0: 5}), "A name is a text"),
        (lambda r: r.rename("Loyal"), "Give a dict"),
        (lambda r: r.segmentations(3), "several k"),
        (lambda r: r.segmentations(range(90, 99)), "None of these"),
    ],
)
def test_an_impossible_edit_is_refused(four, edit, message):
    with pytest.raises(ValueError, match=message):
        edit(four)


def test_segmentations_agree_with_each_k_by_itself(found):
    table = found.merge([0, 1]).segmentations(range(2, 7), reruns=4)
    assert table.index[table.recommended].tolist() == [found.run.best_of(range(2, 7))]
    assert table.sizes.tolist() == [tuple(found.at(k).sizes) for k in range(2, 7)]
    assert_array_equal(table.score, found.table.score.loc[2:6])
    assert table.weakest[4] > 0.95 > table.weakest[6]
    assert table.stability[6] == pytest.approx(found.at(6).stability(4)["jaccard"].mean())
    assert len(table.plot().axes) == 3
