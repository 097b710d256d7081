"""Data that breaks other tools must give the plain data's answer."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk

RNG = np.random.default_rng(0)
TRUTH = RNG.permutation(np.repeat([0, 1, 2], 80))
POINTS = RNG.normal(size=(240, 2)) + np.array([[0, 0], [12, 0], [5, 11]])[TRUTH]
FRAME = pd.DataFrame(POINTS, columns=["x", "y"])
both_methods = pytest.mark.parametrize("method", ["auto", "thesis"])

SAME_DATA = {
    "tiny": POINTS * 1e-9,
    "huge": POINTS * 1e9,
    "shifted": POINTS + 1e8,
    "float32": POINTS.astype(np.float32),
    "integers": (POINTS * 100).astype(int),
    "column-major": np.asfortranarray(POINTS),
    "rows": POINTS.tolist(),
    "sparse": csr_array(POINTS),
    "polars": pl.DataFrame(POINTS),
    "nullable": FRAME.astype("Float64"),
    "own index": FRAME.set_axis([f"r{i}" for i in RNG.permutation(240)]),
    "constant column": FRAME.assign(c=7),
    "copied column": FRAME.assign(again=FRAME.x),
    "row numbers": FRAME.assign(n=range(1, 241)),
    "saved index": FRAME.reset_index(),
}


@both_methods
@pytest.mark.parametrize("form", SAME_DATA)
def test_the_same_data_in_another_form(method, form):
    result = pk.find_k(SAME_DATA[form], method=method, n_sim=19, k_max=4)
    assert adjusted_rand_score(TRUTH, result.labels) == 1


@both_methods
@given(
    points=arrays(
        float,
        st.tuples(st.integers(3, 60), st.integers(1, 4)),
        elements=st.sampled_from([0, 1, 2, 7, 7.5, 100]),
    )
)
def test_ties_give_finite_scores_shared_labels_and_ignore_row_order(method, points):
    shuffle = np.random.default_rng(0).permutation(len(points))
    options = {"method": method, "n_sim": 19, "columns": range(points.shape[1]), "n_jobs": 1}
    result, shuffled = pk.find_k(points, **options), pk.find_k(points[shuffle], **options)
    np.testing.assert_array_equal(shuffled.labels, result.labels[shuffle])
    assert set(result.labels) == set(range(result.k))
    assert np.isfinite(result.table[["connectivity", "ss_within"]]).all(axis=None)
    assert ((result.strength >= 0) & (result.strength <= 1)).all()
    assert len(np.unique(np.c_[points, result.labels], axis=0)) == len(np.unique(points, axis=0))
    np.testing.assert_array_equal(result.predict(points), result.labels)


@both_methods
def test_all_rows_equal(method):
    result = pk.find_k(np.ones((50, 3)), method=method)
    assert result.k == 1
    assert result.verdict.startswith("No cluster structure")
    assert not result.outliers.any()


@pytest.mark.parametrize("dim", [1, 2, 5])
def test_repeated_rows_do_not_become_clusters(dim):
    assert pk.find_k(np.random.default_rng(0).normal(size=(150, dim)).repeat(20, axis=0)).k == 1


def test_repeated_rows_keep_their_clusters():
    assert adjusted_rand_score(TRUTH.repeat(20), pk.find_k(POINTS.repeat(20, axis=0)).labels) == 1


def test_a_few_distinct_rows_are_the_clusters():
    assert pk.find_k(np.array([[0, 0], [10, 1], [4, 9]]).repeat(40, axis=0)).k == 3


def test_binary_columns():
    rng = np.random.default_rng(0)
    answers = rng.integers(2, size=(3, 30))[TRUTH] ^ (rng.random((240, 30)) < 0.1)
    assert adjusted_rand_score(TRUTH, pk.find_k(answers).labels) > 0.95
    assert pk.find_k(rng.integers(2, size=(1000, 4))).k == 1


@both_methods
@pytest.mark.parametrize(
    "directions", [[1.0], [1, -2, 0.5], np.linspace(1, 2, 500)], ids=["column", "line", "wide"]
)
def test_one_column_a_line_and_more_columns_than_rows(method, directions):
    points = (np.random.default_rng(0).normal(size=240) + 14 * TRUTH)[:, None] * directions
    result = pk.find_k(points, method=method, n_sim=19, k_max=4)
    assert adjusted_rand_score(TRUTH, result.labels_at(3)) == 1
    assert result.k == 3 or method == "thesis"


@both_methods
def test_counts_above_the_number_of_rows_are_capped_and_said(method):
    result = pk.find_k(POINTS[:30], method=method, k_max=10**6, n_neighbors=10**6, n_sim=19)
    assert "k_max was capped" in str(result)
    assert "n_neighbors was capped at 29" in str(result)


@both_methods
def test_missing_values_and_an_untouched_input(method):
    holed = POINTS.copy()
    holed[[3, 9], [0, 1]] = np.nan
    before = holed.copy()
    result = pk.find_k(holed, method=method, n_sim=19)
    assert np.flatnonzero(result.labels < 0).tolist() == [3, 9]
    assert "Left out 2 rows for missing values" in str(result)
    assert not {3, 9} & set(result.graph)
    np.testing.assert_array_equal(holed, before)
    assert holed.flags.writeable


@pytest.mark.parametrize("wild", [[99999], [1e5, -3e6, 7e7, 2e8, 5e8, 9e9]])
def test_wild_values_are_outliers_and_hide_no_cluster(wild):
    result = pk.find_k(np.vstack([POINTS, np.c_[np.zeros(len(wild)), wild]]) * [1000, 1])
    assert adjusted_rand_score(TRUTH, result.labels[:240]) == 1
    assert result.k == 3
    assert result.outliers[240:].all()
