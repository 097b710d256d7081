"""Arrays, frames and rows give the same table, and stay the caller's own."""

import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from paretok_widgets.tables import as_table

N = 120
X = np.random.default_rng(0).normal(size=(N, 2))


@pytest.mark.parametrize(
    "convert",
    [
        np.array,
        np.asfortranarray,
        np.ndarray.tolist,
        list,
        sparse.csr_matrix,
        sparse.coo_array,
        pd.DataFrame,
        pl.DataFrame,
        lambda x: x.astype(">f8"),
        lambda x: x.astype(object),
        lambda x: x.astype(str),
        lambda x: pd.DataFrame(x).astype("Float64"),
        lambda x: pd.DataFrame(x).astype("float64[pyarrow]"),
        lambda x: pd.DataFrame(x).astype(pd.SparseDtype(float)),
        lambda x: pd.DataFrame(x).map(Decimal),
        lambda x: [{"a": a, "b": b} for a, b in x],
        lambda x: np.rec.fromarrays(x.T),
    ],
)
def test_every_container_gives_the_same_values(convert):
    table = as_table(convert(X))
    assert_array_equal(table.values, X, strict=True)
    assert table.values.flags.c_contiguous
    assert table.positions == (0, 1)
    assert table.left_out == table.notes == ()


@pytest.mark.parametrize("convert", [np.array, list, pd.Series, pl.Series])
def test_one_dimension_is_one_column(convert):
    assert_array_equal(as_table(convert(X[:, 0])).values, X[:, :1])


@pytest.mark.parametrize("order", ["C", "F"])
def test_later_edits_by_the_caller_do_not_show(order):
    array, data = X.copy(order), pd.DataFrame(X, columns=["a", "b"], copy=True)
    tables = as_table(array), as_table(data)
    array[:] = 0
    data.iloc[:, :] = 0
    for table in tables:
        assert_array_equal(table.values, X)
        assert_array_equal(table.frame, X)


def test_arrays_stay_read_only_through_pickling():
    table = pickle.loads(pickle.dumps(as_table(X)))
    assert_array_equal(table.values, X)
    assert not table.values.flags.writeable
    assert not table.kept.flags.writeable


@pytest.mark.parametrize("convert", [pd.DataFrame, lambda frame: frame.to_dict("list"), np.array])
@pytest.mark.parametrize(
    ("cell", "cause"),
    [(b"\xff", "not UTF-8 text"), ("\ud800", "not UTF-8 text"), (10**400, "too large")],
    ids=["bytes", "surrogate", "huge"],
)
def test_a_cell_that_is_neither_text_nor_a_float_is_refused(convert, cell, cause):
    frame = pd.DataFrame(X, columns=["a", "b"], dtype=object)
    frame.loc[3, "b"] = cell
    with pytest.raises(ValueError, match=cause):
        as_table(convert(frame))


@pytest.mark.parametrize("dtype", [object, "category", "binary[pyarrow]"])
def test_a_column_of_bytes_is_named_in_the_refusal(dtype):
    frame = pd.DataFrame(X).assign(photo=pd.Series([b"\xff", b"a"] * (N // 2), dtype=dtype))
    with pytest.raises(ValueError, match="Column 'photo' holds bytes"):
        as_table(frame)
