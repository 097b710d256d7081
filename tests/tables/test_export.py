"""Exports keep the user's values, carry no formulas, and are written whole or not at all."""

import csv
import io
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from paretok_widgets.tables import (
    Upload,
    as_table,
    export_labels,
    read_table,
    write_labels,
)

TYPED = "id,price,big,note\n007,1.50,12345678901234567890,NA\n010,-2,1,\n011,-,2,é\n012,1e3,3,x\n"


def exported(data, delimiter=","):
    table = as_table(data)
    text = export_labels(table, np.arange(table.n_rows), "csv").content.decode("utf-8-sig")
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
        export_labels(as_table([1.5, 2, 4]), [0, 1], "csv")


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("o.csv", pd.read_csv),
        ("o.XLSX", partial(pd.read_excel, engine="openpyxl")),
        ("o.parquet", pd.read_parquet),
    ],
)
def test_an_export_has_its_names_format_and_can_be_checked_and_repeated(tmp_path, name, read):
    table, target = as_table([1.5, 2, 4]), tmp_path / name
    write_labels(table, [0, 0, 1], target)
    assert read_table(target).cluster.tolist() == [0, 0, 1]
    write_labels(table, [0, 1, 2], target)
    assert read(target).to_dict("list") == {"x0": [1.5, 2, 4], "cluster": [0, 1, 2]}


def test_apostrophes_are_counted(tmp_path):
    table = as_table({"=name": ["=A1", "@b", "-"], "x": [-1.5, 2, 4]})
    with pytest.warns(UserWarning, match="^3 cells got an apostrophe.*xlsx avoids"):
        write_labels(table, [0, 0, 1], tmp_path / "out.csv")
    assert export_labels(as_table([-1.5, 2, 4]), [0, 0, 1], "csv").note is None


def test_a_tsv_name_gives_tabs(tmp_path):
    write_labels(as_table([1.5, 2, 4]), [0, 0, 1], tmp_path / "out.tsv")
    assert (tmp_path / "out.tsv").read_text().splitlines()[:2] == ["x0\tcluster", "1.5\t0"]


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
    assert export_labels(as_table(frame), [1] * 500, "csv").content.decode() == expected


def in_format(data, format):
    table = as_table(data)
    return io.BytesIO(export_labels(table, np.arange(table.n_rows), format).content)


def sheet_rows(data):
    return list(load_workbook(in_format(data, "xlsx")).active.rows)


def values(cells):
    return [cell.value for cell in cells]


@pytest.mark.parametrize(
    "text",
    ["+44 20 7946 0958", "+447946095", "=A1", "{=A1}", "00501", "67.4%", "$5", "<r>a</r>", " a "],
)
@pytest.mark.parametrize(
    "save",
    [lambda f: f, lambda f: Upload("", f.to_csv(index=False, quoting=csv.QUOTE_ALL).encode())],
)
def test_text_stays_text_in_xlsx_and_parquet(save, text):
    data = save(pd.DataFrame({"=s": [text] * 3, "x": [1.5, 2, 4]}))
    column = [row[0] for row in sheet_rows(data)]
    assert values(column) == ["=s", text, text, text]
    assert {cell.data_type for cell in column} == {"s"}
    assert pd.read_parquet(in_format(data, "parquet"))["=s"].tolist() == [text] * 3


def test_a_text_files_numbers_become_numbers():
    source = Upload("a.csv", b"id;mass;n\n007;1.234,5;3\n010;NA;\n011;-2;5\n012;7;6\n013;8;9\n")
    first, second = map(values, sheet_rows(source)[1:3])
    assert (first, second) == (["007", 1234.5, 3, 0], ["010", "NA", None, 1])
    columns = pq.read_table(in_format(source, "parquet")).to_pydict()
    assert columns["mass"] == [1234.5, None, -2, 7, 8]
    assert columns["n"] == [3, None, 5, 6, 9]


def test_a_workbooks_cells_look_as_they_did(tmp_path):
    book = Workbook()
    sheet = book.create_sheet("2024")
    shown = [
        [(501, "00000"), (0.674, "0.0%"), (datetime(2024, 1, 31), "d mmm yy"), ("#N/A", "General")],
        [(7, '"€"0'), (0.5, "0%"), (datetime(2024, 2, 1, 9, 30), "h:mm"), ("7", "General")],
        [(9, "General"), (0.25, "0.00"), (datetime(2024, 3, 1), "mmm"), (True, "General")],
    ]
    sheet["B2"] = "Survey"
    for column, name in zip("BCEF", "wxyz", strict=True):
        sheet[f"{column}4"] = name
    for number, row in zip((5, 7, 8), shown, strict=True):
        for column, cell in zip("BCEF", row, strict=True):
            sheet[f"{column}{number}"], sheet[f"{column}{number}"].number_format = cell
    book.save(path := tmp_path / "in.xlsx")
    rows = sheet_rows(path)[1:]
    assert [[(cell.value, cell.number_format) for cell in row[:-1]] for row in rows] == shown
    columns = pq.read_table(in_format(path, "parquet")).to_pydict()
    assert columns["w"] == [501, 7, 9]
    assert columns["y"] == [row[2][0] for row in shown]
    assert columns["z"] == ["#N/A", "7", "True"]


EVERY_TYPE = pd.DataFrame(
    {
        "float": [0.1 + 0.2, 1e-30, 4.0],
        "long": pd.array([2**60 + 1, None, 5], dtype="Int64"),
        "flag": [True, False, True],
        "kind": pd.Categorical(["u", None, "v"]),
        "day": [date(2024, 1, 31), None, date(1850, 1, 1)],
        "zoned": pd.to_datetime(["2024-01-31 09:30", None, None], utc=True),
        "clock": [time(9, 30), None, None],
        "span": pd.to_timedelta(["36h", None, None]),
        "price": [Decimal("1.50"), None, None],
        "list": [[1, 2], None, [3]],
    }
)


def test_what_a_sheet_cannot_hold_becomes_text():
    _, first, second, third = map(values, sheet_rows(as_table(EVERY_TYPE, "float")))
    assert first[:5] == [0.1 + 0.2, str(2**60 + 1), True, "u", datetime(2024, 1, 31)]
    assert first[5:] == ["2024-01-31 09:30:00+00:00", time(9, 30), timedelta(1.5), 1.5, "[1, 2]", 0]
    assert second == [1e-30, None, False, *[None] * 7, 1]
    assert third[4] == "1850-01-01"


@pytest.mark.parametrize("dtype", [object, "category"])
def test_mixed_types_become_text_in_parquet(dtype):
    data = {"size": pd.Series([8, "XL", None], dtype=dtype), "x": [1.5, 2, 4]}
    assert pq.read_table(in_format(data, "parquet"))["size"].to_pylist() == ["8", "XL", None]


def test_parquet_keeps_every_type():
    written = pq.read_table(in_format(as_table(EVERY_TYPE, "float"), "parquet"))
    assert written.drop_columns("cluster").equals(
        pq.read_table(io.BytesIO(EVERY_TYPE.to_parquet()))
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (np.linspace(0, 1, 2**20), "at most 1,048,575 rows"),
        ({"s": ["a", "b" * 40_000, "c"], "x": [1.5, 2, 4]}, "'s' has text that is too long.*row 2"),
    ],
)
def test_a_sheet_is_never_cut_short(data, cause):
    with pytest.raises(ValueError, match=cause):
        in_format(data, "xlsx")


@pytest.mark.parametrize(("cell", "written"), [("1,5", "0,25"), ("1.5", "0.25")])
def test_added_numbers_take_the_files_decimal_mark(cell, written):
    table = as_table(Upload("a.csv", f"x;y\n{cell};2\n3;5\n7;1\n".encode()))
    content, note = export_labels(table, [0, 1, 0], "csv", {"strength": [0.25, -0.5, 1.0]})
    assert content.decode().split()[1] == f"{cell};2;{written};0" and note is None
