"""Photograph the real widgets in JupyterLab, in a window 900 pixels wide.

python -m benchmarks.screenshots              # the pictures in docs/images
python -m benchmarks.screenshots --all DIR    # every tab and step, light and dark, to review
"""

import argparse
import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser.lab import Lab, chromium, jupyter_lab, press

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PENGUINS = Path(__file__).parents[1] / "notebooks" / "data" / "penguins.csv"
EXPLORER = f"w = pk.Explorer({str(PENGUINS)!r}, exclude=['year']).wait()"
THESIS = "w = pk.Walkthrough().wait()"
DEFAULT = "w = pk.Walkthrough(pk.datasets.{}()[0], method='auto').wait()"
SANDBOX = "w = pk.Sandbox().wait()"


def shoot(lab, widget, path, most_height=None):
    lab.value("bool(w.wait())")
    lab.settle(widget)
    picture = Image.open(io.BytesIO(widget.screenshot())).convert("RGB")
    picture = picture.crop((0, 0, picture.width, most_height or picture.height))
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        path, optimize=True
    )
    print(path)


def for_docs(lab):
    IMAGES.mkdir(parents=True, exist_ok=True)
    with lab.window(1200, 1700):  # its first screen
        shoot(lab, lab.show(EXPLORER), IMAGES / "explorer.png", most_height=1250)
    shoot(lab, lab.show(SANDBOX), IMAGES / "sandbox.png")
    widget = lab.show(THESIS)
    for stage, name in ((4, "cuts"), (8, "decision")):
        lab.value(f"setattr(w, 'stage', {stage})")
        shoot(lab, widget, IMAGES / f"walkthrough-{name}.png")


def for_review(lab, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for theme in ("Light", "Dark"):
        lab.theme(theme)
        shoot(lab, lab.show(SANDBOX), folder / f"{theme}-sandbox.png")
        tabbed = {"explorer": EXPLORER, "thesis": THESIS}
        tabbed |= {name: DEFAULT.format(name) for name in ("wine", "no_clusters")}
        for name, code in tabbed.items():
            widget = lab.show(code)
            tabs = widget.locator(".pk-tabs button")
            tabs.first.wait_for()
            for number, tab in enumerate(tabs.all(), start=1):
                tab.click()
                shoot(lab, widget, folder / f"{theme}-{name}-{number}.png")
                steps = 1 if code == EXPLORER else lab.value(f"len(w.stages[{number - 1}])")
                for step in range(2, steps + 1):
                    press(widget, "Next")
                    shoot(lab, widget, folder / f"{theme}-{name}-{number}-{step}.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR")
    review = parser.parse_args().all
    with (
        tempfile.TemporaryDirectory() as home,
        jupyter_lab(Path(home)) as url,
        chromium() as browser,
    ):
        if review:
            for_review(Lab(browser, url), review)
        else:
            for_docs(Lab(browser, url, device_scale_factor=1.5))
