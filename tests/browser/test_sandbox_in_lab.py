import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from .lab import Drawn, download, press


@pytest.fixture
def sandbox(lab):
    widget = lab.show("w = pk.Sandbox(method='thesis', n_sim=10).wait()")
    lab.value("w.reset() or bool(w.wait())")  # the cell keeps the last test's drawing
    expect(widget).to_contain_text("150 points in")
    lab.settle(widget)
    return widget


def points_in(widget):
    drawn = Drawn(widget.locator(".pk-data"))
    return np.vstack([drawn.cluster(label).reshape(-1, 2) for label in range(5)])


def take(lab, widget, tool, handles):
    press(widget, tool)
    expect(widget.locator(".pk-data .dot[style*=transparent]")).to_have_count(handles)
    lab.settle(widget)


def empty_corner(widget):
    area = widget.locator(".pk-data .plotarea_events").bounding_box()
    return np.array([area["x"] + 0.88 * area["width"], area["y"] + 0.9 * area["height"]])


def test_dragging_a_point_moves_it_and_the_tree_follows(lab, sandbox):
    take(lab, sandbox, "Move", handles=150)
    before, target = points_in(sandbox), empty_corner(sandbox)
    lab.drag(before[before[:, 1].argmin()], target)

    def tree_reaches_it():
        drawn = Drawn(sandbox.locator(".pk-data"))
        edges = drawn.lines + drawn.dashes
        return len(edges) == 149 and np.abs(np.vstack(edges) - target).max(axis=1).min() < 2

    lab.until(tree_reaches_it)
    press(sandbox, "Undo")
    lab.until(lambda: sorted(map(tuple, points_in(sandbox))) == sorted(map(tuple, before)))


def test_add_spray_erase_and_download(lab, sandbox):
    corner = empty_corner(sandbox)
    take(lab, sandbox, "Add", handles=0)
    lab.page.mouse.click(*corner)
    lab.until(lambda: (np.hypot(*(points_in(sandbox) - corner).T) < 2).any())

    take(lab, sandbox, "Spray", handles=32 * 32)
    lab.drag(corner, corner - [30, 0])
    lab.until(lambda: lab.value("len(w.wait().labels)") > 160)
    lab.settle(sandbox)
    sprayed = lab.value("w.points.tolist()")
    saved = pd.read_csv(io.BytesIO(download(sandbox, "Download CSV")))
    np.testing.assert_allclose(saved, sprayed)
    assert len(points_in(sandbox)) == len(sprayed)

    press(sandbox, "Erase")
    expect(sandbox).to_contain_text("rub points out")
    lab.drag(corner, corner - [30, 0])
    lab.until(lambda: len(points_in(sandbox)) < len(sprayed) - 5)
    press(sandbox, "Reset")
    lab.until(lambda: len(points_in(sandbox)) == 150)


def test_a_flick_sprays_and_erases_all_along_its_way(lab, sandbox):
    end = empty_corner(sandbox)
    start = end - [0.75 * sandbox.locator(".pk-data .plotarea_events").bounding_box()["width"], 0]

    def flick(tool, hint):
        press(sandbox, tool)
        expect(sandbox).to_contain_text(hint)
        lab.page.mouse.move(*start)
        lab.page.mouse.down()
        lab.page.mouse.move(*end, steps=1)
        lab.page.mouse.up()

    flick("Spray", "spray points")
    x = np.sort(lab.until(lambda: lab.value("w.added[:, 0].tolist()")))
    assert np.ptp(x) > 8 and np.diff(x).max() < 0.6  # the canvas is 11.4 wide
    flick("Erase", "rub points out")
    lab.until(lambda: lab.value("len(w.added)") < 0.15 * len(x))


def test_two_clicks_between_the_blobs_solve_the_exercise(lab):
    sandbox = lab.show(
        "from paretok_widgets.lessons.exercises import check\n"
        "w = pk.Sandbox(pk.datasets.blobs(150)[0], tool='Add', method='thesis', scale='auto')"
    )
    lab.settle(sandbox)
    pixels, points = points_in(sandbox), np.array(lab.value("w.points.tolist()")) * [1, -1]
    scale = np.ptp(pixels, axis=0) / np.ptp(points, axis=0)
    for total, bridge in enumerate([[1.2, 2], [1.2, -2]], start=151):
        lab.page.mouse.click(*pixels.min(axis=0) + (bridge - points.min(axis=0)) * scale)
        expect(sandbox).to_contain_text(f"{total} points in")
    expect(sandbox).to_contain_text("152 points in 4 clusters")
    lab.run("check(5, w)")
    expect(lab.page.get_by_text("Correct. The method now answers k = 4")).to_be_visible()


_OVERFLOWING = """widget => {
  const frame = widget.getBoundingClientRect();
  const parts = widget.querySelectorAll('button, select, a, text, .widget-html-content');
  return [...parts].filter(part => {
    const box = part.getBoundingClientRect();
    const outside = box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
    return box.width && (outside || part.offsetWidth && part.scrollWidth > part.clientWidth + 1);
  }).map(part => part.textContent);
}"""


@pytest.mark.parametrize("file_list", ["expandLeft", "collapseLeft"])
def test_it_fits_a_small_window_with_its_longest_texts(lab, file_list):
    lab.page.evaluate(f"jupyterapp.shell.{file_list}()")
    try:
        with lab.window(1024, 768):
            sandbox = lab.show(
                "w = pk.Sandbox(pk.datasets.no_clusters(60)[0], tool='Add', n_sim=19)\n"
                "w.points = np.vstack([w.points, -1.125 - np.arange(12).reshape(6, 2) / 8])"
            )
            expect(sandbox).to_contain_text("New: [-1.125, -1.25], [-1.375, -1.5]")
            expect(sandbox).to_contain_text("No cluster structure")
            lab.settle(sandbox)
            room = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
            box = sandbox.bounding_box()
            assert box["y"] + box["height"] <= room["y"] + room["height"]
            assert box["x"] + box["width"] <= room["x"] + room["width"]
            assert sandbox.evaluate(_OVERFLOWING) == []
            assert sandbox.locator(".pk-data .plotarea_events").bounding_box()["width"] > 230
    finally:
        lab.page.evaluate("jupyterapp.shell.collapseLeft()")
