import io

import numpy as np
import pandas as pd
from playwright.sync_api import expect

import paretok_widgets as pk

from .lab import Drawn, download, press, upload

BLOBS = """
X, y = pk.datasets.blobs(90)
frame = pd.DataFrame({"name": [f"<b>row</b> {i}" for i in range(90)], "<i>a": X[:, 0],
                      "$b$": X[:, 1]}, index=range(100, 190))
w = pk.Explorer(frame, method="thesis", n_sim=20)
w.k = 3
"""


def open_blobs(lab):
    widget = lab.show(BLOBS)
    lab.settle(widget)
    return widget, widget.locator(".pk-data")


def test_choosing_a_k_anywhere_updates_everything(lab):
    widget, data = open_blobs(lab)
    assert Drawn(data).sizes == [30, 30, 30]
    press(widget, "Why this k")
    expect(widget.locator(".pk-evidence")).to_be_visible()
    lab.settle(widget)
    rightmost = max(Drawn(widget.locator(".pk-evidence")).lines, key=lambda ends: ends[0, 0])
    lab.page.mouse.click(*rightmost.mean(axis=0))
    expect(widget.locator(".pk-front .pk-legend")).to_contain_text("k = 5")
    press(widget, "Clusters")
    expect(widget.locator(".pk-card")).to_have_count(5)
    lab.settle(widget)
    assert lab.value("np.bincount(w.labels).tolist()") == Drawn(data).sizes

    press(widget, "Why this k")
    expect(data).to_be_hidden()
    lab.settle(widget)
    two = widget.locator(".pk-front text.label", has_text="2").bounding_box()
    lab.page.mouse.click(two["x"] + two["width"] / 2, two["y"] + two["height"] / 2)
    press(widget, "Clusters")
    lab.until(lambda: Drawn(data).sizes == [60, 30])
    widget.locator(".pk-k .noUi-handle").press("ArrowLeft")
    lab.until(lambda: Drawn(data).sizes == [90])


def test_a_result_that_arrives_later_is_shown_at_its_own_k(lab):
    widget, data = open_blobs(lab)  # its slider ends at 5
    for groups in (9, 2):
        request = (
            f"w.state.request._replace(data=pk.datasets.blobs(450, {groups})[0], keywords={{}})"
        )
        lab.value(f"w.state.start({request})")
        k = lab.value("w.wait().result.k")
        lab.settle(widget)
        expect(widget.locator(".pk-k .widget-readout")).to_have_text(str(k))
        assert lab.value("w.k") == len(Drawn(data).sizes) == k == groups


def test_a_tooltip_shows_the_row_as_text(lab):
    widget, data = open_blobs(lab)
    points = np.vstack([*Drawn(data).dots.values()])
    lab.page.mouse.move(*points[points[:, 0].argmax()])
    row = lab.value("int(X[:, 0].argmax())")
    tooltip = lab.page.locator(".pk-tooltip:visible")
    expect(tooltip).to_contain_text(f"<b>row</b> {row}")
    expect(tooltip.locator("thead th").last).to_have_text(f"<b>row</b> {row}")
    expect(widget.locator(".pk-profile").first).to_contain_text("$b$")
    expect(widget.locator(".pk-verdict")).to_contain_text("<i>a and $b$")


def test_brushing_returns_the_frames_rows(lab):
    widget, data = open_blobs(lab)
    press(widget, "Select rows")
    expect(data.locator(".selector .overlay")).to_have_count(1)
    cluster = Drawn(data).cluster(1)
    lab.drag(cluster.min(axis=0) - 3, cluster.max(axis=0) + 3)
    expect(data).to_contain_text("30 rows selected")
    assert lab.value("w.selection.equals(frame[w.labels == 1])")


def test_an_upload_comes_back_labelled(lab, page):
    frame = pd.DataFrame(pk.datasets.blobs(90)[0], columns=["x", "y"]).round(3)
    frame.insert(0, "code", [f"{i:04}" for i in range(90)])
    widget = lab.show("w = pk.Explorer(method='thesis', n_sim=20)")
    upload(widget, "birds.csv", frame.to_csv(index=False).encode())
    lab.until(lambda: sum(Drawn(widget.locator(".pk-data")).sizes) == 90)

    press(widget, "Download")
    labelled = pd.read_csv(io.BytesIO(download(widget, "Labelled table")), dtype={"code": str})
    assert labelled.drop(columns="cluster").equals(frame)
    assert labelled["cluster"].tolist() == lab.value("w.labels.tolist()")
    widget.get_by_label("Table format").select_option("XLSX")
    workbook = io.BytesIO(download(widget, "Labelled table (XLSX)"))
    assert pd.read_excel(workbook, engine="openpyxl", dtype={"code": str}).equals(labelled)
    assert download(widget, "Figure").startswith(b"\x89PNG")
    page.set_content(download(widget, "Report").decode())
    expect(page.locator("body")).to_contain_text(lab.value("w.result.verdict"))
    assert page.locator("img").first.evaluate("image => image.naturalWidth") > 500

    upload(widget, "words.csv", b"a,b\nx,y\nz,w\nu,v\n")
    expect(widget.get_by_role("alert")).to_contain_text("no column of numbers or categories")
    assert sum(Drawn(widget.locator(".pk-data")).sizes) == 90


def test_cancel_stops_a_long_run(lab):
    widget = lab.show("w = pk.Explorer(pk.datasets.blobs(3000)[0], method='thesis', n_sim=100_000)")
    press(widget, "Cancel")
    expect(widget).to_contain_text("Cancelled.")
    assert lab.value("w.result") is None


def test_text_follows_the_dark_theme(lab):
    widget, data = open_blobs(lab)
    lab.theme("Dark")
    try:
        expect(data.locator(".axislabel").first).to_have_css("fill", "rgb(232, 234, 237)")
        expect(widget).to_have_css("background-color", "rgb(17, 17, 17)")
    finally:
        lab.theme("Light")
