import re

import numpy as np
import pytest
from playwright.sync_api import expect

from .lab import Drawn, press

SET_ONE = "w = pk.Walkthrough(pk.datasets.thesis('1')[0]).wait()"  # three groups of 22


def open_at(lab, stage):
    widget = lab.show(f"{SET_ONE}\nw.stage = {stage}")
    lab.settle(widget)
    return widget, widget.locator(".pk-left"), widget.locator(".pk-right")


def dot_count(chart):
    return sum(map(len, Drawn(chart).dots.values()))


def test_next_goes_through_every_stage(lab):
    widget, left, right = open_at(lab, 1)
    panels = widget.locator(".pk-panel")
    drawn_at_stage = {
        "The data": lambda: dot_count(left) == dot_count(right) == 66,
        "into a tree": lambda: len(Drawn(left).lines) == 65 + 1,  # the newest is drawn twice
        "weak links": lambda: len(Drawn(left).cluster(1)) == 8 and dot_count(right) == 65,
        "Cut the tree": lambda: Drawn(left).sizes == [22] * 3 and len(Drawn(left).dashes) == 2,
        "Score each": lambda: len(Drawn(left).lines) == 66 and len(Drawn(right).lines) == 66 * 8,
        "without clusters": lambda: len(Drawn(right).dashes) == 2 and dot_count(right) == 66,
        "Pareto front": lambda: sum(Drawn(right).sizes) == lab.value(survivors),
        "Choose the k": lambda: panels.count() == 6 and Drawn(panels.last).sizes == [22] * 3,
    }
    tick_labels = "[t for d in w.page.drawings for a in (d.x, d.y) for t in a.ticks.values()]"
    survivors = "int(w.result.run.survivors.sum())"
    for number, (title, is_drawn) in enumerate(drawn_at_stage.items(), start=1):
        if number > 1:
            press(widget, "Next")
        expect(widget.locator("h3")).to_contain_text(title)
        lab.until(is_drawn)
        lab.settle(widget)
        ticks = widget.locator(".bqplot:visible .tick text").all_text_contents()
        assert sorted(ticks) == sorted(lab.value(tick_labels))
        assert widget.evaluate("e => e.scrollWidth <= e.clientWidth")
    expect(widget).to_contain_text("k = 3 lies farthest")
    expect(widget.get_by_role("button", name="Next")).to_be_disabled()
    expect(widget.locator(".pk-error")).to_have_count(0)


def test_the_switch_leads_through_the_default_method(lab):
    widget, left, right = open_at(lab, 4)
    widget.locator(".pk-method select").select_option("Default")
    expect(widget.locator("h3")).to_contain_text("Make distances mean something")
    for tab in widget.locator(".pk-stages button").all()[1:]:
        press(widget, "Next")
        expect(tab).to_have_class(re.compile("mod-active"))
    lab.until(lambda: Drawn(widget.locator(".pk-panel:visible").last).sizes == [22] * 3)
    expect(widget.locator(".pk-prose")).to_contain_text(lab.value("w.result.verdict"))
    lab.settle(widget)
    assert widget.evaluate("e => e.scrollWidth <= e.clientWidth")
    press(widget, "Valleys")
    lab.until(lambda: sorted(filter(None, Drawn(left).sizes)) == [22, 22])
    expect(right).to_contain_text(f"Depth {lab.value('w.result.table.valley[3]'):.1f}")
    expect(widget.locator(".pk-error")).to_have_count(0)


def test_one_unit_is_as_long_on_both_axes(lab):
    _, left, _ = open_at(lab, 1)
    (pixels,) = Drawn(left).dots.values()
    across, up = np.ptp(pixels, axis=0) / lab.value("np.ptp(w.result.data.values, 0).tolist()")
    assert across == pytest.approx(up, rel=0.005)


def test_clicking_an_edge_restores_or_cuts_it(lab):
    widget, left, right = open_at(lab, 4)
    lab.page.mouse.click(*Drawn(left).dashes[0].mean(axis=0))
    expect(widget).to_contain_text("Your partition has 2 clusters")
    lab.until(lambda: sorted(filter(None, Drawn(left).sizes)) == [22, 44])
    lab.until(lambda: len(Drawn(right).cluster(1)) == 1)  # its place on the objectives

    press(widget, "Undo my cuts")
    lab.until(lambda: len(Drawn(left).dashes) == 2)
    longest = max(Drawn(left).lines, key=lambda ends: np.hypot(*np.ptp(ends, axis=0)))
    lab.page.mouse.click(*longest.mean(axis=0))
    lab.until(lambda: any(np.allclose(dash, longest) for dash in Drawn(left).dashes))
    expect(widget).to_contain_text("Your partition has 4 clusters")


def test_the_keyboard_moves_the_neighbours_and_a_click_picks_the_point(lab):
    widget, left, _ = open_at(lab, 3)
    widget.locator(".pk-neighbours .noUi-handle").press("ArrowRight")
    lab.until(lambda: lab.value("w.wait().result.options.n_neighbors") == 9)
    points = np.vstack([*Drawn(left).dots.values()])
    top = points[points[:, 1].argmin()]
    lab.page.mouse.click(*top)
    lab.until(lambda: sum(np.allclose(ends[0], top) for ends in Drawn(left).lines) >= 9)


def test_play_grows_the_tree_until_paused(lab):
    widget, left, _ = open_at(lab, 1)
    press(widget, "Play")
    expect(widget.locator("h3")).to_contain_text("into a tree")
    press(widget, "Pause")
    expect(widget.get_by_role("button", name="Play")).to_be_visible()
    press(widget, "2 Tree")
    widget.locator(".pk-edges .noUi-handle").press("Home")
    expect(widget).to_contain_text("66 separate parts")
    lab.until(lambda: not Drawn(left).lines)
