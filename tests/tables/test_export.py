"""Exports keep the user's values, carry no formulas, and are written whole or not at all."""

import csv
import io
import os

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretok_widgets.tables import Upload, as_table, labelled_csv, write_file, write_labels

TYPED = "id,price,big,note\n007,1.50,12345678901234567890,NA\n010,-2,1,\n011,-,2,é\n012,1e3,3,x\n"


def exported(data, delimiter=","):
    table = as_table(data)
    text = labelled_csv(table, np.arange(table.n_rows)).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


@pytest.mark.parametrize(
    ("text", "delimiter"), [(TYPED, ","), (TYPED.replace(",", ";").replace(".", ","), ";")]
)
def test_cells_come_back_as_typed(text, delimiter):
    rows = exported(Upload("a.csv", text.encode()), delimiter)
    assert [row[:-1] for row in rows] == [line.split(delimiter) for line in text.splitlines()]
    assert [row[-1] for row in rows] == ["cluster", "0", "1", "2", "3"]


def test_an_index_and_an_existing_cluster_column_survive():
    data = pd.DataFrame({"x": [1.5, 2, 4], "cluster": list("uvw")}, index=list("abc"))
    assert exported(data)[:2] == [["index", "x", "cluster", "cluster_2"], ["a", "1.5", "u", "0"]]


def test_large_integers_beside_gaps_stay_exact(tmp_path):
    ids = pd.array([2**60 + 1, None, 5], dtype="Int64")
    pd.DataFrame({"id": ids, "x": [1.5, 2, 4]}).to_parquet(tmp_path / "a.parquet")
    assert [row[0] for row in exported(tmp_path / "a.parquet")] == ["id", str(2**60 + 1), "", "5"]


@pytest.mark.parametrize("dtype", [object, "string", "category"])
@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =A1", "\t=A1", "\r=A1"])
def test_no_text_becomes_a_formula(formula, dtype):
    text = pd.Series([formula] * 3, dtype=dtype)
    data = pd.DataFrame({formula: text, "x": [-1.5, 2, 4]}).set_axis([formula] * 3)
    header, first, *_ = exported(data)
    assert header[1] == first[0] == first[1] == "'" + formula
    assert first[2] == "-1.5"


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.text(',;"\r\n aé', max_size=6).map("t".__add__), min_size=3, max_size=3))
def test_any_text_survives_a_csv_reader(texts):
    assert [row[0] for row in exported({"s": texts, "x": [1.5, 2, 4]})[1:]] == texts


def test_labels_must_match_the_rows():
    with pytest.raises(ValueError, match="Expected 3 labels"):
        labelled_csv(as_table([1.5, 2, 4]), [0, 1])


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_input_is_never_overwritten(tmp_path, link):
    source = target = tmp_path / "in.csv"
    source.write_text(TYPED, encoding="utf-8")
    if link:
        link(source, target := tmp_path / "out.csv")
    with pytest.raises(ValueError, match="input file"):
        write_labels(as_table(source), [0] * 4, target)
    assert source.read_text(encoding="utf-8") == TYPED


def test_a_tsv_name_gives_tabs(tmp_path):
    write_labels(as_table([1.5, 2, 4]), [0, 0, 1], tmp_path / "out.tsv")
    assert (tmp_path / "out.tsv").read_text().splitlines()[:2] == ["x0\tcluster", "1.5\t0"]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    target = tmp_path / "out.csv"
    target.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(ValueError, match="No space left"):
        write_file(target, b"new")
    assert list(tmp_path.iterdir()) == [target]
    assert target.read_text() == "old"


def test_a_private_file_stays_private(tmp_path):
    target = tmp_path / "out.csv"
    target.touch(0o600)
    write_file(target, b"new")
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o600)


def test_values_of_every_type_are_written_as_pandas_writes_them():
    rng = np.random.default_rng(0)
    floats = rng.normal(size=500) * 10.0 ** rng.integers(-12, 22, 500)
    frame = pd.DataFrame(
        {
            "float": np.r_[floats[5:], np.nan, -0.0, 3.0, 1e-4, 1e16],
            "single": floats.astype(np.float32),
            "nullable": pd.array([7, None] * 250),
            "sparse": pd.arrays.SparseArray([0, 3] * 250),
            "flag": [True, False] * 250,
            "day": pd.to_datetime(["2024-01-31", None] * 250),
            'a, "b"': ["x,y", 'say "hi"', "two\nlines", None, " padded "] * 100,
        }
    )
    expected = frame.assign(cluster=1).to_csv(index=False, lineterminator="\r\n")
    assert labelled_csv(as_table(frame), [1] * 500).decode() == expected
