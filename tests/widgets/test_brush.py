"""Figures drawn in a Sandbox with its usual settings. PARETOK_BRUSH_SEEDS sets how many of each."""

import os

import numpy as np
import pytest

import paretok_widgets as pk
from benchmarks.sketches import curve
from paretok_widgets.widgets.sandbox.sandbox import _PAD

SEEDS = range(int(os.environ.get("PARETOK_BRUSH_SEEDS", "6")))
FIGURES = {  # each as its strokes and its k; a stroke of one place is a click
    "smiley": ([[(3.2, 7)], [(6.8, 7)], curve(3.3, 0.57, 0.93)], 3),
    "circle": ([curve(3.5, 0, 1, 60)], 1),
    "spiral": ([curve(np.linspace(0.8, 4.4, 90), 0, 2, 90)], 1),
}
PASSES = 5
KNOWN_MISS = pytest.param(45, marks=pytest.mark.xfail(strict=True, reason="a mixture of 4 wins"))


def seeded(seed):
    sandbox = pk.Sandbox()
    sandbox.state.worker.cancel()
    sandbox._rng = np.random.default_rng(seed)
    return sandbox


def k_after(sandbox, *strokes):
    """Send what the browser would for these strokes."""
    handles = sandbox.chart.from_frame(_PAD)
    with sandbox.state.lock:
        for stroke in map(np.array, strokes):
            handle = np.hypot(*(handles - stroke[0]).T).argmin()
            for step, at in enumerate(stroke, start=1):
                sandbox._drag(handle, at, released=step == len(stroke))
    return sandbox.wait().k


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("figure", FIGURES)
def test_a_figure_has_a_cluster_for_each_part(figure, seed):
    strokes, k = FIGURES[figure]
    sandbox = seeded(seed)
    sandbox.presets.value = "Nothing"
    assert k_after(sandbox, *strokes) == k


@pytest.mark.parametrize("seed", [*(seed for seed in SEEDS if seed != 45), KNOWN_MISS])
def test_a_thickening_bridge_takes_three_blobs_to_two_and_never_to_more(seed):
    sandbox = seeded(seed)
    centres = sandbox.points.reshape(3, -1, 2).mean(axis=1)
    bridge = np.linspace(centres[seed % 3], centres[(seed + 1) % 3], 8)
    slips = sandbox._rng.normal(0, 0.25, (PASSES, 2))  # no hand retraces a stroke exactly
    ks = [k_after(sandbox, bridge + slip) for slip in slips]
    assert set(ks) <= {2, 3} and ks[-1] == 2, ks


def test_the_eraser_takes_back_all_of_a_stroke():
    sandbox = seeded(0)
    sandbox.presets.value = "Nothing"
    stroke = np.linspace([1, 1], [9, 9], 5)
    k_after(sandbox, stroke)
    assert len(sandbox.points) > 100
    sandbox.tool.value = "Erase"
    k_after(sandbox, stroke)
    assert len(sandbox.points) == 0
