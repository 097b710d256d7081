import re
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from .lab import Drawn, press

SET_ONE = "w = pk.Walkthrough(pk.datasets.thesis('1')[0]).wait()"  # three groups of 22
# Wine with all that makes a page long: wordy names, gaps, and rows and columns left out.
MESSY_WINE = """
frame = pk.datasets.wine()[0].add_suffix(' as measured by the laboratory')
frame.iloc[:2, :9], frame.iloc[5:9, 3] = np.nan, np.nan
frame = frame.assign(**{f'remark number {j} of the taster': [f'a {i}' for i in frame.index]
                        for j in range(3)})
"""
_BOXES = """widget => {
  const box = e => (({left, top, right, bottom}) => [left, top, right, bottom])(
    e.getBoundingClientRect());
  const all = (root, selector) => [...root.querySelectorAll(selector)].filter(
    e => e.checkVisibility() && e.textContent.trim());
  return {
    widget: box(widget), notebook: box(widget.closest('.jp-Notebook')),
    parts: all(widget, 'button, h3, .widget-label, .widget-readout, .pk-chart, .pk-sheet, .pk-prose'
      ).map(e => [e.textContent, box(e)]),
    clipped: all(widget, 'button, td, .widget-label, .widget-html-content').filter(
      e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent),
    labels: all(widget, '.bqplot text').map(e => [e.textContent, box(e)]),
  };
}"""


def open_at(lab, stage):
    widget = lab.show(f"{SET_ONE}\nw.stage = {stage}")
    lab.settle(widget)
    return widget, widget.locator(".pk-left"), widget.locator(".pk-right")


def dot_count(chart):
    return sum(map(len, Drawn(chart).dots.values()))


def title(chart):
    return chart.locator(".pk-title")


def overprinted(boxes, slack):
    """The names of boxes that overlap. A text's box is taller than its letters, hence `slack`."""
    return [
        (name, other)
        for (name, a), (other, b) in combinations(boxes, 2)
        if (np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2]) > [1, slack]).all()
    ]


def assert_ticks_are_true(lab, widget):
    ticks = widget.locator(".bqplot:visible .tick text").all_text_contents()
    meant = lab.value("[t for d in w.page.drawings for a in (d.x, d.y) for t in a.ticks.values()]")
    assert sorted(filter(None, ticks)) == sorted(meant)


def assert_fits(lab, widget, tall=False):
    lab.settle(widget)
    seen, heading = widget.evaluate(_BOXES), widget.locator("h3").inner_text()
    left, top, right, bottom = seen["widget"]
    assert tall or bottom - top <= seen["notebook"][3] - seen["notebook"][1], heading
    assert right <= seen["notebook"][2]
    for name, box in seen["parts"] + seen["labels"]:
        assert left <= box[0] and box[2] <= right and box[3] <= bottom, (heading, name)
    assert not seen["clipped"], heading
    assert_ticks_are_true(lab, widget)
    assert not overprinted(seen["parts"], 1) + overprinted(seen["labels"], 4), heading


@pytest.fixture
def small_screen(lab):
    """A window of 1024 × 768 with the file list open."""
    with lab.window(1024, 768):
        lab.page.evaluate("jupyterapp.shell.expandLeft()")
        yield
        lab.page.evaluate("jupyterapp.shell.collapseLeft()")


@pytest.mark.parametrize("method", ["thesis", "auto"])
def test_every_step_fits_a_small_screen(lab, small_screen, method):
    widget = lab.show(f"{MESSY_WINE}w = pk.Walkthrough(frame, method={method!r}, k_max=8).wait()")
    expect(widget).to_contain_text("Left out: 2 rows")
    for number, name in enumerate(lab.value("[s.title for steps in w.stages for s in steps]")):
        if number:
            press(widget, "Next")
        expect(widget.locator("h3")).to_contain_text(name)
        assert_fits(lab, widget)
        if name.startswith("Connect"):  # the tree of 13 columns, at its true lengths
            edges = np.array(Drawn(widget.locator(".pk-left")).lines[:-1])
            pixels = np.hypot(*(edges[:, 0] - edges[:, 1]).T)
            lengths = np.array(lab.value("w.result.run.tree.lengths.tolist()"))
            assert pixels == pytest.approx(lengths * pixels.sum() / lengths.sum(), abs=0.1)
            assert np.median(pixels) > 4
    expect(widget.get_by_role("button", name="Next")).to_be_disabled()
    expect(widget).to_contain_text(lab.value("w.result.verdict"))
    drawn = Drawn(widget.locator(".pk-right")).sizes
    assert drawn == lab.value("w.result.sizes.tolist()")
    assert widget.bounding_box()["width"] < 600

    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    lab.until(lambda: widget.bounding_box()["width"] > 800)
    assert_fits(lab, widget)
    with lab.window(480, 1200):
        left, right = widget.locator(".pk-pair > :visible").all()
        lab.until(lambda: right.bounding_box()["y"] > left.bounding_box()["y"])
        assert_fits(lab, widget, tall=True)


def test_the_charts_hold_what_the_thesis_course_says(lab):
    widget, left, right = open_at(lab, 1)
    (pixels,) = Drawn(left).dots.values()
    across, up = np.ptp(pixels, axis=0) / lab.value("np.ptp(w.result.data.values, 0).tolist()")
    assert across == pytest.approx(up, rel=0.005)
    survivors = lab.value("int(w.result.run.survivors.sum())")
    drawn_at_stage = {
        "Tree": lambda: len(Drawn(left).lines) == 65 + 1,  # the newest is drawn twice
        "Objectives": lambda: len(Drawn(left).lines) == 66 and dot_count(right) == 5 + 1,
        "Clouds": lambda: sum(Drawn(right).sizes) == survivors + 2 * 4,  # the data's dots and discs
        "Links": lambda: len(Drawn(left).cluster(1)) == 8 and dot_count(right) == 66,
    }
    for name, is_drawn in drawn_at_stage.items():
        press(widget, name)
        lab.until(is_drawn)

    lab.settle(widget)
    points = np.vstack([*Drawn(left).dots.values()])
    top = points[points[:, 1].argmin()]
    lab.page.mouse.click(*top)
    lab.until(lambda: sum(np.allclose(ends[0], top) for ends in Drawn(left).lines) == 8)


def test_ticks_that_stay_in_place_get_their_new_numbers(lab):
    widget, _, _ = open_at(lab, 4)
    lab.value("setattr(w, 'k', 5)")
    for stage in ("5 Objectives", "4 Cuts"):  # k from 1 to 5, then clusters from 0 to 4
        press(widget, stage)
        lab.settle(widget)
        assert_ticks_are_true(lab, widget)


def test_cuts_by_pointer_and_keyboard_are_carried_to_the_front(lab):
    widget, left, right = open_at(lab, 4)
    frame = left.locator(".plotarea_events").bounding_box()
    lab.page.mouse.click(frame["x"] + 10, frame["y"] + 10)  # far from any edge
    longest = max(Drawn(left).lines[1:65], key=lambda ends: np.hypot(*np.ptp(ends, axis=0)))
    lab.page.mouse.click(*longest.mean(axis=0))
    lab.until(lambda: any(np.allclose(dash, longest) for dash in Drawn(left).dashes))
    expect(title(left)).to_contain_text("4 clusters")

    handle = widget.locator(".pk-edge .noUi-handle")
    handle.press("End")  # the shortest edge, which dots cover
    expect(left).to_contain_text("edge 65,")
    for key in ("Tab", "Tab", "Enter"):  # past the slider's readout, to the button
        lab.page.keyboard.press(key)
    expect(title(left)).to_have_text("5 clusters (your cuts)")
    expect(widget.locator(".pk-k .widget-readout")).to_have_text("5")
    lab.settle(widget)
    drawn = Drawn(left)
    crosses = np.array(drawn.lines[-8:])  # the last to be drawn, so on top of all
    middles = np.repeat(np.mean(drawn.dashes, axis=1), 2, axis=0)
    np.testing.assert_allclose(crosses.mean(axis=1), middles, atol=0.1)
    assert np.ptp(crosses, axis=1).min() > 8

    press(widget, "Links")
    widget.locator(".pk-neighbours .noUi-handle").press("ArrowRight")
    lab.until(lambda: lab.value("w.wait().result.options.n_neighbors") == 9)
    for button in ("Objectives", "Next", "Next"):
        press(widget, button)
    expect(widget).to_contain_text("Yours is")
    expect(right).to_contain_text("your cuts")
    lab.until(lambda: Drawn(left).sizes == lab.value("np.bincount(w.labels).tolist()"))
    assert lab.value("w.k") == 5
    press(widget, "Undo my cuts")
    expect(title(left)).to_have_text("3 clusters")


def test_every_k_has_a_disc_and_a_key_among_the_clouds(lab):
    widget = lab.show(
        "w = pk.Walkthrough(pk.datasets.thesis('13')[0], n_neighbors=25, n_sim=20, stage=7).wait()"
    )
    lab.settle(widget)
    digits = widget.locator(".pk-right text.label").all_text_contents()
    assert sorted(digits) == ["2", "3", "4", "5"]
    expect(widget.locator(".pk-right .pk-legend")).to_contain_text("k = 2 k = 3 k = 4 k = 5")
    discs = np.vstack([*Drawn(widget.locator(".pk-right")).dots["rgb(34, 38, 43)"]])
    for digit in widget.locator(".pk-right text.label").all():
        box = digit.bounding_box()
        middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        assert np.hypot(*(discs - middle).T).min() < 4


def test_a_measure_is_switched_off_by_its_box(lab):
    widget = lab.show("w = pk.Walkthrough(pk.datasets.wine()[0], method='auto', stage=8).wait()")
    press(widget, "Back")
    expect(title(widget.locator(".pk-left"))).to_contain_text("k = 3")
    prose = widget.locator(".pk-prose")
    expect(prose).to_contain_text("wins without")  # each part of a page arrives on its own
    names = re.search("wins without (.*?)\\.", prose.inner_text())[1]
    for name in re.split(", | and ", names):
        widget.get_by_label(name, exact=True).uncheck()
    expect(widget).to_contain_text("Now the favourite is")
    lab.until(lambda: len(Drawn(widget.locator(".pk-left")).sizes) != 3)
    assert lab.value("w.k") == 3


def test_a_run_under_way_does_not_move_the_page(lab, small_screen):
    widget, left, _ = open_at(lab, 3)
    before = left.bounding_box(), widget.bounding_box()
    lab.value("bool(w.configure(n_sim=50_000))")
    expect(widget.get_by_text("Working…")).to_be_visible()
    during = left.bounding_box(), widget.bounding_box()
    buttons = [
        each for each in widget.evaluate(_BOXES)["parts"] if each[0] in ("Back", "Play", "Next")
    ]
    status = widget.locator(".pk-busy").bounding_box()
    press(widget, "Cancel")
    assert status["y"] >= max(box[3] for _, box in buttons)
    assert during == before and before[1]["width"] < 600


def test_play_can_be_paused_and_ends_on_the_answer(lab):
    widget = lab.show("w = pk.Walkthrough(pk.datasets.no_clusters(100)[0]).wait()")
    widget.locator(".pk-method select").select_option("Default")
    press(widget, "Joins")
    press(widget, "Play")
    expect(title(widget.locator(".pk-left"))).to_contain_text("groups (not the answer)")
    press(widget, "Pause")
    press(widget, "Play")
    press(widget, "Decision")  # turning the page pauses too
    expect(widget.get_by_role("button", name="Play")).to_be_visible()

    clusters = title(widget.locator(".pk-right"))
    widget.locator(".pk-k .noUi-handle").press("ArrowRight")
    expect(clusters).to_have_text("2 clusters (not the answer)")
    press(widget, "Back")
    widget.locator(".pk-speed select").select_option("8×")
    press(widget, "Play")
    expect(clusters).to_have_text("1 cluster")
    expect(widget.get_by_role("button", name="Play")).to_be_visible()
    expect(widget.locator(".pk-stages button").last).to_have_class(re.compile("mod-active"))
    expect(widget.locator(".pk-error")).to_have_count(0)
