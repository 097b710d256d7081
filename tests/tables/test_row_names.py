"""Without a column of names, a file's rows are called what a spreadsheet calls them."""

import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from paretok_widgets.tables import Upload, as_table

HEADER = ["row", "mass", "remark"]


def numbered(above, between):
    """Lay out a sheet whose records each hold the number of their own row, and a half."""
    rows = [*above, HEADER]
    for extra in [None] * 3 + between + [None] * 3:
        remark = "two\nlines" if extra == "long" else "ok"
        is_record = extra in (None, "long")
        rows.append([len(rows) + 1.5, len(rows) % 3 + 0.25, remark] if is_record else extra)
    return rows


def check(upload):
    table = as_table(upload, columns=["row", "mass"])
    assert table.row_names(slice(None)) == [str(int(row)) for row in table.frame["row"]]


@given(
    st.sampled_from([[], [["Survey"], []], [[], [], ["Survey"]]]),
    st.lists(st.sampled_from([None, "long", [], ["", "", ""], ["# checked"], HEADER]), max_size=6),
)
def test_a_text_files_skipped_rows_are_counted(above, between):
    csv.writer(text := io.StringIO()).writerows(numbered(above, between))
    check(Upload("a.csv", text.getvalue().encode()))


@pytest.mark.parametrize("above", [[], [[], [], ["Survey"], []]])
def test_a_workbooks_skipped_rows_are_counted(above):
    workbook, file = Workbook(), io.BytesIO()
    for row in numbered(above, [[], None, HEADER]):
        workbook.active.append(row)
    workbook.save(file)
    check(Upload("a.xlsx", file.getvalue()))


def test_a_table_is_named_after_its_file_and_a_frames_rows_by_its_index(tmp_path):
    frame = pd.DataFrame({"mass": [1.5, 2.0, 9.0]}, [7, 3, 5])
    frame.to_csv(path := tmp_path / "Q3 sales.csv", index=False)
    for source in (path, Upload(path.name, path.read_bytes())):
        assert (as_table(source).title, as_table(source).stem) == ("Q3 sales.csv", "Q3 sales")
    table = as_table(frame)
    assert (table.title, table.stem, table.row_names([0, 2])) == ("", "table", ["7", "5"])
