"""What is done to the columns before distances are measured."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from benchmarks import replicates, shapes
from paretok_widgets.preparation.ordering import column_order
from paretok_widgets.preparation.relevance import dependence

seeds = given(seed=st.integers(0, 10**6))


def test_a_ring_is_dependence_and_noise_is_not():
    rng = np.random.default_rng(0)
    turn = rng.uniform(0, 2 * np.pi, 500)
    p_values, strengths = dependence(np.c_[np.cos(turn), np.sin(turn), rng.normal(size=500)])
    assert p_values[:2].max() < 1e-6
    assert p_values[2] > 0.01
    assert strengths[2] < 0.05 < 0.3 < strengths[:2].min()


@seeds
def test_columns_find_the_same_order_even_when_they_hold_the_same_values(seed):
    rng = np.random.default_rng(seed)
    values = np.column_stack([rng.permutation(30) for _ in range(5)]).astype(float)
    rows, columns = rng.permutation(30), rng.permutation(5)
    again = column_order(values[np.ix_(rows, columns)] * rng.uniform(1, 1000, 5))
    np.testing.assert_array_equal(columns[again], column_order(values))


@pytest.mark.parametrize("reducer", [PCA, TruncatedSVD])
def test_component_scores_keep_their_spreads_in_any_order_and_in_part(reducer):
    rng = np.random.default_rng(0)
    points, truth = shapes.scattered_blobs(rng, 200, 4, 9)
    scores = reducer(40, random_state=0).fit_transform(points + 1)
    rows = rng.permutation(len(scores))[: len(scores) * 9 // 10]
    result = pk.find_k(scores[np.ix_(rows, rng.permutation(40))], n_sim=19, k_max=12)
    assert "kept their own units" in str(result)
    assert adjusted_rand_score(truth[rows], result.labels) > 0.95


def test_columns_that_are_merely_unrelated_are_not_taken_for_component_scores():
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(81, 12)) * 10 ** rng.uniform(-2, 3, 12)
    factorial = np.indices((3, 3, 3, 3)).reshape(4, -1).T * [1, 10, 100, 1000]
    for table in (noise, factorial):
        assert pk.find_k(table, n_sim=19, k_max=3).run.scaling.standardised


@pytest.mark.parametrize("columns", [None, ["mark", "height"]])
def test_a_rating_with_two_camps_is_no_code(columns):
    frame, camps = replicates.love_or_hate(np.random.default_rng(0))
    result = pk.find_k(frame, columns=columns, n_sim=19, k_max=12)
    assert adjusted_rand_score(camps, result.labels) == 1


def test_years_with_one_missing_are_still_a_code():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(300, 2)), columns=["x", "y"])
    result = pk.find_k(frame.assign(wave=rng.choice([2018, 2019, 2021, 2022], 300)), k_max=3)
    assert "wave (a code or flag" in str(result)
