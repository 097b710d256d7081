import io
from datetime import datetime
from html import unescape

import numpy as np
import pandas as pd
import pytest

import paretok_widgets as pk
from paretok_widgets.widgets.explorer.upload import UPLOAD_LIMIT_VARIABLE

from .driving import QUICK, code_on_show, downloads, open_tab, send


def brush(explorer, low, high):
    view = explorer.data_view
    x, y = view.chart.to_frame(np.array([low, high])).T
    view.brush.brushing = True
    view.brush.selected_x, view.brush.selected_y = x, y
    view.brush.brushing = False


def role_line(explorer, name):
    explorer.settings.toggle.value = True
    return next(line for line in explorer.settings.roles.lines if line.name == name)


def test_the_code_on_show_reproduces_the_screen(frame):
    explorer = pk.Explorer(frame, n_neighbors=np.int64(6), **QUICK).wait()
    role_line(explorer, frame.columns[1]).role.value = "outcome"
    role_line(explorer.wait(), frame.columns[0]).weight.value = "1,5"
    explorer.configure(scale=False).wait().k = 4
    names = {"data": frame}
    code = code_on_show(explorer)
    assert "# Replace `data` with your table." in code
    exec(code, names)
    np.testing.assert_array_equal(names["labels"], explorer.labels)
    assert names["result"].table.equals(explorer.result.table)
    assert explorer.result.roles.role.iloc[1] == "outcome"
    assert explorer.result.roles.weight.iloc[0] == 1.5


def test_brushing_selects_by_the_chosen_axes_and_the_frames_index(frame):
    explorer, seen = pk.Explorer(frame, **QUICK).wait(), []
    assert explorer.selection.empty
    explorer.observe(lambda change: seen.append(change.new), "selection")
    explorer.data_view.axes[0].index, explorer.data_view.axes[1].index = 2, 3
    brush(explorer, [0.95, 0.05], [4.05, 1.25])
    expected = frame[(frame.iloc[:, 2] < 4.05) & (frame.iloc[:, 3] < 1.25)].dropna()
    pd.testing.assert_frame_equal(seen[-1], expected)


def test_brushing_takes_in_rows_that_are_not_drawn():
    X = pk.datasets.blobs(9_000)[0]
    explorer = pk.Explorer(X, method="thesis", n_sim=3).wait()
    brush(explorer, [0, -99], [99, 99])
    assert explorer.selection.index.tolist() == np.flatnonzero(X[:, 0] > 0).tolist()


def test_downloads_follow_k_and_keep_names_as_text(frame):
    explorer = pk.Explorer(frame, **QUICK).wait()
    for k in (2, 5):
        explorer.k = k
        files = downloads(explorer)
        labels = pd.read_csv(io.BytesIO(files["csv"]))["cluster"]
        assert labels.tolist() == explorer.result.labels_at(k).tolist()
        report = files["html"].decode()
        assert ("chosen by hand" in report) == (k != explorer.result.k)
        assert "&lt;script&gt;" in report and "<script" not in report and "http://" not in report


def test_a_role_can_be_set_refused_and_taken_back():
    frame = pd.DataFrame(pk.datasets.blobs(40)[0], columns=["x", "y"]).assign(
        shop=["north", "south"] * 20,
        name=[f"person {i}" for i in range(40)],
        day=pd.to_datetime(["2020-01-01", "2020-01-02"] * 20),
    )
    explorer = pk.Explorer(frame, **QUICK).wait()
    assert role_line(explorer, "shop").role.label == "Auto: not used"
    role_line(explorer, "shop").role.value = "category"
    assert explorer.wait().result.data.features == ["x", "y", "shop: north", "shop: south"]
    role_line(explorer, "day").role.value = "measurement"
    with pytest.raises(ValueError, match="'day' holds dates"):
        explorer.wait()
    assert [role_line(explorer, name).role.value for name in ("day", "shop")] == ["", "category"]
    explorer.settings.roles.reset.click()
    assert explorer.wait().result.data.columns == ("x", "y")


def test_the_two_methods_stand_side_by_side():
    X = pk.datasets.blobs(60)[0]
    explorer = pk.Explorer(X, **QUICK).wait()
    page = open_tab(explorer, "Why this k")
    page.button.click()
    explorer.wait()
    verdicts = [unescape(side.children[1].value) for side in page.sides.children]
    assert verdicts == [pk.find_k(X).verdict, pk.find_k(X, **QUICK).verdict]


def test_an_uploaded_workbook_offers_its_sheets(frame):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        frame[:40].to_excel(writer, sheet_name="spring", index=False)
        frame[:70].assign(seen=datetime(2020, 1, 1)).to_excel(
            writer, sheet_name="autumn", index=False
        )
    explorer = send(pk.Explorer(**QUICK), "seasons.xlsx", book.getvalue())
    assert len(explorer.labels) == 40
    explorer.source.sheet.value = "autumn"
    assert len(explorer.wait().labels) == 70
    assert "find_k('seasons.xlsx', sheet='autumn'" in code_on_show(explorer)


def test_the_download_starts_at_the_uploads_format(frame):
    frame = frame.assign(note="=A1")
    explorer = send(pk.Explorer(**QUICK), "a.parquet", frame.to_parquet())
    assert pd.read_parquet(io.BytesIO(downloads(explorer)["parquet"])).note[0] == "=A1"

    open_tab(explorer, "Download").format.value = "xlsx"
    explorer.wait().k = 2
    labels = pd.read_excel(io.BytesIO(downloads(explorer)["xlsx"]), engine="openpyxl").cluster
    assert labels.tolist() == explorer.labels.tolist()

    send(explorer, "a.csv", frame.to_csv().encode())
    assert list(downloads(explorer)) == ["csv", "png", "html", "paretok"]
    assert f"{len(frame)} cells got an apostrophe" in open_tab(explorer, "Download").links.value


def test_new_data_replaces_the_choice_of_columns():
    explorer = pk.Explorer(**QUICK)
    assert explorer.result is None
    explorer.source.examples.value = "Wines"
    role_line(explorer.wait(), "ash").role.value = "ignored"
    explorer.wait().source.examples.value = "Two moons"
    assert explorer.wait().result.data.columns == ("x", "y")
    assert role_line(explorer, "y").role.value == ""


def test_a_search_finds_the_columns_of_a_wide_table():
    X = np.random.default_rng(0).normal(size=(20, 300))
    explorer = pk.Explorer(X, **QUICK).wait()
    explorer.settings.toggle.value = True
    explorer.settings.roles.search.value = "X29"
    explorer.settings.roles.ignore.click()
    assert len(explorer.wait().result.data.columns) == 300 - 11
    role_line(explorer, "x299").role.value = ""
    assert explorer.wait().result.data.columns[-2:] == ("x289", "x299")


def test_an_uploads_name_is_never_opened_as_a_path(tmp_path):
    private = tmp_path / "private.csv"
    pd.DataFrame(pk.datasets.blobs(50)[0], columns=["a", "b"]).to_csv(private, index=False)
    explorer = send(pk.Explorer(**QUICK), str(private), b"x\n1.5\n2.5\n9.5\n")
    assert explorer.result.data.columns == ("x",)


def test_the_upload_limit_comes_from_the_environment(monkeypatch):
    monkeypatch.setenv(UPLOAD_LIMIT_VARIABLE, "1")
    with pytest.raises(ValueError, match="over the limit of 1 MB"):
        send(pk.Explorer(), "large.csv", b"1,2\n" * 300_000)
