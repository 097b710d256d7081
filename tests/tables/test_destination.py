"""Which files may be written, and what a failed write leaves."""

import os

import pandas as pd
import pytest

from paretok_widgets.tables import as_table, read_table, write_file, write_labels

TYPED = "id,price\n007,1.50\n010,-2\n011,3\n012,4\n"


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_input_is_never_overwritten(tmp_path, link):
    source = target = tmp_path / "in.csv"
    source.write_text(TYPED, encoding="utf-8")
    if link:
        link(source, target := tmp_path / "out.csv")
    with pytest.raises(ValueError, match="input file"):
        write_labels(as_table(source), [0] * 4, target)
    assert source.read_text(encoding="utf-8") == TYPED


@pytest.mark.parametrize("derive", [lambda f: f, lambda f: f.merge(f), pd.DataFrame.to_numpy])
def test_nor_is_a_file_that_a_frame_came_from(tmp_path, derive):
    source = tmp_path / "in.csv"
    source.write_text(before := "x,y\n1.5,2\n3,4\n5,9\n")
    table = as_table(derive(read_table(source)))
    with pytest.raises(ValueError, match="input file"):
        write_labels(table, [0, 0, 1], source)
    assert source.read_text() == before


def test_nor_is_a_workbook_that_another_library_read(tmp_path):
    source = tmp_path / "survey.xlsx"
    pd.DataFrame({"x": [1.5, 2, 4]}).to_excel(source, sheet_name="2024")
    before = source.read_bytes()
    with pytest.raises(ValueError, match="sheets would be lost"):
        write_labels(as_table(pd.read_excel(source, engine="openpyxl")), [0, 0, 1], source)
    assert source.read_bytes() == before


@pytest.mark.parametrize("name", ["out.xls", "out.json", "out.csv.gz"])
def test_the_name_of_another_format_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match=r"ending in \.csv"):
        write_labels(as_table([1.5, 2, 4]), [0, 0, 1], tmp_path / name)
    assert not list(tmp_path.iterdir())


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
