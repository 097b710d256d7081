import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

import paretok_widgets as pk
from paretok_widgets.plots.drawing import Axis, Drawing, Layer
from paretok_widgets.plots.figure import render

PICTURES = ["plot", "plot_columns", "plot_silhouettes", "plot_dendrogram"]
rng = np.random.default_rng(0)
POINTS = rng.normal(size=(70, 3))
TABLES = {
    "one column": (POINTS[:, :1], {}),
    "categories": (pd.DataFrame(rng.choice([*"abc"], (70, 3))), {"method": "thesis"}),
    "distances": (cdist(POINTS, POINTS), {"metric": "precomputed"}),
    "sparse": (csr_array(rng.poisson(0.1, (70, 300))), {"method": "thesis"}),
    "eight rows": (POINTS[:8], {"method": "thesis"}),
    "three rows": (POINTS[:3], {}),
    "equal rows": (np.ones((10, 3)), {}),
}


def texts_inside(figure):
    figure.draw_without_rendering()
    texts = [text for text in figure.findobj(Text) if text.get_text() and text.get_visible()]
    for text in texts:
        assert all(figure.bbox.contains(*at) for at in text.get_window_extent().corners()), text
    return [text.get_text() for text in texts]


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.filterwarnings("error")
def test_any_table_draws_whole_and_divided(name):
    data, keywords = TABLES[name]
    result = pk.find_k(data, n_sim=19, k_max=3, **keywords)
    for k in {1, result.largest_k}:
        shown = result.at(k)
        assert shown.plot_columns(0).axes[0].collections
        assert shown.plot_dendrogram().axes[0].has_data()
        assert len(shown.plot_silhouettes().axes[0].collections) == k * (k > 1)


@pytest.mark.parametrize("picture", [*PICTURES, "plot_evidence"])
def test_given_names_appear_as_plain_text(towns, picture):
    names = {
        0: r"$\nonsense{$",
        1: "_<b>",
        2: "Wealthy, with very many words to their name " + "w" * 30,
    }
    texts = texts_inside(getattr(towns[0].rename(names), picture)())
    assert {f"0: {names[0]}", f"1: {names[1]}"} <= set(texts)
    assert any(text.startswith("2: Wealthy, with") for text in texts)


def test_an_area_has_a_key_and_needs_no_break_at_its_end():
    corners = np.array([[0.0, 0], [1, 0], [1, 1], [0, 0]])
    unit = Axis("", 0, 1, {})
    axes = render([Drawing("", unit, unit, [Layer("areas", [corners], ["#123456"], 0, "A")])]).axes[
        0
    ]
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["A"]
    np.testing.assert_array_equal(axes.collections[0].get_paths()[0].vertices[:4], corners)


def test_the_bars_of_segmentations_are_the_clusters_shares(segments):
    figure = segments.segmentations([2, 3], reruns=2).plot()
    for cluster, bars in enumerate(figure.axes[0].collections):
        height = bars.get_paths()[-1].get_extents().height
        assert height == pytest.approx(100 * np.mean(segments.labels == cluster), abs=0.5)
    assert cluster == 2 and "recommended" in " ".join(texts_inside(figure))
