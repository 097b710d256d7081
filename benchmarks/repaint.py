"""Time what a user waits for after moving k or the stage, against a bare bqplot recolour.

python -m benchmarks.repaint [ROWS ...]

Each time runs in Chromium from the key press or click, through the kernel, to the first frame
after the page's last change. The bare figure is one Scatter of the points that the widget draws.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.browser.lab import Lab, chromium, jupyter_lab

REPEATS = 6
OPEN = "w = pk.{}(pk.datasets.blobs({}, k=4)[0], {}).wait(); w.k = 3"
BARE = """
import bqplot as bq, ipywidgets
scene = w.state.scene
labels = {k: scene.labels(k) for k in (3, 4)}
scales = {"x": bq.LinearScale(), "y": bq.LinearScale(),
          "color": bq.OrdinalColorScale(domain=[0, 1, 2, 3])}
points = bq.Scatter(x=scene.xy[:, 0], y=scene.xy[:, 1], color=labels[3], scales=scales)
slider = ipywidgets.IntSlider(3, min=3, max=4).add_class("pk-k")
slider.observe(lambda change: setattr(points, "color", labels[change.new]), "value")
w = ipywidgets.VBox([slider, bq.Figure(marks=[points])])
"""
STOPWATCH = """widget => {
  window.repaint = new Promise((resolve, reject) => {
    setTimeout(reject, 30_000, 'nothing was repainted');
    let start, painted, quiet;
    for (const type of ['keydown', 'click'])
      addEventListener(type, () => start ??= performance.now(), {capture: true, once: true});
    const watcher = new MutationObserver(changes => {
      if (!start || !changes.some(change => change.target.closest?.('.bqplot, .pk-prose'))) return;
      requestAnimationFrame(() => setTimeout(() => {
        painted = performance.now();
        clearTimeout(quiet);
        quiet = setTimeout(() => { watcher.disconnect(); resolve(painted - start); }, 600);
      }));
    });
    watcher.observe(widget, {subtree: true, childList: true, attributes: true});
  });
}"""


def timed(widget, action):
    widget.evaluate(STOPWATCH)
    action()
    return widget.page.evaluate("window.repaint")


def moving_k(widget):
    handle = widget.locator(".pk-k .noUi-handle")
    keys = ["ArrowRight", "ArrowLeft"] * (REPEATS // 2 + 1)
    return median([timed(widget, lambda key=key: handle.press(key)) for key in keys][2:])


def moving_stage(widget):
    """Return the median time to reach each stage, after a first tour."""
    tabs = widget.locator(".pk-stages button").all()
    tours = [[timed(widget, tab.click) for tab in tabs[1:] + tabs[:1]] for _ in range(4)]
    return [median(times) for times in zip(*tours[1:], strict=True)]


def measure(lab, rows):
    simulations = 100 if rows <= 5_000 else 10
    widget = lab.show(OPEN.format("Explorer", rows, ""))
    lab.settle(widget)
    times = {"Explorer, k": moving_k(widget)}
    widget = lab.show(OPEN.format("Walkthrough", rows, f"n_sim={simulations}"))
    lab.settle(widget)
    stages = moving_stage(widget)
    times |= {"Walkthrough, median stage": median(stages), "Walkthrough, slowest": max(stages)}
    widget.get_by_role("button", name="Cuts").first.click()
    times["Walkthrough, k"] = moving_k(widget)
    widget = lab.show(BARE)
    widget.locator(".dot").first.wait_for()
    bare = moving_k(widget)
    print(f"{rows:,} rows: bare recolour {bare:.0f} ms; stages 2…8, 1:", *map(round, stages))
    for name, time in times.items():
        print(f"  {name:27}{time:5.0f} ms {time / bare:5.2f}×", flush=True)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        jupyter_lab(Path(home)) as url,
        chromium() as browser,
    ):
        lab = Lab(browser, url)
        for rows in map(int, sys.argv[1:] or [300, 1_000, 100_000]):
            measure(lab, rows)
