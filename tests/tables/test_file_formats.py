"""Workbooks, parquet and npy; paths; limits on files."""

import gzip
from datetime import date

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from openpyxl import Workbook, load_workbook

from paretok_widgets import limits
from paretok_widgets.tables import Upload, as_table, read_table, sheet_names

FRAME = pd.DataFrame({"a": [1.234, 2.5, -3.0, 4.125], "b": [10, 20, 35, 7]})
WRITERS = {
    "csv": lambda frame, path: frame.to_csv(path),
    "xlsx": lambda frame, path: frame.to_excel(path),
    "parquet": lambda frame, path: frame.to_parquet(path),
    "npy": lambda frame, path: np.save(path, frame.to_numpy()),
}


def saved(folder, suffix, frame=FRAME):
    path = folder / f"data.{suffix}"
    WRITERS[suffix](frame, path)
    return path


def workbook(folder, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.mark.parametrize("suffix", WRITERS)
def test_each_format_by_path_and_by_upload_whatever_its_name(tmp_path, suffix):
    path = saved(tmp_path, suffix)
    for source in (path, str(path), Upload("data.bin", memoryview(path.read_bytes()))):
        assert_array_equal(as_table(source).values, FRAME)


def test_a_workbook_as_people_lay_it_out(tmp_path):
    rows = [
        ["Birds of 2024"],
        [],
        [None, "ring", "seen", "mass", "wing"],
        [None, "007", date(2024, 1, 1), 1.234, "1,5"],
        [],
        [None, "008", date(2024, 1, 2), 2.345, 2],
        [None, "009", date(2024, 1, 3), 3.456, "2,25"],
        [None, "Total", None, 7.035, 5.75],
    ]
    table = as_table(workbook(tmp_path, cover=[["Read me"]], birds=rows))
    assert table.values.tolist() == [[1.234, 1.5], [2.345, 2], [3.456, 2.25]]
    assert table.left_out == (("ring", "id codes"), ("seen", "dates"))
    assert table.notes == (
        "Read sheet 'birds'; the workbook also has 'cover'.",
        "Skipped 'Birds of 2024' above the data.",
        "Skipped 1 blank row within the data.",
        "Skipped 'Total, 7.035, 5.75' below the data.",
    )


def test_choosing_a_sheet(tmp_path):
    path = workbook(tmp_path, one=[["a"], [1], [2], [4]], two=[["b"], [5], [6], [9]])
    assert sheet_names(path) == ["one", "two"]
    assert read_table(path, "two")["b"].tolist() == read_table(path, 1)["b"].tolist() == [5, 6, 9]
    with pytest.raises(ValueError, match=r"no sheet 'three'\. The sheets are 'one', 'two'"):
        read_table(path, "three")
    with pytest.raises(ValueError, match="Only a workbook has sheets"):
        read_table(saved(tmp_path, "csv"), "one")


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "npy"])
def test_a_truncated_file_is_refused_by_name(tmp_path, suffix):
    content = saved(tmp_path, suffix).read_bytes()
    with pytest.raises(ValueError, match="Cannot read 'cut'"):
        read_table(Upload("cut", content[: len(content) - 30]))


def test_what_is_not_a_table_is_refused(tmp_path):
    np.save(tmp_path / "objects.npy", np.array([{}, {}]))
    np.savez(tmp_path / "arrays.npz", a=np.ones(3))
    (tmp_path / "data.gz").write_bytes(gzip.compress(b"1,2"))
    causes = {
        "objects.npy": "pickled",
        "arrays.npz": "archive",
        "data.gz": "compressed",
        "absent.csv": "No such file",
        ".": "folder",
    }
    for name, cause in causes.items():
        with pytest.raises(ValueError, match=cause):
            read_table(tmp_path / name)


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_COLUMNS", "MAX_CELLS", "MAX_FILE_BYTES"])
def test_each_limit_holds_for_each_format(tmp_path, monkeypatch, suffix, limit):
    path = saved(tmp_path, suffix)
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(ValueError, match="the limit is"):
        read_table(path)


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_a_small_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, suffix):
    path = saved(tmp_path, suffix, pd.DataFrame({"s": [f"{'x' * 5000}{i}" for i in range(200)]}))
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 500_000)
    assert path.stat().st_size < 500_000
    with pytest.raises(ValueError, match=r"(?i)unpacked.*the limit is"):
        read_table(path)


def test_a_stray_cell_in_a_sheets_far_corner_is_refused(tmp_path):
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(ValueError, match="'Sheet' spans too many cells"):
        read_table(tmp_path / "far.xlsx")


def test_a_formatted_empty_cell_far_away_changes_nothing(tmp_path):
    path = saved(tmp_path, "xlsx")
    book = load_workbook(path)
    book.active["XFD20000"].number_format = "0.00"
    book.save(path)
    assert_array_equal(as_table(path).values, FRAME)
