import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from .lab import Drawn, download, press


@pytest.fixture
def sandbox(lab):
    widget = lab.show("w = pk.Sandbox(method='thesis', n_sim=10).wait()")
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
