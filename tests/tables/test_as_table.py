"""Data in memory: which columns and rows are used, and what is refused."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_array_equal
from scipy import sparse

from paretok_widgets.tables import as_table

N = 120
X = np.random.default_rng(0).normal(size=(N, 2))


def frame(**extra):
    return pd.DataFrame({"a": X[:, 0], "b": X[:, 1], **extra})


def test_the_callers_frame_is_unchanged_and_its_index_kept():
    data = pd.DataFrame({1: ["1,5", "2", "3"], 2: [4.5, 5, 6]}, index=list("zzy"))
    before = data.copy()
    table = as_table(data)
    pd.testing.assert_frame_equal(data, before)
    assert table.frame.index.tolist() == ["z", "z", "y"]
    assert table.frame["1"].tolist() == [1.5, 2, 3]


@pytest.mark.parametrize("data", [np.ones((20, 3)), np.arange(20)[:, None], X > 0])
def test_doubtful_columns_are_used_when_there_is_nothing_else(data):
    assert_array_equal(as_table(data).values, data)


def test_rows_that_lack_half_of_their_values_are_left_out():
    data = frame().astype("Float64")
    data.loc[3, "a"] = data.loc[5, "b"] = pd.NA
    table = as_table(data)
    assert np.flatnonzero(~table.kept).tolist() == [3, 5]
    assert table.n_rows == len(table.frame) == N
    assert_array_equal(table.values, np.delete(X, [3, 5], axis=0))


def test_masked_values_are_missing():
    assert_array_equal(as_table(np.ma.masked_greater(X, 1.5)).kept, (X <= 1.5).all(axis=1))


def test_one_mistyped_cell_costs_its_row_and_is_named():
    data = frame().astype(object)
    data.loc[4, "b"] = "1.2.3"
    table = as_table(data)
    assert_array_equal(table.values, np.delete(X, 4, axis=0))
    assert "'b' has 1 cell that is not a number ('1.2.3' in data row 5)" in table.notes[0]


def test_named_columns_override_the_choice_and_can_be_chosen_again():
    first = as_table(frame(id=np.arange(N), kind="u"))
    assert as_table(first) is first
    table = as_table(first, ["id", 0])
    assert (table.columns, table.positions) == (("id", "a"), (2, 0))
    assert table.left_out == (("b", "not chosen"), ("kind", "not chosen"))
    assert_array_equal(table.values, np.column_stack([np.arange(N), X[:, 0]]))


def test_excluded_columns_are_left_out_and_the_rest_still_judged():
    data = frame(year=[2020, 2024] * 60, id=np.arange(N))
    table = as_table(data, exclude="year")
    assert table.left_out == (("year", "excluded"), ("id", "row id"))
    assert_array_equal(table.values, X)
    assert as_table(table, metric="cosine").columns == ("a", "b")
    assert as_table(data, ["a", "year", "id"], exclude=[3]).columns == ("a", "year")
    with pytest.raises(ValueError, match="no column 'yaer'"):
        as_table(data, exclude=["yaer"])
    with pytest.raises(ValueError, match="No column is left"):
        as_table(data, exclude=data.columns)


def test_integer_labels_win_over_positions():
    assert as_table(pd.DataFrame(X, columns=[1, 0]), [0]).positions == (1,)


def test_columns_of_one_name_are_both_used():
    assert as_table(pd.DataFrame(X, columns=["a", "a"])).columns == ("a", "a_2")


@pytest.mark.parametrize(
    ("data", "columns", "message"),
    [
        ([], None, "empty"),
        (X[:1], None, "3 rows are needed, not 1"),
        (np.empty((5, 0)), None, "no columns"),
        (np.zeros((3, 3, 3)), None, "1 or 2 dimensions"),
        ([[1, 2], [3], [4, 5]], None, "row 2 has 1"),
        ([[1.5], [np.nan], [2.5]], None, "Missing .* 'x0'.*needed, not 2"),
        ([[1, 2], [3, np.inf], [4, 5]], None, "'x1' has an infinite value .* row 2"),
        ({"id": [1, 2, 3], "s": list("abc")}, None, r"no column of numbers.*'s' \(row names\)"),
        (X * 1j, None, "Complex"),
        (None, None, "not NoneType"),
        (frame(), ["c"], "no column 'c'. The columns are 'a', 'b'"),
        (frame(), [], "at least one"),
        (frame(), [True, False], "names or positions"),
        (frame(s="u"), "s", "'s' holds text"),
        (np.broadcast_to(0.0, (10**6, 10**4)), None, "cells; the limit"),
        (sparse.coo_array((3, 2**21)), None, "columns; the limit is 1,048,576"),
        (np.broadcast_to(0.0, (10**9, 2)), None, "rows; the limit"),
        (np.broadcast_to(0.0, (3, 10**6)), None, "columns; the limit"),
    ],
)
def test_bad_input_is_refused_with_its_cause(data, columns, message):
    with pytest.raises(ValueError, match=message):
        as_table(data, columns)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    arrays(float, (12, 4), elements=st.sampled_from([0, 1, 2.5, np.nan])),
    st.permutations(range(12)),
)
def test_row_order_changes_nothing(cells, order):
    data = np.column_stack([np.arange(12) ** 2, X[:12, 0], cells])
    table, shuffled = as_table(data), as_table(data[order])
    assert shuffled.left_out == table.left_out
    assert_array_equal(shuffled.kept, table.kept[order])
    given = data[table.kept][:, table.positions]
    assert_array_equal(np.where(table.filled, np.nan, table.values), given)
    place = table.kept.cumsum() - 1
    assert_array_equal(shuffled.values, table.values[place[order][shuffled.kept]])


@pytest.mark.parametrize("drop_first", [False, True])
def test_one_hot_columns_are_left_out_like_the_categories_they_spell(drop_first):
    cities = pd.DataFrame({"city": ["Rome", "Oslo", "Lima", "Rome"]})
    dummies = pd.get_dummies(cities, dtype=int, drop_first=drop_first)
    others = {"mass": [1.5, 2.0, 9.0, 4.0], "has_car": [1, 1, 0, 0], "has_dog": [1, 0, 1, 0]}
    assert as_table(dummies.assign(**others)).columns == tuple(others)
    assert as_table(dummies).columns == tuple(dummies)
