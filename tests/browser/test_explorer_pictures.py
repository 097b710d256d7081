"""The Pictures tab and the map's words, as a browser really draws them."""

import pytest
from playwright.sync_api import expect

from .lab import press

TOWNS = """
X = np.random.default_rng(0).normal(size=(30, 2)) + [[0, 0], [30, 0], [0, 40]] * 10
towns = pd.DataFrame(X, [f"<i>Town {i}" for i in range(30)], ["east", "north"])
w = pk.Explorer(towns, k=3, method="thesis", n_sim=3, n_jobs=1).wait()
"""
STRAYS = """chart => {
  const frame = chart.getBoundingClientRect();
  const boxes = [...chart.querySelectorAll('text.label[style*="font-weight: normal"]')]
    .map(text => text.getBoundingClientRect());
  return boxes.filter(box => box.left < frame.left - 1 || box.right > frame.right + 1).length;
}"""


@pytest.fixture(scope="module")
def widget(lab):
    return lab.show(TOWNS)


def test_after_a_split_every_cluster_has_its_number_on_the_map(widget):
    widget.get_by_label("into").select_option(label="2 parts")
    press(widget, "Split")
    numbers = widget.locator('.pk-data text.label[style*="font-weight: bold"]')
    expect(numbers).to_have_text([*"0123"])


@pytest.mark.parametrize("picture", ["Silhouettes", "Dendrogram"])
def test_every_row_is_named_and_fits_a_phone(lab, widget, picture):
    press(widget, "Pictures")
    press(widget, picture)
    chart = widget.locator(".pk-tall")
    expect(chart).to_contain_text("Mean distance" if picture == "Dendrogram" else "mean of all")
    expect(chart.locator("text.label", has_text="<i>Town")).to_have_count(30)
    with lab.window(400, 1400):
        lab.settle(widget)
        assert chart.evaluate(STRAYS) == 0
