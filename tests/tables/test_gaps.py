"""Missing cells: which rows keep a label, and that filling invents nothing."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from paretok_widgets.tables import as_table

shares = pytest.mark.parametrize("share", [0.02, 0.1, 0.3])


def find_k(data, **keywords):
    return pk.find_k(data, n_sim=19, **keywords)


def with_gaps(values, share):
    return np.where(np.random.default_rng(1).random(values.shape) < share, np.nan, values)


def groups(n, d, k=3):
    """Any one column tells the groups apart."""
    truth = np.arange(n) % k
    centres = 10.0 * ((truth[:, None] + np.arange(d)) % k)
    return centres + np.random.default_rng(0).normal(size=(n, d)), truth


@shares
@pytest.mark.parametrize(("d", "k"), [(2, 2), (3, 2), (4, 3)])
def test_a_filled_row_joins_the_group_that_its_known_values_point_to(share, d, k):
    values, truth = groups(240, d, k)
    data = with_gaps(values, share)
    result, enough = find_k(data), 2 * np.isnan(data).sum(axis=1) < d
    assert_array_equal(result.labels >= 0, enough)
    assert adjusted_rand_score(truth[enough], result.labels[enough]) == 1
    assert_array_equal(result.predict(data), result.labels)


@shares
def test_gaps_do_not_split_one_cloud(share):
    assert find_k(with_gaps(np.random.default_rng(0).normal(size=(400, 3)), share)).k == 1


@shares
def test_a_wide_table_keeps_every_row_and_column(share):
    values, _ = groups(500, 100)
    data = with_gaps(values, share)
    table = as_table(data)
    assert table.values.shape == (500, 100)
    assert_array_equal(table.filled, np.isnan(data))
    assert abs(table.values - values).max() < 6  # the groups lie 10 apart


def test_the_notes_count_the_filled_cells():
    data = groups(90, 5)[0]
    data[0, :2] = data[1, 4] = data[2, :3] = np.nan
    notes = " ".join(find_k(data).notes)
    assert "Filled 3 missing cells in 2 rows" in notes and "Left out 1 row for missing" in notes


def test_a_group_that_lacks_a_whole_column_is_still_one_cluster():
    data, truth = groups(450, 4)
    data[truth == 1, 0] = np.nan
    assert adjusted_rand_score(truth, find_k(data).labels) == 1


@pytest.mark.parametrize("metric", ["euclidean", "correlation"])
def test_the_order_of_rows_and_columns_does_not_change_the_filling(metric):
    rng = np.random.default_rng(0)
    data = with_gaps(rng.integers(1, 6, (2500, 5)).astype(float), 0.1)  # ties, and a sample
    data = data[np.isnan(data).sum(axis=1) < 3]
    rows, columns = rng.permutation(len(data)), [3, 0, 4, 2, 1]
    table, shuffled = (as_table(each, metric=metric) for each in (data, data[rows][:, columns]))
    np.testing.assert_allclose(shuffled.values, table.values[rows][:, columns], atol=1e-12)
    assert_array_equal(shuffled.searched, table.searched[rows])


def test_new_rows_are_filled_though_the_fitted_ones_had_no_gap():
    frame = pd.DataFrame(groups(90, 4)[0], columns=list("abcd"))
    result, new = find_k(frame), frame.head(4).astype("Float64").assign(c=None)
    new.loc[3, "a"] = pd.NA
    assert result.predict(new).tolist() == [*result.labels[:3], -1]
    assert result.predict(new.tail(1)).tolist() == [-1]
